#include "core/base/file_name.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {

bool is_plain_name(std::string_view name) {
  return !name.empty() && name != "." && name != ".." &&
         name.find_first_of(std::string_view("/\0", 2)) == std::string_view::npos;
}

bool is_path_below(std::string_view path) {
  return !path.empty() && !path.starts_with('/') &&
         std::ranges::all_of(split(path, "/"),
                             [](std::string_view step) { return step == "." || is_plain_name(step); });
}

} // namespace spxsign
