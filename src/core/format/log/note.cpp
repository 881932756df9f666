#include "core/format/log/note.hpp"

#include "core/base/encoding.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/crypto/hash/sha2.hpp"

#include <algorithm>
#include <set>

#include <sodium.h>

namespace spxsign {
namespace {

constexpr std::size_t note_id_size = 4;
constexpr std::size_t most_remembered_signatures = 1024;

Error garbled_note(std::string_view detail) {
  return {Reason::garbled, concat("is damaged as a signed note: ", detail),
          "get a fresh copy from its source"};
}

bool is_note_text(std::string_view text) {
  while (!text.empty() && utf8_length(text) > 0 && (as_bytes(text)[0] >= ' ' || text[0] == '\n')) {
    text.remove_prefix(utf8_length(text));
  }
  return text.empty();
}

/// `signature` is what follows the key's id.
bool note_signature_holds(const VerifierKey& key, std::string text, ByteView signature) {
  const std::size_t time_size = key.role == NoteRole::witness ? sizeof(std::uint64_t) : 0;
  if (signature.size() != time_size + crypto_sign_BYTES) {
    return false;
  }
  std::uint64_t time = 0;
  for (const std::uint8_t byte : signature.first(time_size)) {
    time = time << 8 | byte;
  }
  text.insert(0, key.role == NoteRole::witness ? concat("cosignature/v1\ntime ", time, '\n') : "");
  signature = signature.subspan(time_size);
  // The files of a batch or a list share one checkpoint, so each thread remembers the signatures that held.
  thread_local std::set<Sha256Digest> held;
  const Sha256Digest claim = Sha256::of(as_bytes(concat(as_text(key.public_key), as_text(signature), text)));
  if (held.size() == most_remembered_signatures) {
    held.clear();
  }
  if (!held.contains(claim) && crypto_sign_verify_detached(signature.data(), as_bytes(text).data(),
                                                           text.size(), key.public_key.data()) == 0) {
    held.insert(claim);
  }
  return time <= INT64_MAX && held.contains(claim);
}

} // namespace

std::optional<Buffer> from_exact_base64(std::string_view text) {
  return text.find_first_of(white_space) == std::string_view::npos ? from_base64(text) : std::nullopt;
}

VerifierKey VerifierKey::parse(std::string_view text, NoteRole role) {
  std::string_view rest = text;
  VerifierKey key{std::string(take_until(rest, '+')), role};
  take_until(rest, '+');
  const Buffer typed = from_exact_base64(rest).value_or(Buffer());
  if (!typed.empty() && typed[0] != static_cast<std::uint8_t>(role)) {
    throw Error(
        Reason::unsupported,
        concat("the key of ", key.name, " has the type ", typed[0], ", which this program cannot check"),
        "use Ed25519 keys: type 1 for a log, and type 4 for a witness");
  }
  key.public_key.assign(typed.begin() + (typed.empty() ? 0 : 1), typed.end());
  if (key.name.empty() || key.public_key.size() != crypto_sign_PUBLICKEYBYTES || key.text() != text) {
    throw Error(Reason::malformed, "a key is mistyped, or is not of the form NAME+ID+KEY",
                "copy the whole key again from its owner");
  }
  return key;
}

std::string VerifierKey::text() const {
  const std::string typed = concat(static_cast<char>(role), as_text(public_key));
  return concat(name, '+', to_hex(id()), '+', to_base64(as_bytes(typed)));
}

Buffer VerifierKey::id() const {
  const Sha256Digest digest =
      Sha256::of(as_bytes(concat(name, '\n', static_cast<char>(role), as_text(public_key))));
  return to_buffer(ByteView(digest.bytes).first(note_id_size));
}

Note Note::parse(std::string_view note) {
  if (note.size() > note_limit) {
    throw over_limit("a signed note", note_limit);
  }
  const std::size_t gap = note.rfind("\n\n");
  if (gap == std::string_view::npos || !note.ends_with('\n') || note.ends_with("\n\n") ||
      !is_note_text(note)) {
    throw garbled_note("it is not text, an empty line and signatures");
  }
  Note parsed{std::string(note.substr(0, gap + 1))};
  for (std::string_view line : split(note.substr(gap), "\n")) {
    const bool has_dash = concat(take_until(line, ' '), ' ') == note_signature_start;
    const std::string name(take_until(line, ' '));
    Buffer bytes = from_exact_base64(line).value_or(Buffer());
    if (!has_dash || name.empty() || name.find('+') != std::string::npos || bytes.size() <= note_id_size) {
      throw garbled_note("a line is not a signature");
    }
    parsed.signatures.push_back({name, std::move(bytes)});
  }
  if (parsed.signatures.size() > most_note_signatures) {
    throw Error(Reason::limit, concat("exceeds the limit of ", most_note_signatures, " signatures on a note"),
                "keep only the signatures that verifiers need");
  }
  return parsed;
}

const NoteSignature* Note::signature_of(const VerifierKey& key) const {
  const Buffer id = key.id();
  const auto found = std::ranges::find_if(signatures, [&](const NoteSignature& signature) {
    return signature.name == key.name && as_text(signature.bytes).starts_with(as_text(id));
  });
  if (found != signatures.end() &&
      !note_signature_holds(key, text, ByteView(found->bytes).subspan(id.size()))) {
    throw Error(Reason::invalid, concat("the signature of ", key.name, " on the checkpoint does not hold"),
                "get a fresh copy from its source; if it stays so, tell the publisher");
  }
  return found == signatures.end() ? nullptr : &*found;
}

} // namespace spxsign
