#include "tool/cli/dispatch.hpp"

#include "core/base/text.hpp"
#include "core/format/document/plain_text.hpp"
#include "repo/os/file/input.hpp"
#include "tool/cli/help.hpp"
#include "tool/cli/invocation.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr std::size_t operand_list_limit = 256 * mib;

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

/// One a line, or ended by zero bytes as `find -print0` writes them.
void add_listed_operands(const std::string& list, std::vector<std::string>& operands) {
  const Buffer bytes = read_file(list, operand_list_limit, "a list of operands");
  // Without its byte-order mark, UTF-16 could not be told from short names that end in zero bytes.
  const bool is_text = as_text(bytes).find('\0') == std::string_view::npos ||
                       is_utf16(ByteView(bytes).first(std::min<std::size_t>(2, bytes.size())));
  const std::string text(is_text ? PlainText(bytes).view() : as_text(bytes));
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

void run_named(const std::vector<Command>& commands, const std::string& name, std::vector<std::string> words,
               Console& console) {
  const auto found = std::ranges::find(commands, name, &Command::name);
  const Command* const command = found == commands.end() ? nullptr : &*found;
  std::vector<Option> options = command != nullptr ? command->options : std::vector<Option>();
  options.insert(options.end(), global::options.begin(), global::options.end());
  Arguments arguments = parse_arguments(options, std::move(words));
  const auto given = [&](const Option& option) { return arguments.options.contains(option.long_name()); };
  console.configure(given(global::json), given(global::quiet));

  if (!arguments.unknown.empty()) {
    std::string_view word = arguments.unknown.front();
    word = take_until(word, '='); // The rest could be a passphrase.
    std::vector<std::string> choices;
    std::ranges::transform(options, std::back_inserter(choices),
                           [](const Option& option) { return std::string(option.long_name()); });
    throw Error(Reason::usage, concat("there is no option ", word), suggestion(word, choices, name));
  }
  if (given(global::version)) {
    console.print(concat("spxsign ", program_version(), '\n'));
  } else if (given(global::help)) {
    console.print(command != nullptr ? command_help(*command) : group_help(commands, name));
  } else if (command == nullptr) {
    throw Error(Reason::usage, "a command is missing; choose from " + join(next_words(commands, name), ", "),
                "");
  } else {
    if (given(global::files_from)) {
      add_listed_operands(arguments.options.at(global::files_from.long_name()).front(), arguments.operands);
    }
    check_operand_count(*command, arguments.operands);
    Invocation invocation(std::move(arguments), console);
    command->run(invocation);
  }
}

} // namespace

void dispatch(const std::vector<Command>& commands, std::vector<std::string> words, Console& console) {
  // So that a mistake in the command line is reported in the form that was asked for.
  console.configure(std::ranges::count(words, global::json.long_name()) > 0, false);
  const std::string name = take_command_name(commands, words);
  try {
    run_named(commands, name, std::move(words), console);
  } catch (const Error& error) {
    throw error.hint().empty() ? Error(error.reason(), error.cause(), help_pointer(name)).about(error.file())
                               : error;
  }
}

} // namespace spxsign
