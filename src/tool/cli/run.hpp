// Runs one command on the words that follow its name.
#pragma once

#include "tool/cli/console.hpp"
#include "tool/cli/parse.hpp"

#include <functional>

namespace spxsign {

/// Looks for --json, so that a command line that cannot be parsed is reported in the form that was asked for.
void choose_form_of_errors(const std::vector<std::string>& words, Console& console);

/// Parses `words` by these options and the global ones. Gives nothing if it has answered --help or --version.
/// `typed` is what people type to get here: "spxsign trust add", "spxsignv".
std::optional<Arguments> read_command_line(std::string_view typed, std::vector<Option> options,
                                           const std::function<std::string()>& help,
                                           std::vector<std::string> words, Console& console);

void run_command(std::string_view typed, const Command& command, std::vector<std::string> words,
                 Console& console);

} // namespace spxsign
