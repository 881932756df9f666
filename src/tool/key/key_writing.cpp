#include "tool/key/key_writing.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/scheme/counting.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/place.hpp"
#include "repo/signing/tree_cache.hpp"
#include "repo/signing/use_counter.hpp"
#include "tool/cli/help.hpp"
#include "tool/cli/terminal.hpp"

namespace spxsign {

const Scheme& scheme_named(std::string_view name) {
  if (const Scheme* const scheme = find_scheme(name)) {
    return *scheme;
  }
  std::vector<std::string> names;
  for (const Scheme* scheme : all_schemes()) {
    names.push_back(scheme->name);
  }
  const std::optional<std::string> nearest = nearest_choice(name, names);
  throw usage_error(
      concat("there is no algorithm \"", name, '"'),
      concat(nearest ? concat("did you mean ", *nearest, "? ") : "", "'spxsign params list' shows them all"));
}

const Scheme& chosen_scheme(const Invocation& invocation) {
  const Scheme& scheme = scheme_named(invocation.value(algorithm_option).value_or(default_scheme().name));
  if (const std::optional<Error> refusal =
          attempt([&] { require_allowed(scheme, invocation.has(global::experimental)); })) {
    throw usage_error(refusal->cause(), refusal->hint());
  }
  return scheme;
}

PassphraseCost chosen_cost(const Invocation& invocation, PassphraseCost base) {
  return {invocation.number(kdf_memory_option, 1, PassphraseCost::most_memory_mib).value_or(base.memory_mib),
          invocation.number(kdf_passes_option, 1, PassphraseCost::most_passes).value_or(base.passes)};
}

KeyDestination::KeyDestination(const Invocation& invocation, std::string key_path,
                               std::optional<std::string> public_path, Prompt prompt)
    : key_path_(std::move(key_path)), public_path_(std::move(public_path)), cost_(chosen_cost(invocation)) {
  if (key_path_ == standard_stream) {
    throw usage_error("a secret key is not written to standard output", "name a file for it");
  }
  if (public_path_ && exists(key_path_) && !exists(*public_path_)) { // As a crash between the two leaves it.
    throw Error(Reason::exists,
                concat("exists already and is not overwritten, though ", *public_path_, " is missing"),
                concat("'spxsign key public ", key_path_, " -o ", *public_path_, "' writes that again"))
        .about(key_path_);
  }
  require_absent(key_path_);
  if (public_path_) {
    require_absent(*public_path_);
  }
  require_place_for(key_path_);
  forbid_tracing();
  if (prompt == Prompt::now || has_passphrase_option(invocation) || !Terminal::find()) {
    settle_passphrase(invocation);
  }
}

void KeyDestination::settle_passphrase(const Invocation& invocation) {
  if (!passphrase_) {
    passphrase_ = choose_passphrase(invocation, key_path_);
  }
}

void KeyDestination::write(const SecretKey& key, std::optional<std::uint64_t> uses) const {
  const Scheme& scheme = key.public_key.scheme();
  const SecretBuffer secret =
      concerning(key_path_, [&] { return encode_secret_key(key, passphrase_.value().view(), cost_); });
  const std::string public_text = encode_public_key(key.public_key);
  const std::string counter = Uses{key.public_key.fingerprint(), uses.value_or(0)}.text();
  const std::string tree = encode_tree_cache(key.public_key, key.bare.view(), key.top_tree);

  // The key comes first: whatever a crash leaves out can be made again from it.
  std::vector<NewFile> files{{key_path_, secret.view(), Access::owner}};
  if (public_path_) {
    files.push_back({*public_path_, as_bytes(public_text)});
  }
  if (counts_signatures(scheme) && uses) {
    files.push_back({counter_path(key_path_), as_bytes(counter), Access::owner});
  }
  const std::string tree_path = tree_cache_path(key_path_);
  const bool has_tree = wants_tree_cache(scheme) && !key.top_tree.empty();
  const bool replaces_tree = has_tree && exists(tree_path);
  if (has_tree && !replaces_tree) {
    files.push_back({tree_path, as_bytes(tree), Access::owner});
  }
  create_files(files);
  if (replaces_tree) {
    // A deleted key left that one behind. If it stays, the first signature builds the tree again.
    best_effort([&] { write_file(tree_path, as_bytes(tree), {Access::owner}); });
  }
}

} // namespace spxsign
