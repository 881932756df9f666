// No stranger writes these files, but disks do damage them: what is read back is what was written.
#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/share/journal.hpp"
#include "core/trust/release_rules.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "repo/apt/state/ledger.hpp"
#include "repo/signing/token/protocol.hpp"
#include "repo/signing/tree_cache.hpp"

#include <algorithm>

namespace spxsign::fuzz {
namespace {

constexpr std::string_view cached_nodes = "the nodes of a tree";

const SecretKey& tree_owner() {
  static const SecretKey key = sample::secret_key();
  return key;
}

void fuzz_records(std::string_view input) {
  if (file_format(as_bytes(input)) == tree_format.type) {
    ensure(as_text(decode_tree_cache(as_bytes(input), tree_owner())) == cached_nodes,
           "only the key's own tree is used");
    return;
  }
  const PendingRequest pending = PendingRequest::decode(as_bytes(input));
  ensure(pending.files.size() == pending.request.files.size(), "each file of a request has a path");
  const std::string text = pending.text();
  ensure(surely([&] { return PendingRequest::decode(as_bytes(text)).text(); }) == text,
         "a record reads back as itself");
}

Seeds record_seeds() {
  return {sample::pending().text(),
          encode_tree_cache(tree_owner().public_key, tree_owner().bare.view(), as_bytes(cached_nodes))};
}

void fuzz_journal(std::string_view input) {
  const std::string text = Journal::decode(as_bytes(input)).text();
  ensure(surely([&] { return Journal::decode(as_bytes(text)).text(); }) == text,
         "a journal reads back as itself");
}

Seeds journal_seeds() {
  return {Journal().text(), Journal{true, {{{{1}}, "root.pub"}, {{{2}}, "root.share-1"}}}.text()};
}

std::string token_message(const std::vector<std::string_view>& parts) {
  std::string bytes;
  token::write_parts([&](ByteView piece) { bytes += as_text(piece); }, parts);
  return bytes;
}

/// An answer of spxsign-pkcs11, whose memory a token's module may have damaged.
void fuzz_token(std::string_view input) {
  const std::optional<token::Parts> answer = token::Parts::read(source_of(as_bytes(input)));
  if (!answer) {
    throw token::garbled_message();
  }
  std::vector<std::string_view> parts(answer->size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i] = (*answer)[i];
  }
  ensure(input.starts_with(token_message(parts)), "a message has one spelling");
  token::require_success(*answer);
}

Seeds token_seeds() { return {token_message({"ok"}), token_message({"ok", "label", "pin", "last-try"})}; }

apt::Ledger sample_ledger(const TrustStore& store) {
  return {store, {apt::Uri::parse("https://example.org/debian"), "stable"}};
}

const Verified& verified_release() {
  static const Verified verified = [] {
    const Release release = Release::parse(sample::release_text);
    const PublicKey& key = sample::signer().public_key();
    const Block block =
        sample::signer().sign(release_statement(release, key, {}, sample::now), Engine::preferred());
    return decide({{std::make_shared<TrustEntry>(TrustEntry{.key = key})}}, Subject::of_release(release, {}),
                  {{block}}, sample::now);
  }();
  return verified;
}

/// All that a decision would read, spelled out.
std::string what_decides(const TrustStore& store) {
  FieldWriter fields;
  const auto add_keys = [&](const Revoked& keys) {
    for (const Fingerprint& key : keys) {
      fields.add("Revoked", key);
    }
  };
  add_keys(store.revoked());
  for (const char* const name : {"key", "keyring"}) {
    const TrustEntry entry = store.get(name);
    entry.scope.write(fields);
    fields.add("Entry", entry.fingerprint()).add("Flags", concat(+entry.experimental, +entry.enrolment_only));
    if (entry.keyring) {
      fields.add("Origin", entry.keyring->origin).add("Anchor", entry.keyring->anchor);
      add_keys(entry.keyring->revoked);
    }
  }
  for (const auto& [key, floor] : sample_ledger(store).floors()) {
    fields.add("Floor", concat(to_hex(key), ' ', floor.date.since_1970, ' ', to_hex(floor.digest)));
  }
  return fields.text();
}

struct SoundStore {
  SoundStore() {
    TrustStore store = TrustStore::read("/nonexistent/trust.db");
    store.put({.name = "key", .key = sample::signer().public_key(), .scope = {.packages = {"hello*"}}});
    store.put({.name = "keyring", .keyring = adopt_keyring(sample::keyring()), .enrolment_only = true});
    store.log({sample::now, "add", "key", "a key"});
    store.revoke({{9}});
    store.save_checksum("revocations", {}, store.revoked());
    sample_ledger(store).accept(verified_release(), {}, sample::now);
    sample_ledger(store).start_lagging(sample::now);
    image = to_buffer(store.database().image());
    decides = what_decides(store);
    for (std::size_t at = 0; at + 1 < image.size(); ++at) {
      if (image[at] != 0 || image[at + 1] != 0) {
        places.push_back(at);
      }
    }
  }

  Buffer image;
  std::string decides;
  /// Most of each page is empty.
  std::vector<std::size_t> places;
};

/// The input is a list of faults in a store's file: two bytes for a place, and one for the bits to flip.
void fuzz_store(std::string_view input) {
  static const SoundStore sound;
  Buffer image = sound.image;
  for (ByteView faults = as_bytes(input); faults.size() >= 3; faults = faults.subspan(3)) {
    image[sound.places[(faults[0] * 256U + faults[1]) % sound.places.size()]] ^= faults[2];
  }
  const TrustStore store = TrustStore::decode("trust.db", image);
  ensure(what_decides(store) == sound.decides, "damage to a store is noticed, or decides nothing");
  static_cast<void>(store.names_matching(to_hex(sample::signer().public_key().fingerprint())));
  static_cast<void>(store.events());
  static_cast<void>(sample_ledger(store).has_accepted(verified_release()));
}

/// Faults that flip nothing yet.
Seeds store_seeds() {
  return {std::string("\x01\x00\x00\x0b\x00\x00\x10\x00\x00", 9), std::string("\x13\x00\x00\x16\x00\x00", 6)};
}

} // namespace

std::vector<Target> local_targets() {
  return {{"records", fuzz_records, record_seeds},
          {"journal", fuzz_journal, journal_seeds},
          {"token", fuzz_token, token_seeds},
          {"store", fuzz_store, store_seeds}};
}

} // namespace spxsign::fuzz
