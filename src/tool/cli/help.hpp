// The help of one command, and suggestions for a mistyped word.
#pragma once

#include "tool/cli/command.hpp"

#include <span>
#include <string>

namespace spxsign {

std::string_view program_version();

/// One line of a table in a help text.
std::string help_row(std::string left, std::string_view right);
std::string option_rows(std::string_view title, std::span<const Option> options);

// Here `typed` is what people type to get to the command: "spxsign trust add", "spxsignv".
std::string command_help(std::string_view typed, const Command& command);
/// A hint that names that help.
std::string help_pointer(std::string_view typed);

/// The choice that a mistyped word was probably meant to be.
std::optional<std::string> nearest_choice(std::string_view word, const std::vector<std::string>& choices);

/// A hint that offers that choice, or else the help.
std::string suggestion(std::string_view word, const std::vector<std::string>& choices,
                       std::string_view typed);

} // namespace spxsign
