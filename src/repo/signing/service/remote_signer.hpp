// The signer whose key is with `spxsign serve`, behind a socket or a command.
#pragma once

#include "core/format/statement/signer.hpp"
#include "repo/signing/service/channel.hpp"

namespace spxsign {

struct SignerAddress {
  enum class Way { socket, command };

  Way way = Way::socket;
  /// A path, or a command for `sh -c`.
  std::string target;
  Patience patience = caller_patience;
};

/// Connects as often as it needs to: for each thread that signs at once, and after a pause in which the
/// signer may have hung up. Any thread may use it.
class SignerLink {
public:
  /// Connects, and learns the key.
  explicit SignerLink(SignerAddress address);
  ~SignerLink();

  [[nodiscard]] const PublicKey& public_key() const { return key_; }
  /// As `ask_signer`.
  BatchSignatures ask(const Request& request, const Contents& contents, unsigned threads);

private:
  class Line;
  std::unique_ptr<Line> take_line();

  const SignerAddress address_;
  std::mutex mutex_;
  std::unique_ptr<Line> idle_;
  const PublicKey key_;
};

/// Signs files and releases only. The statements get the signer's time, and are otherwise as proposed.
class RemoteSigner final : public Signer {
public:
  explicit RemoteSigner(std::shared_ptr<SignerLink> link) : link_(std::move(link)) {}

  [[nodiscard]] const PublicKey& public_key() const override { return link_->public_key(); }

  [[nodiscard]] Block sign(const Statement& statement, const Engine& engine) const override;
  [[nodiscard]] Block sign_text(const Statement& statement, std::string_view text,
                                const Engine& engine) const override;
  /// The statements must agree in their expiry and their comment.
  [[nodiscard]] std::vector<Block> sign_each(std::span<const Statement> statements, const Engine& engine,
                                             const Contents& contents) const override;
  [[nodiscard]] BatchSignatures sign_batch(std::vector<Statement> statements, Time created,
                                           const Engine& engine, const Contents& contents) const override;

private:
  std::shared_ptr<SignerLink> link_;
};

} // namespace spxsign
