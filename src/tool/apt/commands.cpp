#include "tool/commands.hpp"

namespace spxsign {

std::vector<Command> apt_commands() { return {}; }

std::optional<int> run_as_apt_method(std::string_view /*program*/) { return std::nullopt; }

} // namespace spxsign
