// The `params` commands, and the options that they share.
#pragma once

#include "tool/cli/command.hpp"
#include "tool/params/plot.hpp"

namespace spxsign {

inline constexpr Option signatures_option{"--signatures", "N",
                                          "Signatures for one key, such as 2^20 or 5000"};
inline constexpr Option svg_option{"--svg", "FILE", "Plot security against the number of signatures"};

/// log2 of a count that is given as 5000, 2^20 or 1e9.
std::optional<double> log2_count(const Invocation& invocation, const Option& option, unsigned most);

/// Does nothing without --svg.
void write_plot(const Invocation& invocation, std::string_view title, const std::vector<Curve>& curves);

Command params_show_command();
Command params_search_command();

} // namespace spxsign
