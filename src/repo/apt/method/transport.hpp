// The spx+ method: apt's side of the conversation, and what becomes of each kind of request.
#pragma once

#include "core/base/time.hpp"
#include "repo/apt/model/message.hpp"

#include <functional>

namespace spxsign::apt {

/// Answers apt's requests until it hangs up. Web schemes get a process for each host, `local` ones one in
/// all.
void serve_transport(Channel& apt, bool local, const std::function<Time()>& clock);

} // namespace spxsign::apt
