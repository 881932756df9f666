#include "tool/keyring/status.hpp"

#include "core/base/quote.hpp"
#include "core/base/text.hpp"
#include "core/format/keyring/catching_up.hpp"
#include "tool/keyring/files.hpp"
#include "tool/trust/describe.hpp"

#include <algorithm>

namespace spxsign {

std::string version_heading(const KeyringVersion& version) {
  return concat("version ", version.serial, " of keyring ", in_quotes_if_unclear(version.name, ":;"));
}

std::vector<std::string> draft_summary(const Draft& draft, const KeyringChanges& found) {
  const KeyringVersion& version = draft.version();
  std::vector<std::string> lines{"Draft of " + version_heading(version),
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

std::vector<Json> tell_approvals(const Draft& draft, Console& console) {
  std::vector<Json> all;
  for (const auto& [authority, roots] : draft.approvals()) {
    console.line(concat("  Roots of version ", authority->serial, ": ", roots.size(), " of the ",
                        authority->threshold, " needed have signed"));
    std::vector<std::string> signed_by;
    for (const PublicKey& root : authority->roots) {
      const bool has_signed = std::ranges::count(roots, &root) > 0;
      console.line(concat(has_signed ? "    signed   " : "    not yet  ", root.describe()));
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
  KeyringChanges found =
      compare_versions(files.draft() ? files.draft()->base() : &latest, latest, invocation.now());
  if (files.draft()) {
    for (const std::string& line : draft_summary(*files.draft(), found)) {
      console.line(line);
    }
    const std::vector<Json> approvals = tell_approvals(*files.draft(), console);
    drafted = keyring_json(latest).set("changes", found.changes).set("approvals", approvals);
  }
  if (files.published()) {
    std::ranges::move(missing_spares(*files.published()), std::back_inserter(found.warnings));
  }
  for (const std::string& warning : found.warnings) {
    console.warn(warning);
  }
  console.succeed(files.path(), "",
                  Json().set("published", published).set("draft", drafted).set("warnings", found.warnings));
}

} // namespace spxsign
