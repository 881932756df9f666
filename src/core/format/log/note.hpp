// Signed notes and their keys (c2sp.org/signed-note), with the two kinds of signature that a log's head
// bears: the log's own, and a witness's (c2sp.org/tlog-cosignature). Both are Ed25519.
#pragma once

#include "core/base/bytes.hpp"

#include <optional>
#include <string>

namespace spxsign {

inline constexpr std::size_t note_limit = 128 * kib;
inline constexpr std::size_t most_note_signatures = 100;
/// An em dash and a space.
inline constexpr std::string_view note_signature_start = "\xe2\x80\x94 ";

/// The values are the signature types of the specification.
enum class NoteRole : std::uint8_t { log = 1, witness = 4 };

/// A "vkey".
struct VerifierKey {
  /// Throws Reason::malformed, or Reason::unsupported if it is not an Ed25519 key for that role.
  static VerifierKey parse(std::string_view text, NoteRole role);
  /// NAME+ID+KEY
  [[nodiscard]] std::string text() const;
  /// The four bytes with which each of its signatures starts.
  [[nodiscard]] Buffer id() const;

  bool operator==(const VerifierKey&) const = default;

  std::string name;
  NoteRole role = NoteRole::log;
  Buffer public_key;
};

struct NoteSignature {
  std::string name;
  /// The key's id, for a witness the time, and then the signature.
  Buffer bytes;
};

struct Note {
  /// Checks no signature. Throws Reason::garbled or Reason::limit.
  static Note parse(std::string_view note);
  /// The key's signature, or null if there is none. Throws Reason::invalid if there is one that does not
  /// hold.
  [[nodiscard]] const NoteSignature* signature_of(const VerifierKey& key) const;

  /// What is signed. It ends in a line feed.
  std::string text;
  std::vector<NoteSignature> signatures;
};

/// Base64 in its one spelling, which has no white space.
std::optional<Buffer> from_exact_base64(std::string_view text);

} // namespace spxsign
