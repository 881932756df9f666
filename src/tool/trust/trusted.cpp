#include "tool/trust/trusted.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/path.hpp"
#include "repo/text/tidy.hpp"
#include "tool/key/open.hpp"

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
  const SecretBuffer saved = open_key_file(path, ".pub").read_secret(keyring_file_limit, keyring_format.noun);
  return concerning(path, [&] { return tidy_trust_file(saved.view()); });
}

TrustChoice chosen_trust(const Invocation& invocation) {
  invocation.at_most_one_of({trusted_file_option, trust_name_option});
  TrustChoice choice{.stores = readable_store_paths(invocation),
                     .experimental = invocation.has(global::experimental),
                     .names = invocation.values(trust_name_option),
                     .pin = chosen_fingerprint(invocation)};
  for (const std::string& path : invocation.values(trusted_file_option)) {
    choice.files.emplace_back(path, concerning(path, [&] { return read_trust_file(path); }));
  }
  return choice;
}

Time judging_time(const Invocation& invocation) {
  return invocation.time(at_option).value_or(invocation.now());
}

} // namespace spxsign
