#include "tool/key/unlock.hpp"

#include "core/base/text.hpp"
#include "core/crypto/scheme/counting.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/signing/tree_cache.hpp"
#include "repo/signing/use_counter.hpp"
#include "repo/text/tidy.hpp"
#include "tool/cli/progress.hpp"
#include "tool/key/open.hpp"
#include "tool/key/passphrase.hpp"
#include "tool/key/shares.hpp"

#include <set>

namespace spxsign {
namespace {

constexpr std::string_view variable_prefix = "env:";

bool is_key_on_disk(const std::string& name) {
  return !name.starts_with(variable_prefix) && file_type(name) == FileType::regular;
}

std::string key_source_name(const Invocation& invocation) {
  invocation.at_most_one_of({key_option, shared_key_option});
  invocation.at_most_one_of({key_option, share_option});
  return invocation.required(
      invocation.has(share_option) || invocation.has(shared_key_option) ? shared_key_option : key_option);
}

} // namespace

std::vector<Option> key_options(std::initializer_list<Option> own) {
  std::vector<Option> options{key_option, shared_key_option, share_option, counter_option};
  options.insert(options.end(), own);
  return options;
}

PublicKey read_public_key(const std::string& path) {
  // In guarded memory, because people do give the secret key by mistake.
  return concerning(path, [&] {
    const SecretBuffer saved = open_key_file(path, ".pub").read_secret(key_file_limit, "a key file");
    return decode_public_key(tidy_document(saved.view(), {public_key_format}).view());
  });
}

SecretBuffer read_key_bytes(const std::string& name) {
  forbid_tracing();
  if (name.find(concat(secret_key_format.type, ':')) != std::string::npos) {
    throw usage_error("the text of a secret key stands on the command line, where others can see it",
                      "give its file, or env:NAME for a variable that holds it");
  }
  require_key_offers(name, KeyNeed::secret);
  const SecretBuffer saved = name.starts_with(variable_prefix)
                                 ? secret_from_environment(name.substr(variable_prefix.size()))
                                 : open_key_file(name, ".key").read_secret(key_file_limit, "a key file");
  return concerning(name,
                    [&] { return tidy_document(saved.view(), {secret_key_format, public_key_format}); });
}

KeyFile read_key_file(const std::string& name) {
  const SecretBuffer bytes = read_key_bytes(name);
  return concerning(name, [&] { return KeyFile::decode(bytes.view()); });
}

std::string counter_for(const Invocation& invocation, const std::string& name) {
  if (!invocation.has(counter_option) && !is_key_on_disk(name)) {
    throw Error(Reason::exhausted, "is a limited key with no file to keep its counter beside",
                "name a counter that outlives this run with --counter")
        .about(name);
  }
  return invocation.value(counter_option).value_or(counter_path(name));
}

KeySource::KeySource(Invocation& invocation, KeyNeed need)
    : KeySource(invocation, key_source_name(invocation), need) {}

std::vector<KeySource> KeySource::all(Invocation& invocation, KeyNeed need) {
  std::vector<std::string> names = invocation.values(key_option);
  if (const std::string only = key_source_name(invocation); names.empty()) {
    names = {only};
  }
  if (names.size() > 1 && invocation.has(counter_option)) {
    throw usage_error("--counter is for one key only", "keep each limited key's counter beside its file");
  }
  std::vector<KeySource> sources;
  std::set<Fingerprint> seen;
  for (const std::string& name : names) {
    sources.push_back(KeySource(invocation, name, need));
    if (!seen.insert(sources.back().public_key().fingerprint()).second) {
      throw usage_error("is a key that was given already", "give each key once").about(name);
    }
  }
  return sources;
}

KeySource::KeySource(Invocation& invocation, std::string name, KeyNeed need)
    : invocation_(invocation), name_(std::move(name)),
      holder_(invocation.has(key_option) ? open_key_holder(invocation, name_, need) : nullptr),
      file_(invocation.has(key_option) && !holder_ ? std::optional(read_key_file(name_)) : std::nullopt),
      public_key_(holder_ ? holder_->public_key()
                  : file_ ? file_->public_key()
                          : read_public_key(name_)) {
  if (holder_ && invocation.has(counter_option)) {
    throw usage_error("is counted where it is held, if at all", "leave out --counter").about(name_);
  }
}

SecretKey KeySource::unlock() const {
  forbid_tracing();
  if (file_) {
    return unlock_key_file(invocation_, *file_, name_);
  }
  Recovery recovery(public_key_);
  return key_from_shares(invocation_, recovery);
}

std::optional<std::string> KeySource::require_room(std::uint64_t signatures) const {
  if (holder_ || !counts_signatures(public_key_.scheme())) {
    return std::nullopt;
  }
  const UseCounter counter(counter_for(invocation_, name_), public_key_);
  const std::uint64_t used = counter.require_room(signatures) + signatures;
  if (signatures == 0 || used * 10 < counter.limit() * 9) {
    return std::nullopt;
  }
  return concat(name_, ": this brings the key to ", used, " of its ", counter.limit(),
                " signatures; replace it soon");
}

std::unique_ptr<Signer> KeySource::signer(SigningPolicy policy, std::uint64_t signatures) const {
  if (holder_) {
    return holder_->signer(policy);
  }
  Console& console = invocation_.console();
  if (const std::optional<std::string> warning = require_room(signatures)) {
    console.warn(*warning);
  }
  if (counts_signatures(public_key_.scheme())) {
    const UseCounter counter(counter_for(invocation_, name_), public_key_);
    policy.count_use = [counter] { counter.take(); };
  }
  if (!file_) {
    policy.redundancy = Redundancy::independent;
  }

  SecretKey key = unlock();
  const bool cached = file_ && is_key_on_disk(name_) && wants_tree_cache(public_key_.scheme());
  if (cached) {
    key.top_tree = read_tree_cache(tree_cache_path(name_), key);
  }
  const bool rebuilds = cached && key.top_tree.empty();
  if (rebuilds) {
    console.note(concat(tree_cache_path(name_), " is missing or damaged, and is built again"));
  }
  std::unique_ptr<KeySigner> signer = concerning(name_, [&] {
    Progress progress(console, "Preparing the key");
    return std::make_unique<KeySigner>(std::move(key), std::move(policy),
                                       progress.watching(invocation_.engine()));
  });
  if (rebuilds) {
    const KeyPair& pair = signer->key_pair();
    const std::string tree = encode_tree_cache(public_key_, pair.secret_key.view(), pair.top_tree);
    if (const auto failure =
            attempt([&] { write_file(tree_cache_path(name_), as_bytes(tree), {Access::owner}); })) {
      console.warn(failure->message() + "; the next run will build the tree again");
    }
  }
  return signer;
}

} // namespace spxsign
