#include "tool/cli/dispatch.hpp"

#include "core/base/text.hpp"
#include "tool/cli/groups.hpp"
#include "tool/cli/help.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/cli/run.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// Removes and returns the first word that is neither a global option nor the value of one.
std::optional<std::string> take_command_word(std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    std::string word = words[i];
    if (!word.starts_with('-')) {
      words.erase(words.begin() + static_cast<std::ptrdiff_t>(i));
      return word;
    }
    i += std::ranges::count_if(global::options, [&](const Option& option) {
      return !option.value.empty() && option.is_called(word);
    });
  }
  return std::nullopt;
}

/// The name of a command or of a group such as "trust"; empty if the line has none.
std::string take_command_name(const std::vector<Command>& commands, std::vector<std::string>& words) {
  std::string name;
  while (const std::optional<std::string> word = take_command_word(words)) {
    if (name.empty() && (word == "help" || word == "version")) {
      words.insert(words.begin(), "--" + *word);
      continue;
    }
    const std::string longer = name.empty() ? *word : name + ' ' + *word;
    if (std::ranges::count(commands, longer, &Command::name) > 0) {
      return longer;
    }
    if (std::ranges::count(next_words(commands, name), *word) == 0) {
      throw Error(Reason::usage, concat("there is no command \"", longer, '"'),
                  command_suggestion(commands, name, *word));
    }
    name = longer;
  }
  return name;
}

void answer_for_group(const std::vector<Command>& commands, const std::string& group,
                      std::vector<std::string> words, Console& console) {
  const auto help = [&] { return group_help(commands, group); };
  if (read_command_line(as_typed(group), {}, help, std::move(words), console)) {
    throw usage_error("a command is missing; choose from " + join(next_words(commands, group), ", "),
                      help_pointer(as_typed(group)));
  }
}

} // namespace

void dispatch(const std::vector<Command>& commands, std::vector<std::string> words, Console& console) {
  choose_form_of_errors(words, console);
  const std::string name = take_command_name(commands, words);
  const auto command = std::ranges::find(commands, name, &Command::name);
  if (command == commands.end()) {
    answer_for_group(commands, name, std::move(words), console);
  } else {
    run_command(as_typed(name), *command, std::move(words), console);
  }
}

} // namespace spxsign
