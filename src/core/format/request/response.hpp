// The answer to a request, and the statements that both sides build from it, each on its own.
#pragma once

#include "core/format/request/request.hpp"
#include "core/format/statement/batch_tree.hpp"

namespace spxsign {

inline constexpr Format response_format{"spxsign-response", "a response", "Request Created Count Signature"};
inline constexpr std::size_t response_limit = 256 * mib;

struct Response {
  static Response decode(ByteView bytes);
  [[nodiscard]] std::string text() const;

  RequestDigest request;
  /// By the signer's clock. All statements carry it.
  Time created;
  /// Bare, one for each of `SigningPlan::to_sign`.
  std::vector<Buffer> signatures;
};

class SigningPlan {
public:
  /// Throws unless `key` could sign all of it with `sign` and `repo sign` too.
  SigningPlan(const Request& request, const PublicKey& key, Time created);

  [[nodiscard]] const PublicKey& key() const { return key_; }
  /// The statement about each file, and then about each release.
  [[nodiscard]] const std::vector<Statement>& subjects() const { return subjects_; }
  /// The same, with the root of a batch in place of its files.
  [[nodiscard]] const std::vector<Statement>& to_sign() const { return to_sign_; }

  /// The statements of `to_sign` with their signatures. Throws Reason::invalid unless each one holds.
  using Signed = std::vector<std::shared_ptr<const Block>>;
  [[nodiscard]] Signed accept(std::vector<Buffer> signatures, unsigned threads) const;
  /// The complete signature of one of `subjects`.
  [[nodiscard]] Block block_for(std::size_t subject, const Signed& accepted) const;

private:
  PublicKey key_;
  std::vector<Statement> subjects_;
  std::vector<Statement> to_sign_;
  std::optional<BatchTree> batch_;
};

} // namespace spxsign
