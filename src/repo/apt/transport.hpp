// The spx+ method: apt's side of the conversation, and what becomes of each kind of request.
#pragma once

#include "core/base/time.hpp"
#include "repo/apt/message.hpp"

#include <functional>

namespace spxsign::apt {

/// Answers apt's requests until it hangs up.
void serve_transport(Channel& apt, const std::function<Time()>& clock);

} // namespace spxsign::apt
