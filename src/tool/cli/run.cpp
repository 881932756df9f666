#include "tool/cli/run.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/input.hpp"
#include "repo/text/plain_text.hpp"
#include "tool/cli/help.hpp"
#include "tool/cli/invocation.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr std::size_t operand_list_limit = 256 * mib;

/// One a line, or ended by zero bytes as `find -print0` writes them.
void add_listed_operands(const std::string& list, std::vector<std::string>& operands) {
  const Buffer bytes = read_file(list, operand_list_limit, "a list of operands");
  const bool is_text = as_text(bytes).find('\0') == std::string_view::npos || is_utf16(bytes);
  const std::string text(is_text ? concerning(list, [&] { return PlainText(bytes); }).view()
                                 : as_text(bytes));
  const char separator = text.find('\0') == std::string::npos ? '\n' : '\0';
  for (const std::string_view operand : split(text, {&separator, 1})) {
    operands.emplace_back(operand);
  }
}

void check_operand_count(const Command& command, const std::vector<std::string>& operands) {
  const std::vector<std::string_view> names = split(command.operands);
  if (operands.size() < names.size() && !names[operands.size()].starts_with('[')) {
    throw Error(Reason::usage, concat(trim(names[operands.size()], "."), " is missing"), "");
  }
  if (operands.size() > names.size() && command.operands.find("...") == std::string_view::npos) {
    throw Error(Reason::usage, concat("\"", operands[names.size()], "\" is one operand too many"), "");
  }
}

/// An error in `work` that has no hint of its own gets one that names the help.
template <class Work> auto offering_help(std::string_view typed, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.hint().empty() ? Error(error.reason(), error.cause(), help_pointer(typed)).about(error.file())
                               : error;
  }
}

} // namespace

void choose_form_of_errors(const std::vector<std::string>& words, Console& console) {
  console.configure(std::ranges::count(words, global::json.long_name()) > 0, false);
}

std::optional<Arguments> read_command_line(std::string_view typed, std::vector<Option> options,
                                           const std::function<std::string()>& help,
                                           std::vector<std::string> words, Console& console) {
  options.insert(options.end(), global::options.begin(), global::options.end());
  Arguments arguments = offering_help(typed, [&] { return parse_arguments(options, std::move(words)); });
  const auto given = [&](const Option& option) { return arguments.options.contains(option.long_name()); };
  console.configure(given(global::json), given(global::quiet));

  if (!arguments.unknown.empty()) {
    std::string_view word = arguments.unknown.front();
    word = take_until(word, '='); // The rest could be a passphrase.
    std::vector<std::string> choices;
    std::ranges::transform(options, std::back_inserter(choices),
                           [](const Option& option) { return std::string(option.long_name()); });
    throw Error(Reason::usage, concat("there is no option ", word), suggestion(word, choices, typed));
  }
  if (given(global::version) || given(global::help)) {
    console.print(given(global::version) ? concat(split(typed).front(), ' ', program_version(), '\n')
                                         : help());
    return std::nullopt;
  }
  return arguments;
}

void run_command(std::string_view typed, const Command& command, std::vector<std::string> words,
                 Console& console) {
  const auto help = [&] { return command_help(typed, command); };
  std::optional<Arguments> arguments =
      read_command_line(typed, command.options, help, std::move(words), console);
  if (!arguments) {
    return;
  }
  offering_help(typed, [&] {
    if (const auto list = arguments->options.find(global::files_from.long_name());
        list != arguments->options.end()) {
      add_listed_operands(list->second.front(), arguments->operands);
    }
    check_operand_count(command, arguments->operands);
    Invocation invocation(std::move(*arguments), console);
    command.run(invocation);
  });
}

} // namespace spxsign
