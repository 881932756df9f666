// The keyring commands that gather the roots' signatures.
#include "core/base/text.hpp"
#include "core/format/keyring/catching_up.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "repo/debian/examine.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/place.hpp"
#include "repo/signing/overwrite.hpp"
#include "tool/cli/progress.hpp"
#include "tool/cli/terminal.hpp"
#include "tool/commands.hpp"
#include "tool/key/unlock.hpp"
#include "tool/keyring/files.hpp"
#include "tool/keyring/status.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr Option keyring_part{"-o,--output", "PART", "Write the signature to PART, for 'keyring merge'"};

Json version_details(const KeyringVersion& version) {
  return Json().set("serial", version.serial).set("fingerprint", to_hex(version.fingerprint()));
}

void warn_of_missing_spares(Console& console, const KeyringFile& file) {
  for (const std::string& warning : missing_spares(file)) {
    console.warn(warning);
  }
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
  const std::vector<Json> approvals = tell_approvals(draft, console);
  console.succeed(files.path(), "",
                  version_details(version)
                      .set("changed", true)
                      .set("origin", to_hex(draft.origin()))
                      .set("published", published)
                      .set("approvals", approvals));
  if (published && draft.changes_roots()) {
    warn_of_missing_spares(console, draft.finished().value());
  }
}

/// Returns false if the block is no spare signature of the published keyring.
bool keep_spare_and_report(Console& console, KeyringFiles& files, const Block& signature) {
  if (!files.keep_spare(signature)) {
    return false;
  }
  const KeyringVersion& anchor = last_anchor(*files.published());
  console.succeed(files.path(),
                  concat(files.path(), ": version ", anchor.serial, " has a spare signature from root ",
                         short_hex(signature.statement.key), "; publish the keyring again"),
                  version_details(anchor).set("published", true).set("spare", true).set("changed", true));
  warn_of_missing_spares(console, *files.published());
  return true;
}

void require_unexpired(const KeyringFiles& files, const Draft& draft, Time now) {
  if (has_expired(draft.version().expires, now)) {
    throw Error(Reason::expired, "expired on " + format_time(draft.version().expires),
                "run 'spxsign keyring renew' first")
        .about(files.draft_path());
  }
}

/// What a root is asked to sign, and what its holder is told first.
struct Proposal {
  KeyringVersion version;
  std::vector<std::string> summary;
  std::vector<std::string> warnings;
};

/// For a root of earlier days that has not signed the last change of roots. A draft goes first, if the key
/// counts for that.
std::optional<Proposal> propose_spare(const KeyringFiles& files, const Fingerprint& key, Time now) {
  const KeyringVersion* const own = files.published() ? spare_authority(*files.published(), key) : nullptr;
  if (own == nullptr || (files.draft() && files.draft()->find_root(key) != nullptr)) {
    return std::nullopt;
  }
  const KeyringVersion& anchor = last_anchor(*files.published());
  Proposal spare{anchor,
                 {concat("Spare signature for ", version_heading(anchor), ", which is published already"),
                  "  Fingerprint: " + to_hex(anchor.fingerprint()),
                  concat("  Changes since version ", own->serial, ", in which this key was a root:")}};
  for (const std::string& change : compare_versions(own, anchor, now).changes) {
    spare.summary.push_back("  - " + change);
  }
  return spare;
}

Proposal propose_draft(const KeyringFiles& files, const KeySource& key, Time now) {
  const Draft draft = files.require_draft();
  concerning(key.name(), [&] { static_cast<void>(draft.require_root(key.public_key().fingerprint())); });
  require_unexpired(files, draft, now);
  concerning(files.draft_path(), [&] { draft.require_room(); });
  const KeyringChanges found = compare_versions(draft.base(), draft.version(), now);
  return {draft.version(), draft_summary(draft, found), found.warnings};
}

Block approve(Invocation& invocation, const KeySource& key, const Proposal& proposal) {
  Console& console = invocation.console();
  for (const std::string& line : proposal.summary) {
    !invocation.has(global::yes) ? console.show(line) : console.note(line);
  }
  for (const std::string& warning : proposal.warnings) {
    console.warn(warning);
  }
  if (Terminal::find()) {
    invocation.confirm(concat("Sign this as root ", key.public_key().describe(), '?'));
  }
  return key.signer({.redundancy = Redundancy::independent})
      ->sign_document(Kind::keyring, proposal.version.text(), invocation.created(),
                      Progress(console, "Signing").watching(invocation.engine()));
}

void run_keyring_sign(Invocation& invocation) {
  Console& console = invocation.console();
  const std::optional<std::string> part = invocation.value(keyring_part);
  const KeyringFiles shown(invocation.operands()[0], KeyringFiles::Use::reading);
  shown.require_any();
  const KeySource key(invocation);
  const std::optional<Proposal> spare =
      propose_spare(shown, key.public_key().fingerprint(), invocation.now());
  const Proposal proposal = spare ? *spare : propose_draft(shown, key, invocation.now());
  if (part) {
    require_place_for(*part);
    require_other_file(*part, {shown.path(), shown.draft_path(), key.name()});
  }

  const Block signature = approve(invocation, key, proposal);
  if (part) {
    if (*part == standard_stream) {
      console.reserve_stdout();
    }
    write_file(*part, encode_signature(signature, Armor::yes));
    console.succeed(shown.path(), concat("Wrote ", *part, "; pass it to 'spxsign keyring merge'"),
                    version_details(proposal.version).set("part", part).set("changed", true));
    return;
  }
  // Read again, since another holder may have signed while this one was reading and typing.
  KeyringFiles files(shown.path(), KeyringFiles::Use::writing);
  if (keep_spare_and_report(console, files, signature)) {
    return;
  }
  if (files.published() &&
      files.published()->versions.back().version.fingerprint() == proposal.version.fingerprint()) {
    console.succeed(files.path(), files.path() + ": other roots have completed this version meanwhile",
                    Json().set("published", true).set("changed", false));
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
  KeyringFiles files(invocation.operands()[0], KeyringFiles::Use::writing);
  files.require_any();
  std::optional<Draft> merged;
  for (const std::string& path : std::span(invocation.operands()).subspan(1)) {
    const std::optional<Error> failure = attempt([&] {
      const std::vector<Block> part = read_part(path);
      const auto is_kept = [&](const Block& block) { return keep_spare_and_report(console, files, block); };
      if (std::ranges::count_if(part, is_kept) > 0) {
        return;
      }
      if (is_late_part(files, part)) {
        console.succeed(path, path + ": not needed, as that version is complete already",
                        Json().set("changed", false));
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
    if (files.published()) {
      merged->carry(*files.published());
    }
    save_and_report(console, files, *merged);
  }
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
