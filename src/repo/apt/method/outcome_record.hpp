// Writes down how the request for a release ended, for `apt status` and `trust check`.
#pragma once

#include "repo/apt/method/release_update.hpp"
#include "repo/apt/state/outcomes.hpp"

namespace spxsign::apt {

/// Runs `update`, and returns or throws what it does. A failure to record that only goes to `warn`.
ReleaseAnswer with_outcome_recorded(const Config& config, const ReleaseRequest& request, Time now,
                                    const ReleaseUpdate::Warn& warn,
                                    const std::function<ReleaseAnswer()>& update);

} // namespace spxsign::apt
