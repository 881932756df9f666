// The check that dpkg makes itself. Before it unpacks a package, it runs `debsig-verify -q FILE` from its
// PATH (deb_verify in dpkg's unpack.c), and a link of that name can lead to us.
#pragma once

#include "repo/apt/gate/gate.hpp"

namespace spxsign::apt {

inline constexpr std::string_view dpkg_verifier_name = "debsig-verify";

/// Where the link is. No package owns that path, and apt keeps its folder in dpkg's PATH.
std::string dpkg_verifier_link(const Config& config);

/// For the gate, once all have passed: tells the check which packages the apt that ran us is installing.
void leave_passes(const HookInput& input);

/// Whether the gate has passed these bytes for an apt that is still running. `link` is what dpkg started.
/// apt may be upgrading itself just now, so this does not ask for its configuration.
bool has_pass(const std::string& link, const std::string& package);

/// What the gate would say if apt were installing this file.
Verdict judge_file(const Config& config, const std::string& package, Time now);

} // namespace spxsign::apt
