// Whatever can sign with one key, wherever that key is kept.
#pragma once

#include "core/format/statement/block.hpp"
#include "core/format/statement/contents.hpp"

namespace spxsign {

/// The complete signature of the file with that number. Any thread may ask.
using BatchSignatures = std::function<Block(std::size_t)>;

/// A statement that is passed in is a proposal. A signer may refuse it, or sign one of its own making about
/// the same bytes, such as with its own time or an earlier expiry. So a caller reports and stores what the
/// returned block says.
///
/// A signer that has the key at hand needs only `public_key` and `sign`. One that asks another program, which
/// takes no caller's word for a batch's root or a release's fields, overrides the other three as well. It
/// may want to read the files too, from `contents`.
class Signer {
public:
  Signer(const Signer&) = delete;
  Signer& operator=(const Signer&) = delete;
  virtual ~Signer() = default;

  [[nodiscard]] virtual const PublicKey& public_key() const = 0;

  /// Any number of threads may sign at once.
  [[nodiscard]] virtual Block sign(const Statement& statement, const Engine& engine) const = 0;

  /// For a statement about a text that the signer may want to read, such as a release.
  [[nodiscard]] virtual Block sign_text(const Statement& statement, std::string_view text,
                                        const Engine& engine) const;

  /// One signature for each statement, in order, made on all of the engine's threads.
  [[nodiscard]] virtual std::vector<Block>
  sign_each(std::span<const Statement> statements, const Engine& engine, const Contents& contents = {}) const;

  /// One signature for all these statements about files, on the root of a tree of them.
  [[nodiscard]] virtual BatchSignatures sign_batch(std::vector<Statement> statements, Time created,
                                                   const Engine& engine, const Contents& contents = {}) const;

  /// Signs the text of a keyring, a revocation or a transcript, under the name of its kind.
  [[nodiscard]] Block sign_document(Kind kind, std::string_view text, Time created,
                                    const Engine& engine) const;

protected:
  Signer() = default;
  Signer(Signer&&) = default;
  Signer& operator=(Signer&&) = default;
};

} // namespace spxsign
