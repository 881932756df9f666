// The commands that make a key or its shares, or bring the key back.
#include "tool/commands.hpp"

#include "core/base/text.hpp"
#include "repo/signing/ceremony/sheet.hpp"
#include "tool/ceremony/check.hpp"
#include "tool/ceremony/operator.hpp"
#include "tool/ceremony/plan.hpp"
#include "tool/key/key_writing.hpp"
#include "tool/key/shares.hpp"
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

void report_ceremony(Console& console, const Ceremony& ceremony, const PublicKey& key) {
  const CeremonyFolder& folder = ceremony.folder();
  const Split& split = ceremony.plan().split;
  std::vector<std::string> names;
  std::ranges::transform(folder.written(), std::back_inserter(names), &Transcript::Output::name);
  console.succeed(folder.path("pub"),
                  concat(folder.path("pub"), ": any ", split.threshold, " of the ", split.count,
                         " shares give this ", key.rehearsal ? "rehearsal key" : "key"),
                  Json()
                      .set("changed", true)
                      .set("algorithm", key.scheme().name)
                      .set("fingerprint", to_hex(key.fingerprint()))
                      .set("rehearsal", key.rehearsal)
                      .set("threshold", split.threshold)
                      .set("shares", split.count)
                      .set("set", ceremony.set())
                      .set("outputs", names));
  console.field("Algorithm", key.scheme().name);
  console.field("Fingerprint", to_hex(key.fingerprint()));
  console.field("On paper", grouped_hex(key.fingerprint()));
  console.field("Set", ceremony.set());
  console.field("Transcript", folder.path(Ceremony::transcript_suffix));
  console.field("Revocation",
                folder.path(Ceremony::revocation_suffix) + " (whoever has it can revoke the key)");
  if (!ceremony.plan().by_hand) {
    console.note(concat("Give each holder one of ", folder.path("share-*"), ", and leave no copy behind."));
  }
  console.flush(); // A Ctrl-C that came too late to undo the ceremony ends the process next.
}

void hold_ceremony(Invocation& invocation) {
  const Scheme& scheme = chosen_scheme(invocation);
  require_shareable(scheme);
  const std::string label = invocation.value(key_label_option).value_or("");
  if (label.size() > label_limit) {
    throw over_limit("a label", label_limit);
  }
  TerminalOperator people(invocation);
  Ceremony ceremony(read_plan(invocation, true, invocation.operands().front()), people);
  ceremony.open(scheme, label);

  forbid_tracing();
  const KeyUse use = invocation.has(rehearse_option) ? KeyUse::rehearsal : KeyUse::real;
  report_ceremony(invocation.console(), ceremony, ceremony.complete(ceremony.make_key(scheme, label, use)));
}

void reshare(Invocation& invocation) {
  const KeySource source(invocation, KeyNeed::secret);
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
  const std::string name =
      invocation.value(files_name_option)
          .value_or(without_suffix(base_name(source.name()), from_file ? ".key" : ".pub"));
  TerminalOperator people(invocation);
  Ceremony ceremony(read_plan(invocation, false, name), people);
  ceremony.open(public_key);

  if (from_file) {
    SecretKey key = source.unlock();
    ceremony.record(concat("key ", short_hex(public_key.fingerprint()), " was read from its file"));
    report_ceremony(invocation.console(), ceremony, ceremony.complete(std::move(key)));
    invocation.console().note("The key file, and any earlier shares, stay valid.");
    return;
  }
  Recovery recovery(public_key);
  SecretKey key = key_from_shares(invocation, recovery);
  const std::string old_set = recovery.quorum().shares().front().identifier();
  ceremony.record(concat("key ", short_hex(public_key.fingerprint()), " was recovered from set ", old_set));
  report_ceremony(invocation.console(), ceremony, ceremony.complete(std::move(key), old_set));
  invocation.console().warn(
      concat("the old shares, of set ", old_set,
             ", stay valid: destroy them all, and replace the key if one was lost or seen"));
}

Recovery recovery_of(const Invocation& invocation) {
  invocation.at_most_one_of({shared_key_option, sheet_fingerprint_option});
  invocation.at_most_one_of({shared_key_option, algorithm_option});
  const std::optional<std::string> typed = invocation.value(sheet_fingerprint_option);
  if (!typed) {
    return Recovery(read_public_key(invocation.required(shared_key_option)));
  }
  const std::optional<Fingerprint> fingerprint = parse_fingerprint(*typed);
  if (!fingerprint) {
    throw usage_error("--fingerprint takes 64 hexadecimal digits",
                      "copy all eight groups from a sheet, within quotes");
  }
  return {chosen_scheme(invocation), *fingerprint};
}

void recover(Invocation& invocation) {
  Recovery recovery = recovery_of(invocation);
  const std::string path = invocation.required(recovered_key_option);
  const std::string public_path = without_suffix(path, ".key") + ".pub";
  const bool restores_public = !invocation.has(shared_key_option) && !exists(public_path);
  // The holders type first, so that whoever chooses the passphrase need not do so in front of them.
  KeyDestination destination(invocation, path, restores_public ? std::optional(public_path) : std::nullopt,
                             KeyDestination::Prompt::later);
  const SecretKey key = key_from_shares(invocation, recovery);
  destination.settle_passphrase(invocation);
  destination.write(key);
  invocation.console().succeed(path,
                               concat(path, ": recovered key ", key.public_key.describe(),
                                      restores_public ? ", with " + public_path : ""),
                               Json()
                                   .set("changed", true)
                                   .set("algorithm", key.public_key.scheme().name)
                                   .set("fingerprint", to_hex(key.public_key.fingerprint()))
                                   .set("rehearsal", key.public_key.rehearsal));
}

} // namespace

std::vector<Command> ceremony_commands() {
  return {{"ceremony new", "NAME", "Make a key that exists only as shares on paper",
           plan_options({algorithm_option, key_label_option, rehearse_option}), hold_ceremony},
          ceremony_check_command(),
          {"ceremony reshare", "", "Make a new set of shares, from old ones or from a key file",
           plan_options({key_option, shared_key_option, share_option, files_name_option}), reshare},
          {"ceremony recover",
           "",
           "Write a secret key file from shares",
           {shared_key_option, share_option, recovered_key_option, algorithm_option, sheet_fingerprint_option,
            kdf_memory_option, kdf_passes_option},
           recover},
          ceremony_verify_command()};
}

} // namespace spxsign
