#include "tool/cli/help.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <numeric>

namespace spxsign {
namespace {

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

std::string command_help(std::string_view typed, const Command& command) {
  return concat("Usage: ", typed, " [OPTION]...", command.operands.empty() ? "" : " ", command.operands,
                "\n\n", command.summary, ".\n", option_rows("Options", command.options),
                option_rows("Options of every command", global::options));
}

std::string help_pointer(std::string_view typed) { return concat("see '", typed, " --help'"); }

std::optional<std::string> nearest_choice(std::string_view word, const std::vector<std::string>& choices) {
  constexpr std::size_t slip = 2;
  const auto distance = [lowered = lower_case(word)](const std::string& choice) {
    const std::string known = lower_case(choice);
    return lowered.size() > slip + 1 && known.starts_with(lowered) ? 1 : edit_distance(lowered, known);
  };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  // At least half of the word has to be right.
  return nearest == choices.end() || word.size() <= slip ||
                 distance(*nearest) > std::min(slip, word.size() / 2)
             ? std::nullopt
             : std::optional(*nearest);
}

std::string suggestion(std::string_view word, const std::vector<std::string>& choices,
                       std::string_view typed) {
  const std::optional<std::string> nearest = nearest_choice(word, choices);
  return nearest ? concat("did you mean ", *nearest, '?') : help_pointer(typed);
}

} // namespace spxsign
