// apt copies names, versions and paths from an index into this text without escaping them, so a mirror can
// put spaces and line feeds where it likes. One thing always holds: each file that dpkg will get stands here
// after a space, starts with a slash, and is followed by a line feed. The text is therefore taken only if a
// space and a slash stand together nowhere but at the start of a line's last field. That leaves one start for
// each path. Whether the path also ends with its line is for `require_whole_path` to find out.
#include "repo/apt/gate/hook.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <array>

namespace spxsign::apt {
namespace {

Error ambiguous_action(std::string_view line) {
  return {
      Reason::malformed,
      concat("apt announced an action that can be read in more than one way: ", line.substr(0, 300)),
      "a package's name, version or file name has white space in it; run apt-get clean and apt-get update, "
      "and if it stays so, remove the source that offers it"};
}

bool is_plain_word(std::string_view word) {
  return !word.empty() && !word.starts_with('/') &&
         std::ranges::all_of(word, [](char c) { return static_cast<std::uint8_t>(c) > ' '; });
}

/// Nothing for a removal or a configuration.
std::optional<Arrival> parse_action(std::string_view line) {
  // The name; old version, architecture and Multi-Arch; a comparison; the same three for the new version.
  std::array<std::string_view, 8> words;
  std::string_view action = line;
  for (std::string_view& word : words) {
    word = take_until(action, ' ');
  }
  const bool is_path = action.starts_with('/') && action.find(" /") == std::string_view::npos;
  if (!std::ranges::all_of(words, is_plain_word) ||
      !(is_path || action == "**CONFIGURE**" || action == "**REMOVE**")) {
    throw ambiguous_action(line);
  }
  if (!is_path) {
    return std::nullopt;
  }
  return Arrival{std::string(words[0]), std::string(words[5]), std::string(words[6]), std::string(action)};
}

} // namespace

std::string Arrival::title() const { return concat(package, ' ', version, " (", architecture, ')'); }

HookInput HookInput::parse(std::string_view text) {
  const std::size_t gap = text.find("\n\n");
  if (!text.starts_with("VERSION 3\n") || gap == std::string_view::npos || !text.ends_with('\n')) {
    throw Error(Reason::malformed, "the input is not version 3 of apt's hook protocol",
                "only apt runs this command; `spxsign apt enable` sets that up");
  }
  HookInput input{.config = Config::from_lines(text.substr(0, gap))};
  for (std::string_view actions = text.substr(gap + 2); !actions.empty();) {
    if (std::optional<Arrival> arrival = parse_action(take_until(actions, '\n'))) {
      input.arrivals.push_back(std::move(*arrival));
    }
  }
  return input;
}

void PathCheck::require_whole_path(const std::string& path) {
  const std::string folder = directory_of(path);
  const auto [listing, is_new] = broken_names_.try_emplace(folder);
  if (is_new) {
    listing->second = list_directory(folder);
    std::erase_if(listing->second,
                  [](const std::string& name) { return name.find('\n') == std::string::npos; });
  }
  for (const std::string& name : listing->second) {
    if (name.starts_with(base_name(path) + '\n')) {
      throw Error(Reason::malformed, concat("apt may mean this file or the one called ", name, " beside it"),
                  "remove the one with the line feed in its name");
    }
  }
}

} // namespace spxsign::apt
