#include "tool/trust/trusted.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/path.hpp"
#include "tool/key/open.hpp"

#include <algorithm>

#include <unistd.h>

namespace spxsign {
namespace {

std::optional<std::string> named_store(const Invocation& invocation) {
  if (invocation.value(global::store) == "") {
    throw usage_error("--store is empty", "name a file, or leave the option out");
  }
  return invocation.has(global::store) ? invocation.value(global::store) : environment("SPXSIGN_STORE");
}

std::optional<std::string> own_store() {
  if (::geteuid() == 0) {
    return std::string(system_store_path);
  }
  if (const std::optional<std::string> data = environment("XDG_DATA_HOME"); data && data->starts_with('/')) {
    return join_path(*data, "spxsign/trust.db");
  }
  // A service often inherits a home that it cannot enter.
  const std::optional<std::string> home = environment("HOME");
  return home && ::access(home->c_str(), X_OK) == 0
             ? std::optional(join_path(*home, ".local/share/spxsign/trust.db"))
             : std::nullopt;
}

} // namespace

std::vector<Option> trust_options(std::initializer_list<Option> own) {
  std::vector<Option> options{trusted_file_option, trust_name_option, fingerprint_option, at_option};
  options.insert(options.end(), own);
  return options;
}

std::string store_path(const Invocation& invocation) {
  const std::optional<std::string> named = named_store(invocation);
  const std::optional<std::string> path = named ? named : own_store();
  return path ? *path
              : throw Error(Reason::store, "there is no home folder to keep a trust store in",
                            "give --store, or set HOME");
}

std::vector<std::string> readable_store_paths(const Invocation& invocation) {
  if (const std::optional<std::string> named = named_store(invocation)) {
    return {*named};
  }
  const std::string system(system_store_path);
  const std::string own = own_store().value_or(system);
  return own == system ? std::vector{system} : std::vector{own, system};
}

ReadableStores::ReadableStores(const Invocation& invocation) {
  for (const std::string& path : readable_store_paths(invocation)) {
    if (exists(path)) {
      revoked.merge(Revoked(all.emplace_back(path, TrustStore::read(path)).second.revoked()));
    }
  }
}

Error no_such_entry(const std::string& name) {
  return {Reason::unknown, "the trust store has no entry " + name,
          "'spxsign trust list' shows the entries and their stores"};
}

std::optional<Fingerprint> chosen_fingerprint(const Invocation& invocation) {
  const std::optional<std::string> text = invocation.value(fingerprint_option);
  const std::optional<Fingerprint> fingerprint = text ? parse_fingerprint(*text) : std::nullopt;
  if (text && !fingerprint) {
    throw usage_error(concat("\"", *text, "\" is not a fingerprint"),
                      "give all of its 64 hexadecimal digits");
  }
  return fingerprint;
}

SecretBuffer read_trust_file(const std::string& path) {
  // In guarded memory, because people do give the secret key by mistake.
  return open_key_file(path, ".pub").read_secret(keyring_file_limit, keyring_format.noun);
}

TrustSource::TrustSource(const Invocation& invocation)
    : time_(invocation.time(at_option).value_or(invocation.now())), pin_(chosen_fingerprint(invocation)),
      stores_(invocation), chosen_{.revoked = stores_.revoked} {
  invocation.at_most_one_of({trusted_file_option, trust_name_option});
  for (const std::string& path : invocation.values(trusted_file_option)) {
    spxsign::concerning(path, [&] { add_file(path, invocation.has(global::experimental)); });
  }
  for (const std::string& name : invocation.values(trust_name_option)) {
    add_named(name);
  }
}

void TrustSource::add_file(const std::string& path, bool experimental) {
  const SecretBuffer bytes = read_trust_file(path);
  Offer offer = Offer::decode(bytes.view(), chosen_.revoked, experimental);
  // An earlier version's fingerprint vouches for those that follow from it.
  const bool pinned = std::ranges::any_of(
      offer.file.versions, [&](const SignedVersion& old) { return old.version.fingerprint() == pin_; });
  if (pinned) {
    offer.entry.keyring = adopt_keyring(offer.file, chosen_.revoked, pin_);
  }
  chosen_.revoked.merge(offer.file.self_revoked());
  offer.entry.name = path;
  chosen_.entries.push_back(std::make_shared<TrustEntry>(std::move(offer.entry)));
  if (pinned) {
    pinned_.insert(chosen_.entries.back().get());
  }
}

void TrustSource::add_named(const std::string& name) {
  const std::size_t before = chosen_.entries.size();
  for (const auto& [path, store] : stores_.all) {
    if (std::optional<TrustEntry> entry = store.find(name)) {
      chosen_.entries.push_back(std::make_shared<TrustEntry>(std::move(*entry)));
    }
  }
  if (chosen_.entries.size() == before) {
    throw no_such_entry(name);
  }
}

const std::vector<TrustSource::Entry>& TrustSource::stored_with(const Fingerprint& key) {
  if (!by_key_.contains(key)) {
    std::vector<Entry> entries;
    for (std::size_t i = 0; i < stores_.all.size(); ++i) {
      for (const std::string& name : stores_.all[i].second.names_with_key(key)) {
        Entry& entry = loaded_[{i, name}];
        entry = entry ? entry : std::make_shared<TrustEntry>(stores_.all[i].second.get(name));
        if (!entry->enrolment_only) {
          entries.push_back(entry);
        }
      }
    }
    by_key_[key] = std::move(entries);
  }
  return by_key_.at(key);
}

Trust TrustSource::concerning(const Signatures& signatures) {
  const std::scoped_lock lock(mutex_);
  Trust trust{.entries = chosen_.entries};
  for (const Block& block : signatures.blocks) {
    const Fingerprint& key = block.statement.key;
    if (chosen_.revoked.contains(key)) {
      trust.revoked.insert(key);
    }
    for (const Entry& entry : chosen_.entries.empty() ? stored_with(key) : std::vector<Entry>()) {
      if (std::ranges::count(trust.entries, entry) == 0) {
        trust.entries.push_back(entry);
      }
    }
  }
  // The first entry that passes is the answer, so one that --fingerprint asks for goes first.
  // Clang warns of std::stable_partition in libstdc++ 12.
  auto others = trust.entries.begin();
  for (auto entry = others; pin_ && entry != trust.entries.end(); ++entry) {
    if (pinned_.contains(entry->get()) || (*entry)->has_fingerprint(*pin_) || (*entry)->mentions(*pin_)) {
      std::rotate(others++, entry, entry + 1);
    }
  }
  return trust;
}

void TrustSource::require_fingerprint(const Verified& verified) const {
  const TrustEntry& entry = verified.entry();
  const auto is_pinned = [&](const Verified::Signing& signing) { return signing.key.fingerprint() == pin_; };
  if (pin_ && !pinned_.contains(&entry) && !entry.has_fingerprint(*pin_) &&
      std::ranges::none_of(verified.signings(), is_pinned)) {
    throw Error(Reason::unexpected,
                concat("is vouched for by ", entry.keyring ? "keyring " : "key ", to_hex(entry.fingerprint()),
                       ", not by ", to_hex(*pin_)),
                "do not use it; ask the publisher for the key and its fingerprint again");
  }
}

} // namespace spxsign
