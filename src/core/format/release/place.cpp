#include "core/format/release/place.hpp"

#include "core/base/percent.hpp"
#include "core/base/text.hpp"

namespace spxsign {
namespace {

constexpr std::string_view origin_extension = "X-Origin";
/// Paths between spaces, each with its own spaces and percent signs encoded.
constexpr std::string_view paths_extension = "X-Paths";
constexpr std::string_view flat_spelling = ".";

std::string spell_paths(std::vector<std::string> paths) {
  for (std::string& path : paths) {
    path = path.empty() ? flat_spelling : percent_encode(path, " %");
  }
  return join(paths, " ");
}

} // namespace

std::optional<ReleasePlace> ReleasePlace::of(const Statement& statement) {
  ReleasePlace place;
  for (const auto& [name, value] : statement.extensions) {
    if (name == origin_extension) {
      place.origin = value;
    } else if (name == paths_extension) {
      for (const std::string_view path : split(value, " ")) {
        place.paths.push_back(path == flat_spelling ? "" : percent_decode(path));
      }
    }
  }
  return place.paths.empty() ? std::nullopt : std::optional(place);
}

void ReleasePlace::add_to(Statement& statement) const {
  if (!origin.empty()) {
    statement.extensions.emplace_back(origin_extension, origin);
  }
  statement.extensions.emplace_back(paths_extension, spell_paths(paths));
}

} // namespace spxsign
