// spxsign's commands as a tree of words: "trust" is a group, and "trust add" a command in it.
#pragma once

#include "tool/cli/command.hpp"

#include <string>

namespace spxsign {

/// "spxsign trust" for "trust". The top of the tree is the group with the empty name.
std::string as_typed(std::string_view name);

/// The listed words that can follow `group`.
std::vector<std::string> next_words(const std::vector<Command>& commands, std::string_view group);

std::string group_help(const std::vector<Command>& commands, std::string_view group);

/// A hint for a word that is no command of `group`. It may be one of another group.
std::string command_suggestion(const std::vector<Command>& commands, std::string_view group,
                               std::string_view word);

} // namespace spxsign
