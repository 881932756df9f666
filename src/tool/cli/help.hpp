// Help texts and suggestions, made from the tables of commands.
#pragma once

#include "tool/cli/command.hpp"

#include <string>

namespace spxsign {

std::string_view program_version();

/// The listed words that can follow `group`, which is empty at the top.
std::vector<std::string> next_words(const std::vector<Command>& commands, std::string_view group);

std::string group_help(const std::vector<Command>& commands, std::string_view group);
std::string command_help(const Command& command);

/// A hint that names the help of a command or group.
std::string help_pointer(std::string_view name);

/// The choice that a mistyped word was probably meant to be.
std::optional<std::string> nearest_choice(std::string_view word, const std::vector<std::string>& choices);

/// A hint that offers the choice nearest to a mistyped word, or else the help of `name`.
std::string suggestion(std::string_view word, const std::vector<std::string>& choices, std::string_view name);

/// The same for a word that is no command of `group`. It may be one of another group.
std::string command_suggestion(const std::vector<Command>& commands, std::string_view group,
                               std::string_view word);

} // namespace spxsign
