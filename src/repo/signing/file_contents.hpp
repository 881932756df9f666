// Shows a signer the files that it is asked to sign, and no others but those that they list.
#pragma once

#include "core/format/statement/contents.hpp"

#include <string>

namespace spxsign {

/// `path_of` gives a file's path by its number. `unwritten` is the text of the only file, if that is a list
/// which is not on disk yet; it must outlive the result.
Contents file_contents(std::function<std::string(std::size_t)> path_of,
                       std::optional<std::string_view> unwritten = std::nullopt);

} // namespace spxsign
