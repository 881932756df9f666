#include "tool/ceremony/check.hpp"

#include "core/base/text.hpp"
#include "core/format/share/transcript.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "repo/signing/ceremony/surroundings.hpp"
#include "repo/text/tidy.hpp"
#include "tool/key/passphrase.hpp"
#include "tool/key/shares.hpp"
#include "tool/key/unlock.hpp"

namespace spxsign {
namespace {

constexpr Option checked_key_option{"-p,--public", "PUB", "The public key"};

void report_share(Console& console, std::string_view file, const Share& share) {
  console.succeed(
      file,
      concat(file, file.empty() ? "" : ": ", "share ", share.number(), " of set ", share.identifier(),
             " is intact; any ", share.threshold(), " give the key"),
      Json().set("share", share.number()).set("set", share.identifier()).set("threshold", share.threshold()));
}

/// A single share cannot give the key, so its identifier is all that ties it to that key.
void require_plausible(const Recovery& recovery, const PublicKey& key) {
  if (!recovery.is_plausible(recovery.quorum().shares().front())) {
    throw Error(Reason::shares, concat("the share is intact, but was not made for key ", key.describe()),
                "compare the fingerprint on its sheet with the key's");
  }
}

void check_shares(Invocation& invocation) {
  Console& console = invocation.console();
  const PublicKey key = read_public_key(invocation.required(checked_key_option));
  const std::vector<std::string> paths = invocation.values(share_option);
  forbid_tracing();
  Recovery recovery(key);
  const std::vector<Share>& shares = recovery.quorum().shares();

  std::vector<std::string> sources;
  for (const std::string& path : paths) {
    if (const std::optional<Error> problem = attempt([&] { recovery.add_file(path); })) {
      console.fail(*problem, path);
    } else {
      sources.push_back(path);
    }
  }
  const bool all_read = sources.size() == paths.size();
  while (all_read && paths.size() != 1 && !recovery.quorum().complete() &&
         add_typed_share(invocation, recovery)) {
    sources.emplace_back();
  }
  if (paths.empty() && shares.empty()) {
    throw usage_error("no share was given", "give --share FILE, or type the share on a terminal");
  }
  if (shares.size() == 1) {
    concerning(sources.front(), [&] { require_plausible(recovery, key); });
  }
  for (std::size_t i = 0; i < shares.size(); ++i) {
    report_share(console, sources[i], shares[i]);
  }
  if (recovery.quorum().complete() || (all_read && shares.size() > 1)) {
    const std::string path = invocation.required(checked_key_option);
    console.succeed(path,
                    concat(path, ": these ", shares.size(), " shares give key ",
                           recover_key(invocation, recovery).public_key.describe()),
                    Json().set("fingerprint", to_hex(key.fingerprint())).set("shares", shares.size()));
  }
}

void print_transcript(Console& console, const Transcript& transcript) {
  console.field("Ceremony", concat(transcript.ceremony, transcript.key.rehearsal ? ", as a rehearsal" : ""));
  console.field("Program",
                concat(transcript.program,
                       transcript.program_digest ? ", SHA-256 " + to_hex(*transcript.program_digest) : ""));
  console.field("Shares",
                concat(transcript.threshold, " of ", transcript.holders.size(), ", set ", transcript.set));
  for (std::size_t i = 0; i < transcript.holders.size(); ++i) {
    console.field(concat("Holder ", i + 1), transcript.holders[i]);
  }
  for (const Transcript::Step& step : transcript.steps) {
    console.field("Step", concat(format_time(step.time), ' ', step.text));
  }
}

/// Compares the files that the transcript lists. Most have left with their holders, so a missing one is no
/// error.
void check_outputs(Console& console, const std::string& folder, const Transcript& transcript) {
  for (const Transcript::Output& output : transcript.outputs) {
    const std::string path = join_path(folder, output.name);
    const std::optional<Error> problem = attempt([&] {
      if (!exists(path)) {
        return;
      }
      if (digest_of_file(path) != output.digest) {
        throw Error(Reason::altered, "is not the file that the ceremony wrote",
                    "get a fresh copy from a backup");
      }
      console.succeed(path, path + ": as the ceremony wrote it");
    });
    if (problem) {
      console.fail(*problem, path);
    }
  }
}

void verify_transcript(Invocation& invocation) {
  const PublicKey key = read_public_key(invocation.required(checked_key_option));
  const std::string& path = invocation.operands().front();
  const Transcript transcript = concerning(path, [&] {
    Transcript signed_one =
        Transcript::decode(read_document(InputFile(path), transcript_limit, transcript_format).view());
    if (signed_one.key.fingerprint() != key.fingerprint()) {
      throw Error(Reason::unknown,
                  concat("is the transcript of key ", signed_one.key.describe(), ", not of ", key.describe()),
                  "give the public key of that ceremony with -p");
    }
    return signed_one;
  });
  Console& console = invocation.console();
  console.succeed(path, concat(path, ": signed by key ", key.describe()),
                  Json()
                      .set("fingerprint", to_hex(key.fingerprint()))
                      .set("rehearsal", transcript.key.rehearsal)
                      .set("threshold", transcript.threshold)
                      .set("set", transcript.set)
                      .set("holders", transcript.holders));
  print_transcript(console, transcript);
  check_outputs(console, directory_of(path), transcript);
}

} // namespace

Command ceremony_check_command() {
  return {"ceremony check",
          "",
          "Test one share alone, or that several give the key",
          {checked_key_option, share_option},
          check_shares};
}

Command ceremony_verify_command() {
  return {"ceremony verify",
          "TRANSCRIPT",
          "Check a ceremony's transcript, and its files that lie beside it",
          {checked_key_option},
          verify_transcript};
}

} // namespace spxsign
