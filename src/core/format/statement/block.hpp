// A statement with its signature.
#pragma once

#include "core/format/statement/evidence.hpp"
#include "core/format/statement/statement.hpp"

#include <memory>

namespace spxsign {

/// The context string of every scheme that takes one.
ByteView statement_context(const Scheme& scheme);

/// Unverified until `holds` says otherwise.
struct Block {
  Statement statement;
  /// The statement as it was signed.
  std::string text;
  /// The signature, or a leaf's path to the root.
  Buffer proof;
  /// For a leaf: the signed batch statement, which follows it in a file.
  std::shared_ptr<const Block> batch;
  /// It follows the block in a file, and stays unverified whatever `holds` says.
  std::vector<Evidence> evidence;

  /// All but the evidence.
  [[nodiscard]] Buffer bytes() const;
  /// What `holds` vouches for, and so may be passed to a privileged process.
  [[nodiscard]] Block without_evidence() const { return {statement, text, proof, batch, {}}; }
};

/// Remembers the last few answers, so that a batch's root or a list's signature is checked once in a run.
/// Any thread may use it.
class SignatureMemo {
public:
  SignatureMemo();
  ~SignatureMemo();

  /// Checks blocks of one key side by side, which is quicker. It keeps these very blocks with their answers
  /// until `forget_checked`. It passes over leaves, and blocks that name another key.
  void check_together(std::vector<std::shared_ptr<const Block>> blocks, const PublicKey& key);
  void forget_checked();

  bool recall_or_check(const Block& block, const std::function<bool()>& check);

private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Whether `key` made this block. Says nothing about trust.
bool holds(const Block& block, const PublicKey& key, SignatureMemo* memo = nullptr);

/// Whether `key` made this block, and about a document of `kind` with this very text.
bool attests(const Block& block, const PublicKey& key, Kind kind, const Digests& document);

/// Signatures that travel inside a text document, as its last fields.
inline constexpr std::string_view signature_field = "Signature";
Block read_signature(FieldReader& fields);

} // namespace spxsign
