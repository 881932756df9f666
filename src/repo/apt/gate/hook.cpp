#include "repo/apt/gate/hook.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <array>

namespace spxsign::apt {

std::string Arrival::title() const { return concat(package, ' ', version, " (", architecture, ')'); }

HookInput HookInput::parse(std::string_view text) {
  const std::size_t gap = text.find("\n\n");
  if (!text.starts_with("VERSION 3\n") || gap == std::string_view::npos) {
    throw Error(Reason::malformed, "the input is not version 3 of apt's hook protocol",
                "only apt runs this command; `spxsign apt enable` sets that up");
  }
  HookInput input{.config = Config::from_lines(text.substr(0, gap))};
  for (const std::string_view line : split(text.substr(gap), "\n")) {
    // The name; old version, architecture and Multi-Arch; a comparison; the same three for the new version.
    std::array<std::string_view, 8> words;
    std::string_view action = line;
    for (std::string_view& word : words) {
      word = take_until(action, ' ');
    }
    if (action.starts_with('/')) {
      input.arrivals.push_back(
          {std::string(words[0]), std::string(words[5]), std::string(words[6]), std::string(action)});
    } else if (action != "**CONFIGURE**" && action != "**REMOVE**") {
      throw Error(Reason::malformed, concat("apt announced an action that is not understood: ", line),
                  "run apt-get update, then try again");
    }
  }
  return input;
}

} // namespace spxsign::apt
