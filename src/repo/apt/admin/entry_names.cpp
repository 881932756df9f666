#include "repo/apt/admin/entry_names.hpp"

#include "core/base/failure.hpp"
#include "core/base/quote.hpp"
#include "core/base/text.hpp"
#include "repo/apt/state/enrolments.hpp"
#include "repo/apt/state/shipped.hpp"
#include "repo/os/file/path.hpp"

#include <filesystem>

namespace spxsign::apt {
namespace {

using EnrolmentTest = std::function<bool(const Config&, const Enrolment&)>;

/// apt's configuration, if this is the store that apt uses.
std::optional<Config> config_using(const std::string& store_path) {
  const std::optional<Config> config = Config::if_installed();
  // The store need not exist yet.
  const auto resolved = [](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  };
  return config && resolved(config->store_path()) == resolved(store_path) ? config : std::nullopt;
}

/// The first enrolment in force that passes the test.
std::optional<Enrolment> find_enrolment(const std::optional<Config>& config, const EnrolmentTest& test) {
  if (!config) {
    return std::nullopt;
  }
  const Enrolments enrolments(*config);
  for (const Enrolment& written : enrolments.all()) {
    // A space is no suite's name, so it stands for all the suites that no enrolment names.
    for (const std::string& suite : written.suites.empty() ? std::vector<std::string>{" "} : written.suites) {
      if (auto in_force = enrolments.find({written.repository, suite});
          in_force && test(*config, *in_force)) {
        return in_force;
      }
    }
  }
  return std::nullopt;
}

} // namespace

void require_free_name(const std::string& store_path, const TrustEntry& entry, bool named_by_file) {
  const auto taken = [&](std::string_view why, std::string hint) {
    return Error(Reason::conflict, concat("the name ", in_quotes(entry.name), ' ', why), std::move(hint));
  };
  const std::string_view name = entry.name;
  const bool has_shipped_form =
      name.starts_with(shipped_name_prefix) &&
      parse_hex<Bytes<16, struct ShippedTag>>(name.substr(shipped_name_prefix.size()));
  if (has_shipped_form && name != shipped_name(entry)) {
    throw taken("is kept for a key or keyring that an enrolment ships", "choose another with --name");
  }
  if (!named_by_file) {
    return;
  }
  if (parse_fingerprint(name)) {
    throw taken("would pass for a fingerprint", "choose another with --name");
  }
  if (const auto waiting =
          find_enrolment(config_using(store_path),
                         [&](const Config&, const Enrolment& each) { return each.trust == name; })) {
    throw taken(concat("is the one that ", waiting->repository.shown(), " is enrolled with"),
                "if this keyring is to sign that source, give the name with --name; else choose another");
  }
}

void require_not_shipped(const std::string& store_path, const TrustStore& store, const std::string& name) {
  if (!name.starts_with(shipped_name_prefix)) {
    return;
  }
  // An entry that is damaged or holds something else must be removable, and a bad file brings nothing back.
  const auto holds = [](const auto& test) {
    bool result = false;
    failure_if([](const Error& error) { return error.reason() == Reason::store || !is_own_failure(error); },
               [&] { result = test(); });
    return result;
  };
  const auto has_revoked_keys = [&] {
    const TrustEntry entry = store.get(name);
    return entry.enrolment_only && entry.keyring && !entry.keyring->current.revoked.empty();
  };
  const auto ships_it = [&](const Config& config, const Enrolment& each) {
    return holds([&] { return !each.keyring.empty() && shipped_entry(config, each, store).name == name; });
  };
  const std::optional<Config> config = config_using(store_path);
  if (!config && holds(has_revoked_keys)) {
    throw Error(Reason::conflict,
                "may come back without what it has revoked, from an enrolment of the system that this store "
                "belongs to",
                "run this on that system, or with APT_CONFIG set to a configuration for it");
  }
  if (const auto source = find_enrolment(config, ships_it)) {
    throw Error(Reason::conflict,
                concat("would come back from ", source->keyring,
                       " with the next update, without what it has revoked since"),
                concat("first remove that source's package, or run 'spxsign apt disable ",
                       source->repository.shown(), "'; to distrust one key, use 'spxsign trust revoke'"));
  }
}

} // namespace spxsign::apt
