// The commands that make a key or its shares, or bring the key back.
#include "tool/commands.hpp"

#include "core/base/text.hpp"
#include "core/format/keyring/revocation.hpp"
#include "repo/os/file/input.hpp"
#include "tool/ceremony/ceremony.hpp"
#include "tool/ceremony/check.hpp"
#include "tool/cli/progress.hpp"
#include "tool/key/key_writing.hpp"
#include "tool/key/unlock.hpp"

namespace spxsign {
namespace {

constexpr Option key_label_option{"--label", "TEXT", "Says to people what the key is for"};
constexpr Option rehearse_option{"--rehearse", "", "Practise, with a key that can never be trusted"};
constexpr Option files_name_option{"--name", "NAME",
                                   "What the files are called (default: as the key's file)"};
constexpr Option recovered_key_option{"-o,--output", "KEY", "The secret key file to write"};
constexpr Option sheet_fingerprint_option{"--fingerprint", "HEX",
                                          "In place of -p, with -a: as a sheet shows it"};

SecretKey generate_key(const Invocation& invocation, const Scheme& scheme, KeyUse use) {
  Progress progress(invocation.console(), "Making the key");
  return SecretKey::from_seed(scheme, SecretBuffer::random(key_seed_size).view(),
                              progress.watching(invocation.engine()), Redundancy::independent, use);
}

void hold_ceremony(Invocation& invocation) {
  const Scheme& scheme = chosen_scheme(invocation);
  require_shareable(scheme);
  const std::string label = invocation.value(key_label_option).value_or("");
  if (label.size() > label_limit) {
    throw over_limit("a label", label_limit);
  }
  const bool rehearsed = invocation.has(rehearse_option);
  Ceremony ceremony(invocation, "new", invocation.operands().front());
  ceremony.open(scheme);

  forbid_tracing();
  SecretKey key = generate_key(invocation, scheme, rehearsed ? KeyUse::rehearsal : KeyUse::real);
  key.public_key.label = label;
  ceremony.record(concat(rehearsed ? "rehearsal key " : "key ", short_hex(key.public_key.fingerprint()),
                         " of ", scheme.name, " was made from a random seed"));
  ceremony.complete(std::move(key));
}

PublicKey revoked_key_in(const std::string& path) {
  constexpr std::size_t revocation_limit = mib;
  return concerning(path, [&] {
    DocumentReader fields(read_file(path, revocation_limit, revocation_format.noun), revocation_format);
    const Revocation revocation = Revocation::read(fields);
    fields.finish();
    return revocation.key();
  });
}

/// A public key or a revocation that is in the folder already is kept, and reported as this key's.
void require_own_records(const CeremonyFolder& folder, const PublicKey& key) {
  const auto require_own = [&](const std::string& path, PublicKey (*key_in)(const std::string&)) {
    if (exists(path) && key_in(path).fingerprint() != key.fingerprint()) {
      require_absent(path);
    }
  };
  require_own(folder.path("pub"), read_public_key);
  require_own(folder.path("revocation"), revoked_key_in);
}

void reshare(Invocation& invocation) {
  const KeySource source(invocation);
  const PublicKey& public_key = source.public_key();
  require_shareable(public_key.scheme());
  if (!source.has_seed()) {
    throw usage_error("was imported, so it has no seed to share",
                      "make a new key with 'spxsign ceremony new'")
        .about(source.name());
  }
  const bool from_file = invocation.has(key_option);
  if (source.name().starts_with("env:") || source.name() == standard_stream) {
    static_cast<void>(invocation.required(files_name_option));
  }
  Ceremony ceremony(invocation, "reshare",
                    invocation.value(files_name_option)
                        .value_or(without_suffix(base_name(source.name()), from_file ? ".key" : ".pub")));
  require_own_records(ceremony.folder(), public_key);
  ceremony.open(public_key.scheme());

  if (from_file) {
    SecretKey key = source.unlock();
    ceremony.record(concat("key ", short_hex(public_key.fingerprint()), " was read from its file"));
    ceremony.complete(std::move(key));
    invocation.console().note("The key file, and any earlier shares, stay valid.");
    return;
  }
  Recovery recovery(invocation, public_key);
  recovery.gather();
  SecretKey key = recovery.key();
  const std::string old_set = recovery.quorum().shares().front().identifier();
  ceremony.record(concat("key ", short_hex(public_key.fingerprint()), " was recovered from set ", old_set));
  ceremony.complete(std::move(key), old_set);
  invocation.console().warn(
      concat("the old shares, of set ", old_set,
             ", stay valid: destroy them all, and replace the key if one was lost or seen"));
}

Recovery recovery_of(const Invocation& invocation) {
  invocation.at_most_one_of({shared_key_option, sheet_fingerprint_option});
  invocation.at_most_one_of({shared_key_option, algorithm_option});
  const std::optional<std::string> typed = invocation.value(sheet_fingerprint_option);
  if (!typed) {
    return {invocation, read_public_key(invocation.required(shared_key_option))};
  }
  const std::optional<Fingerprint> fingerprint = parse_fingerprint(*typed);
  if (!fingerprint) {
    throw usage_error("--fingerprint takes 64 hexadecimal digits",
                      "copy all eight groups from a sheet, within quotes");
  }
  return {invocation, chosen_scheme(invocation), *fingerprint};
}

void recover(Invocation& invocation) {
  Recovery recovery = recovery_of(invocation);
  const std::string path = invocation.required(recovered_key_option);
  const std::string public_path = without_suffix(path, ".key") + ".pub";
  const bool restores_public = !invocation.has(shared_key_option) && !exists(public_path);
  const KeyDestination destination(invocation, path,
                                   restores_public ? std::optional(public_path) : std::nullopt);
  recovery.gather();
  const SecretKey key = recovery.key();
  destination.write(key);
  invocation.console().succeed(path,
                               concat(path, ": recovered key ", key.public_key.describe(),
                                      restores_public ? ", with " + public_path : ""),
                               Json()
                                   .set("algorithm", key.public_key.scheme().name)
                                   .set("fingerprint", to_hex(key.public_key.fingerprint()))
                                   .set("rehearsal", key.public_key.rehearsal));
}

} // namespace

std::vector<Command> ceremony_commands() {
  return {{"ceremony new", "NAME", "Make a key that exists only as shares on paper",
           Ceremony::options({algorithm_option, key_label_option, rehearse_option}), hold_ceremony},
          ceremony_check_command(),
          {"ceremony reshare", "", "Make a new set of shares, from old ones or from a key file",
           Ceremony::options({key_option, shared_key_option, share_option, files_name_option}), reshare},
          {"ceremony recover",
           "",
           "Write a secret key file from shares",
           {shared_key_option, share_option, recovered_key_option, algorithm_option, sheet_fingerprint_option,
            kdf_memory_option, kdf_passes_option},
           recover},
          ceremony_verify_command()};
}

} // namespace spxsign
