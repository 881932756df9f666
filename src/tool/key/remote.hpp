// -k unix:PATH and -k exec:COMMAND: a key that `spxsign serve` holds.
#pragma once

#include "tool/key/holder.hpp"

namespace spxsign {

inline constexpr std::string_view socket_key_prefix = "unix:";
inline constexpr std::string_view command_key_prefix = "exec:";

/// `name` starts with one of the two.
std::unique_ptr<KeyHolder> open_remote_key(Invocation& invocation, const std::string& name);

} // namespace spxsign
