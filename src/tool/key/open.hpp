// Opening a key or keyring that the user named.
#pragma once

#include "repo/os/file/input.hpp"

namespace spxsign {

inline constexpr std::string_view draft_suffix = ".draft";

/// If `path` is missing, the error points to `path` + `suffix` or to a keyring's draft, where one exists.
InputFile open_key_file(const std::string& path, std::string_view suffix);

} // namespace spxsign
