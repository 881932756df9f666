#include "repo/store/trust_source.hpp"

#include "repo/os/file/path.hpp"

#include <algorithm>

namespace spxsign {

ReadableStores::ReadableStores(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (exists(path)) {
      revoked.merge(Revoked(all.emplace_back(path, TrustStore::open(path)).second.revoked()));
    }
  }
}

Error no_such_entry(const std::string& name) {
  return {Reason::unknown, "the trust store has no entry " + name,
          "'spxsign trust list' shows the entries and their stores"};
}

TrustSource::TrustSource(const TrustChoice& choice)
    : stores_(choice.stores), chosen_{.revoked = stores_.revoked, .pin = choice.pin} {
  for (const auto& file : choice.files) {
    spxsign::concerning(file.first, [&] { add_file(file.first, file.second.view(), choice.experimental); });
  }
  for (const std::string& name : choice.names) {
    add_named(name);
  }
}

void TrustSource::add_file(const std::string& path, ByteView bytes, bool experimental) {
  Offer offer = Offer::decode(bytes, chosen_.revoked, experimental);
  if (chosen_.pin) {
    offer.descend_from(*chosen_.pin, chosen_.revoked);
  }
  chosen_.revoked.merge(offer.file.self_revoked());
  offer.entry.name = path;
  chosen_.entries.push_back(std::make_shared<TrustEntry>(std::move(offer.entry)));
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
  Trust trust{.entries = chosen_.entries, .pin = chosen_.pin};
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
  return trust;
}

} // namespace spxsign
