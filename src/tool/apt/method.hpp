// Acting as apt's method for the spx+ schemes. apt starts a method under the name of the scheme.
#pragma once

#include <string_view>

namespace spxsign {

bool is_apt_method(std::string_view program_name);

/// Serves apt on standard input and output until it hangs up.
void run_apt_method(std::string_view scheme);

} // namespace spxsign
