// Checks that a name from outside cannot lead to another folder than the one that was meant.
#pragma once

#include <string_view>

namespace spxsign {

/// Whether this can be the name of a file in a folder: not empty, "." or "..", and with no slash or zero
/// byte.
bool is_plain_name(std::string_view name);

/// Whether this is a relative path that never goes up. It does not look at the disk, so links may still lead
/// out.
bool is_path_below(std::string_view path);

} // namespace spxsign
