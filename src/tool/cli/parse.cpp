// The only file that includes CLI11.
#include "tool/cli/parse.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <algorithm>

#include <CLI/CLI.hpp>

namespace spxsign {
namespace {

/// Refuses a missing or needless value, which CLI11 would report in words of its own. An unset variable
/// leaves "--option=", which becomes two words: CLI11 would take the next operand for its value.
void settle_values(const std::vector<Option>& options, std::vector<std::string>& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string name = word->substr(0, word->starts_with("--") ? word->find('=') : word->size());
    const auto option =
        std::ranges::find_if(options, [&](const Option& known) { return known.is_called(name); });
    if (option == options.end()) {
      continue;
    }
    if (option->value.empty()) {
      if (*word != name) {
        throw Error(Reason::usage, name + " takes no value", "");
      }
    } else if (*word == name + '=') {
      *word = name;
      word = words.emplace(word + 1);
    } else if (*word == name) {
      ++word;
      if (word == words.end()) {
        throw Error(Reason::usage, concat(name, " needs a value: ", name, ' ', option->value), "");
      }
    }
  }
}

} // namespace

Arguments parse_arguments(const std::vector<Option>& options, std::vector<std::string> words) {
  // Operands are taken as leftovers, because CLI11 would read a positional such as "[a,b]" as a list.
  const auto mark = std::ranges::find(words, "--");
  const std::vector<std::string> literal(mark == words.end() ? mark : mark + 1, words.end());
  words.erase(mark, words.end());
  settle_values(options, words);
  std::ranges::reverse(words);

  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  std::vector<const CLI::Option*> parsed;
  for (const Option& option : options) {
    const std::string names(option.names);
    parsed.push_back(option.value.empty() ? parser.add_flag(names)
                                          : parser.add_option(names)->expected(1)->take_all());
  }
  try {
    parser.parse(words);
  } catch (const CLI::ParseError& error) {
    throw Error(Reason::usage, error.what(), "");
  }

  Arguments arguments;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const Option& option = options[i];
    const std::vector<std::string>& values = parsed[i]->results();
    if (values.size() > 1 && !option.repeatable && !option.value.empty()) {
      throw Error(Reason::usage, std::string(option.long_name()) + " is given more than once", "");
    }
    if (!values.empty()) {
      arguments.options[option.long_name()] = option.value.empty() ? std::vector<std::string>(1) : values;
    }
  }
  // One spelling, so that every command keeps its results apart from the data there.
  if (const auto output = arguments.options.find("--output"); output != arguments.options.end()) {
    std::ranges::replace(output->second, std::string("/dev/stdout"), "-");
  }
  for (std::string& word : parser.remaining()) {
    (word.size() > 1 && word[0] == '-' ? arguments.unknown : arguments.operands).push_back(std::move(word));
  }
  arguments.operands.insert(arguments.operands.end(), literal.begin(), literal.end());
  return arguments;
}

} // namespace spxsign
