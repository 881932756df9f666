// Showing a keyring, what its draft changes, and who has signed.
#pragma once

#include "core/format/keyring/changes.hpp"
#include "core/format/keyring/draft.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

/// "version 2 of keyring example"
std::string version_heading(const KeyringVersion& version);

std::vector<std::string> draft_summary(const Draft& draft, const KeyringChanges& found);

/// Says who has signed and who still may, and gives the same as JSON.
std::vector<Json> tell_approvals(const Draft& draft, Console& console);

void run_keyring_status(Invocation& invocation);

} // namespace spxsign
