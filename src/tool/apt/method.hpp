// What the program is when it is started under another name: apt's method for that scheme, or dpkg's check.
#pragma once

#include "tool/cli/console.hpp"

namespace spxsign {

bool is_apt_method(std::string_view program_name);

/// Serves apt on standard input and output until it hangs up.
void run_apt_method(std::string_view scheme);

bool is_dpkg_verifier(std::string_view program_name);
void run_dpkg_verifier(const std::vector<std::string>& words, Console& console);

} // namespace spxsign
