#include "tool/cli/help.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace spxsign {
namespace {

std::string help_row(std::string left, std::string_view right) {
  constexpr std::size_t column = 28;
  left.resize(std::max(column, left.size() + 2), ' ');
  return concat("  ", left, right, '\n');
}

std::string option_rows(std::string_view title, std::span<const Option> options) {
  std::string text = options.empty() ? "" : concat('\n', title, ":\n");
  for (const Option& option : options) {
    const std::string lead = option.short_name().empty() ? "    " : concat(option.short_name(), ", ");
    text += help_row(concat(lead, option.long_name(), ' ', option.value),
                     concat(option.help, option.repeatable ? " (repeatable)" : ""));
  }
  return text;
}

std::string spoken_name(std::string_view name) { return name.empty() ? "spxsign" : concat("spxsign ", name); }

/// What is left of a listed command's name inside `group`.
std::optional<std::string_view> within(const Command& command, std::string_view group) {
  if (command.summary.empty() || (!group.empty() && !command.name.starts_with(concat(group, ' ')))) {
    return std::nullopt;
  }
  return trim(command.name.substr(group.size()));
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

} // namespace

std::string_view program_version() { return SPXSIGN_VERSION; }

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
  std::string text = concat("Usage: ", spoken_name(group), " COMMAND [OPTION]... [OPERAND]...\n");
  if (group.empty()) {
    text += "\nSign and verify packages and apt repositories with hash-based signatures.\n";
  }
  text += "\nCommands:\n";
  for (const Command& command : commands) {
    if (const std::optional<std::string_view> rest = within(command, group)) {
      text += help_row(std::string(*rest), command.summary);
    }
  }
  return concat(
      text, option_rows("Options of every command", global::options),
      "\nExit status: 0 done, 1 wrong signature or contents, 2 usage, 3 not trusted, 4 could not do it.\n",
      "More: '", spoken_name(group), " COMMAND --help' and 'man spxsign'.\n");
}

std::string command_help(const Command& command) {
  return concat("Usage: ", spoken_name(command.name), " [OPTION]...", command.operands.empty() ? "" : " ",
                command.operands, "\n\n", command.summary, ".\n", option_rows("Options", command.options),
                option_rows("Options of every command", global::options));
}

std::string help_pointer(std::string_view name) { return concat("see '", spoken_name(name), " --help'"); }

std::optional<std::string> nearest_choice(std::string_view word, const std::vector<std::string>& choices) {
  constexpr std::size_t slip = 2;
  const auto distance = [typed = lower_case(word)](const std::string& choice) {
    const std::string known = lower_case(choice);
    return typed.size() > slip + 1 && known.starts_with(typed) ? 1 : edit_distance(typed, known);
  };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  // At least half of the word has to be right.
  return nearest == choices.end() || word.size() <= slip ||
                 distance(*nearest) > std::min(slip, word.size() / 2)
             ? std::nullopt
             : std::optional(*nearest);
}

std::string suggestion(std::string_view word, const std::vector<std::string>& choices,
                       std::string_view name) {
  const std::optional<std::string> nearest = nearest_choice(word, choices);
  return nearest ? concat("did you mean ", *nearest, '?') : help_pointer(name);
}

std::string command_suggestion(const std::vector<Command>& commands, std::string_view group,
                               std::string_view word) {
  std::vector<std::string> namesakes;
  for (const Command& command : commands) {
    if (!command.summary.empty() && split(command.name).back() == word) {
      namesakes.push_back(concat('\'', spoken_name(command.name), '\''));
    }
  }
  return namesakes.empty() ? suggestion(word, next_words(commands, group), group)
                           : concat("did you mean ", join(namesakes, " or "), '?');
}

} // namespace spxsign
