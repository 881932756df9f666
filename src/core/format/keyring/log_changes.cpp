#include "core/format/keyring/log_changes.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {

void compare_log_policies(const std::optional<LogPolicy>& before, const std::optional<LogPolicy>& after,
                          KeyringChanges& found) {
  const std::vector<std::string> old_lines = before.value_or(LogPolicy()).lines;
  if (old_lines == after.value_or(LogPolicy()).lines) {
    return;
  }
  if (!after) {
    found.changes.emplace_back("Removes the log policy");
    found.warnings.emplace_back(
        "signatures will count without a log's proof, so a stolen key can be used in secret");
    return;
  }
  found.changes.emplace_back(before
                                 ? "Changes the log policy"
                                 : "Sets a log policy: a signature counts only with a proof that meets it");
  // The lines that stay are shown too, since a group means nothing without its members.
  for (const std::string& line : after->lines) {
    found.changes.push_back(
        concat(std::ranges::count(old_lines, line) > 0 ? "Keeps" : "Adds", " the policy line: ", line));
  }
  for (const std::string& line : old_lines) {
    if (std::ranges::count(after->lines, line) == 0) {
      found.changes.push_back("Removes the policy line: " + line);
    }
  }
  found.warnings.emplace_back(before
                                  ? "a signature whose proof does not meet the new log policy will stop "
                                    "verifying; 'spxsign log add' gives it a new one"
                                  : "every signature without a log's proof will stop verifying; give earlier "
                                    "ones theirs with 'spxsign log add', and sign with --log from now on");
  if (!after->quorum) {
    found.warnings.emplace_back(
        "the log policy needs no witness, so whoever has the log's key can show each client another log");
  }
}

} // namespace spxsign
