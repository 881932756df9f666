#include "tool/cli/groups.hpp"

#include "core/base/text.hpp"
#include "tool/cli/help.hpp"

#include <algorithm>
#include <map>

namespace spxsign {
namespace {

/// All that a newcomer needs.
constexpr std::array<std::string_view, 3> main_commands{"keygen", "sign", "verify"};

std::string_view group_summary(std::string_view group) {
  static const std::map<std::string_view, std::string_view> summaries{
      {"key", "Import, export, protect or revoke a key"},
      {"trust", "Choose whose signatures count on this machine"},
      {"keyring", "Let root keys vouch for the keys in daily use"},
      {"repo", "Sign and verify apt repositories"},
      {"apt", "Make apt refuse what was not signed"},
      {"ceremony", "Keep a key as shares on paper"},
      {"request", "Sign with a key on an offline machine"},
      {"log", "Keep and check a public record of what is signed"},
      {"params", "Compare the algorithms"},
      {"raw", "Use the bare schemes, as other implementations do"},
  };
  return summaries.at(group);
}

/// What is left of a listed command's name inside `group`.
std::optional<std::string_view> within(const Command& command, std::string_view group) {
  if (command.summary.empty() || (!group.empty() && !command.name.starts_with(concat(group, ' ')))) {
    return std::nullopt;
  }
  return trim(command.name.substr(group.size()));
}

/// The row of a command, or of a group of them.
std::string row_for(const std::vector<Command>& commands, std::string_view group, const std::string& word) {
  const std::string name = group.empty() ? word : concat(group, ' ', word);
  const auto command = std::ranges::find(commands, name, &Command::name);
  return command == commands.end() ? help_row(word + " ...", group_summary(name))
                                   : help_row(word, command->summary);
}

} // namespace

std::string as_typed(std::string_view name) { return name.empty() ? "spxsign" : concat("spxsign ", name); }

std::vector<std::string> next_words(const std::vector<Command>& commands, std::string_view group) {
  std::vector<std::string> words;
  for (const Command& command : commands) {
    if (std::optional<std::string_view> rest = within(command, group)) {
      if (const std::string_view word = take_until(*rest, ' '); std::ranges::count(words, word) == 0) {
        words.emplace_back(word);
      }
    }
  }
  return words;
}

std::string group_help(const std::vector<Command>& commands, std::string_view group) {
  std::string first_rows;
  std::string further_rows;
  for (const std::string& word : next_words(commands, group)) {
    const bool is_first = !group.empty() || std::ranges::count(main_commands, word) > 0;
    (is_first ? first_rows : further_rows) += row_for(commands, group, word);
  }
  const std::string_view summary =
      group.empty() ? "Sign and verify packages and apt repositories with hash-based signatures"
                    : group_summary(group);
  const bool concerns_keys = group.empty() || group == "key" || group == "keyring" || group == "repo";
  return concat(
      "Usage: ", as_typed(group), " COMMAND [OPTION]... [OPERAND]...\n\n", summary, ".\n\nCommands:\n",
      first_rows, further_rows.empty() ? "" : "\nFurther commands, and groups of them:\n", further_rows,
      option_rows("Options of every command", global::options),
      "\nExit status: 0 done, 1 wrong signature or contents, 2 usage, 3 not trusted, 4 could not do it.\n",
      concerns_keys ? "If a key is stolen: follow /usr/share/doc/spxsign/theft.md.\n" : "", "More: '",
      as_typed(group), " COMMAND --help' and 'man spxsign'.\n");
}

std::string command_suggestion(const std::vector<Command>& commands, std::string_view group,
                               std::string_view word) {
  std::vector<std::string> namesakes;
  for (const Command& command : commands) {
    if (!command.summary.empty() && split(command.name).back() == word) {
      namesakes.push_back(concat('\'', as_typed(command.name), '\''));
    }
  }
  return namesakes.empty() ? suggestion(word, next_words(commands, group), as_typed(group))
                           : concat("did you mean ", join(namesakes, " or "), '?');
}

} // namespace spxsign
