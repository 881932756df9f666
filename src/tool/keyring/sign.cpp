// The keyring commands that show a draft and gather its signatures.
#include "core/base/text.hpp"
#include "core/format/keyring/changes.hpp"
#include "repo/debian/examine.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/place.hpp"
#include "repo/signing/overwrite.hpp"
#include "tool/cli/progress.hpp"
#include "tool/cli/terminal.hpp"
#include "tool/commands.hpp"
#include "tool/key/unlock.hpp"
#include "tool/keyring/files.hpp"
#include "tool/trust/describe.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr Option keyring_part{"-o,--output", "PART", "Write the signature to PART, for 'keyring merge'"};

std::vector<std::string> draft_summary(const Draft& draft, const KeyringChanges& found) {
  const KeyringVersion& version = draft.version();
  std::vector<std::string> lines{concat("Draft of version ", version.serial, " of keyring ", version.name),
                                 "  Fingerprint: " + to_hex(version.fingerprint())};
  if (const KeyringVersion* const base = draft.base()) {
    lines.push_back(concat("  Follows:     ", to_hex(base->fingerprint()), " (version ", base->serial, ')'));
  }
  for (const std::string& change : found.changes) {
    lines.push_back("  - " + change);
  }
  if (found.changes.empty()) {
    lines.emplace_back("  - Nothing changes but the serial");
  }
  return lines;
}

/// Says who has signed and who still may, and gives the same as JSON.
std::vector<Json> tell_approvals(const Draft& draft, const std::function<void(const std::string&)>& say) {
  std::vector<Json> all;
  for (const auto& [authority, roots] : draft.approvals()) {
    say(concat("  Roots of version ", authority->serial, ": ", roots.size(), " of the ", authority->threshold,
               " needed have signed"));
    std::vector<std::string> signed_by;
    for (const PublicKey& root : authority->roots) {
      const bool has_signed = std::ranges::count(roots, &root) > 0;
      say(concat(has_signed ? "    signed   " : "    not yet  ", root.describe()));
      if (has_signed) {
        signed_by.push_back(to_hex(root.fingerprint()));
      }
    }
    all.push_back(Json()
                      .set("serial", authority->serial)
                      .set("threshold", authority->threshold)
                      .set("signed", signed_by));
  }
  return all;
}

void save_and_report(Console& console, const KeyringFiles& files, const Draft& draft) {
  const bool published = files.save(draft);
  const KeyringVersion& version = draft.version();
  const std::string fingerprint = to_hex(version.fingerprint());
  console.line(published
                   ? concat(files.path(), ": version ", version.serial, " is complete, with the fingerprint ",
                            fingerprint)
                   : concat(files.draft_path(), ": version ", version.serial, " needs more signatures"));
  if (published) {
    console.line("  Fingerprint to publish: " + to_hex(draft.origin()));
  }
  const std::vector<Json> approvals =
      tell_approvals(draft, [&](const std::string& line) { console.line(line); });
  console.succeed(files.path(), "",
                  Json()
                      .set("serial", version.serial)
                      .set("fingerprint", fingerprint)
                      .set("origin", to_hex(draft.origin()))
                      .set("published", published)
                      .set("approvals", approvals));
}

void require_unexpired(const KeyringFiles& files, const Draft& draft, Time now) {
  if (has_expired(draft.version().expires, now)) {
    throw Error(Reason::expired, "expired on " + format_time(draft.version().expires),
                "run 'spxsign keyring renew' first")
        .about(files.draft_path());
  }
}

void run_keyring_sign(Invocation& invocation) {
  Console& console = invocation.console();
  const std::optional<std::string> part = invocation.value(keyring_part);
  const KeyringFiles shown(invocation.operands()[0], KeyringFiles::Use::reading);
  const Draft draft = shown.require_draft();
  const KeySource key(invocation);
  const PublicKey& root = concerning(
      key.name(), [&]() -> const PublicKey& { return draft.require_root(key.public_key().fingerprint()); });
  require_unexpired(shown, draft, invocation.now());
  if (part) {
    require_place_for(*part);
    require_other_file(*part, {shown.path(), shown.draft_path(), key.name()});
  }

  const KeyringChanges found = compare_versions(draft.base(), draft.version(), invocation.now());
  const bool asks = !invocation.has(global::yes) && Terminal::find();
  for (const std::string& line : draft_summary(draft, found)) {
    !invocation.has(global::yes) ? console.show(line) : console.note(line);
  }
  for (const std::string& warning : found.warnings) {
    console.warn(warning);
  }
  if (asks) {
    invocation.confirm(concat("Sign this as root ", root.describe(), '?'));
  }
  const std::unique_ptr<Signer> signer = key.signer({.redundancy = Redundancy::independent});
  const Block signature = signer->sign_document(Kind::keyring, draft.version().text(), invocation.created(),
                                                Progress(console, "Signing").watching(invocation.engine()));
  if (part) {
    if (*part == standard_stream) {
      console.reserve_stdout();
    }
    write_file(*part, encode_signature(signature, Armor::yes), named_output);
    console.succeed(shown.path(), concat("Wrote ", *part, "; pass it to 'spxsign keyring merge'"),
                    Json()
                        .set("serial", draft.version().serial)
                        .set("fingerprint", to_hex(draft.version().fingerprint()))
                        .set("part", part));
    return;
  }
  // Read again, since another holder may have signed while this one was reading and typing.
  const KeyringFiles files(shown.path(), KeyringFiles::Use::writing);
  const bool overtaken = files.published() && files.published()->versions.back().version.fingerprint() ==
                                                  draft.version().fingerprint();
  if (overtaken) {
    console.succeed(files.path(), files.path() + ": other roots have completed this version meanwhile",
                    Json().set("published", true));
    return;
  }
  Draft current = files.require_draft();
  concerning(files.draft_path(), [&] { current.add_signature(signature); });
  save_and_report(console, files, current);
}

std::vector<Block> read_part(const std::string& path) {
  if (path != standard_stream) {
    static_cast<void>(real_path(path)); // A part that is not there is unreadable, not unsigned.
  }
  Signatures part = read_signatures(path);
  return part.problems.empty() ? std::move(part.blocks) : throw part.problems.front().about(path);
}

/// A holder whose part comes after the threshold was met has done nothing wrong.
bool is_late_part(const KeyringFiles& files, const std::vector<Block>& part) {
  return files.published() && std::ranges::all_of(part, [&](const Block& block) {
           return block.statement.kind == Kind::keyring &&
                  block.statement.digests.sha256.bytes ==
                      files.published()->versions.back().version.fingerprint().bytes;
         });
}

void run_keyring_merge(Invocation& invocation) {
  Console& console = invocation.console();
  const KeyringFiles files(invocation.operands()[0], KeyringFiles::Use::writing);
  files.require_any();
  std::optional<Draft> merged;
  for (const std::string& path : std::span(invocation.operands()).subspan(1)) {
    const std::optional<Error> failure = attempt([&] {
      const std::vector<Block> part = read_part(path);
      if (is_late_part(files, part)) {
        console.succeed(path, path + ": not needed, as that version is complete already");
        return;
      }
      Draft draft = merged ? *merged : files.require_draft();
      for (const Block& signature : part) {
        draft.add_signature(signature);
      }
      merged = std::move(draft);
    });
    if (failure) {
      console.fail(*failure, path);
    }
  }
  if (merged) {
    require_unexpired(files, *merged, invocation.now());
    save_and_report(console, files, *merged);
  }
}

void run_keyring_status(Invocation& invocation) {
  Console& console = invocation.console();
  const KeyringFiles files(invocation.operands()[0], KeyringFiles::Use::reading);
  files.require_any();
  std::optional<Json> published;
  std::optional<Json> drafted;
  if (files.published()) {
    const KeyringVersion& version = files.published()->versions.back().version;
    console.line(files.path());
    show_keyring(console, version);
    const std::string origin = to_hex(files.published()->versions.front().version.fingerprint());
    console.field("To publish", origin);
    std::vector<std::string> self_revoked;
    for (const Fingerprint& key : files.published()->self_revoked()) {
      console.field("Self-revoked", self_revoked.emplace_back(to_hex(key)));
    }
    published = keyring_json(version).set("seconds_left", version.expires - invocation.now());
    published->set("origin", origin).set("self_revoked", self_revoked);
  }
  const KeyringVersion& latest =
      files.draft() ? files.draft()->version() : files.published()->versions.back().version;
  const KeyringChanges found =
      compare_versions(files.draft() ? files.draft()->base() : &latest, latest, invocation.now());
  if (files.draft()) {
    for (const std::string& line : draft_summary(*files.draft(), found)) {
      console.line(line);
    }
    const std::vector<Json> approvals =
        tell_approvals(*files.draft(), [&](const std::string& line) { console.line(line); });
    drafted = keyring_json(latest).set("changes", found.changes).set("approvals", approvals);
  }
  for (const std::string& warning : found.warnings) {
    console.warn(warning);
  }
  console.succeed(files.path(), "",
                  Json().set("published", published).set("draft", drafted).set("warnings", found.warnings));
}

} // namespace

std::vector<Command> keyring_sign_commands() {
  return {
      {"keyring sign", "FILE", "Show what the draft changes, and sign it as a root",
       key_options({keyring_part}), run_keyring_sign},
      {"keyring merge", "FILE PART...", "Add signatures that roots made elsewhere", {}, run_keyring_merge},
      {"keyring status", "FILE", "Show the keyring, its draft, and who has signed", {}, run_keyring_status},
  };
}

} // namespace spxsign
