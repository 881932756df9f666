#include "repo/store/update.hpp"

#include "core/base/text.hpp"
#include "core/format/keyring/following.hpp"

namespace spxsign {
namespace {

std::string entry_summary(const TrustEntry& entry) {
  return concat(entry.keyring ? concat("keyring version ", entry.keyring->current.serial) : "key", ' ',
                to_hex(entry.fingerprint()), " for ", entry.scope.describe());
}

void save_entry(TrustStore& store, const TrustEntry& entry, std::string action, Time now) {
  store.put(entry);
  store.log({now, std::move(action), entry.name, entry_summary(entry)});
}

void require_usable(const TrustStore& store, const TrustEntry& entry, Time now) {
  if (entry.keyring) {
    require_current(entry.keyring->current, now);
  } else if (store.revoked().contains(entry.fingerprint())) {
    throw Error(Reason::revoked,
                concat("key ", entry.key->describe(), " is revoked, and that cannot be undone"),
                "get the publisher's current key");
  }
}

/// A keyring that is known under another name may be further along, and a new name must not roll it back.
TrustEntry with_newest_keyring(const TrustStore& store, const Offer& offer, std::optional<Fingerprint> pin) {
  TrustEntry entry = offer.entry;
  for (const std::string& name :
       entry.keyring ? store.names_with_origin(entry.keyring->origin) : std::vector<std::string>()) {
    const Keyring known = store.get(name).keyring.value();
    const Keyring reached = follow_keyring(known, offer.file, store.revoked(), pin).value_or(known);
    if (reached.current.serial >= entry.keyring->current.serial) {
      entry.keyring = reached;
    }
  }
  return entry;
}

} // namespace

std::string_view change_word(Change change) {
  constexpr std::array<std::string_view, 4> words{"unchanged", "added", "changed", "updated"};
  return words.at(static_cast<std::size_t>(change));
}

Change add_entry(TrustStore& store, const Offer& offer, bool set_scope, Time now,
                 std::optional<Fingerprint> pin) {
  const TrustEntry& offered = offer.entry;
  std::optional<TrustEntry> known = store.find(offered.name);
  if (!known) {
    const TrustEntry entry = with_newest_keyring(store, offer, pin);
    require_usable(store, entry, now);
    save_entry(store, entry, "add", now);
    return Change::added;
  }
  if (known->keyring ? !is_same_keyring(*known->keyring, offer.file)
                     : known->fingerprint() != offered.fingerprint()) {
    throw Error(Reason::conflict, concat("the name ", offered.name, " is taken by another key or keyring"),
                "choose another with --name, or run 'spxsign trust remove' on the old entry first");
  }
  Change change = Change::none;
  const Scope scope = set_scope ? offered.scope : known->scope;
  const bool experimental = known->experimental || offered.experimental;
  const bool enrolment_only = known->enrolment_only && offered.enrolment_only;
  if (scope != known->scope || experimental != known->experimental ||
      enrolment_only != known->enrolment_only) {
    known->scope = scope;
    known->experimental = experimental;
    known->enrolment_only = enrolment_only;
    save_entry(store, *known, "change", now);
    change = Change::changed;
  }
  return known->keyring ? std::max(change, update_entry(store, offered.name, offer.file, now, pin)) : change;
}

Change update_entry(TrustStore& store, std::string_view name, const KeyringFile& file, Time now,
                    std::optional<Fingerprint> pin) {
  TrustEntry entry = store.get(name);
  entry.keyring = follow_keyring(entry.keyring.value(), file, store.revoked(), pin);
  if (!entry.keyring) {
    return Change::none;
  }
  save_entry(store, entry, "update", now);
  return Change::updated;
}

std::vector<EntryUpdate> update_entries(TrustStore& store, const KeyringFile& file, Time now,
                                        std::optional<Fingerprint> pin) {
  std::vector<EntryUpdate> updates;
  if (file.versions.empty()) {
    return updates;
  }
  for (const std::string& name : store.names_with_origin(file.versions.front().version.fingerprint())) {
    EntryUpdate& update = updates.emplace_back(EntryUpdate{name});
    update.problem = store.all_or_nothing([&] { update.change = update_entry(store, name, file, now, pin); });
  }
  return updates;
}

void remove_entry(TrustStore& store, const std::string& name, Time now) {
  if (store.remove(name)) {
    store.log({now, "remove", name, "by the administrator"});
  }
}

bool revoke_key(TrustStore& store, const Fingerprint& key, std::string_view why, Time now) {
  const bool news = store.revoke(key);
  if (news) {
    store.log({now, "revoke", to_hex(key), std::string(why)});
  }
  return news;
}

bool apply_revocation(TrustStore& store, const Revocation& revocation, Time now) {
  return revoke_key(store, revocation.key().fingerprint(), "by the key itself", now);
}

} // namespace spxsign
