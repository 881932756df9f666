// What a publisher is told about the release itself. Each check throws where signing would make no sense.
#pragma once

#include "repo/publish/proposal.hpp"

namespace spxsign {

/// Its fields and paths, as apt and older clients will read them.
void check_fields(const Proposal& proposal, Advice& advice);

/// The indexes that it lists.
void check_contents(const Proposal& proposal, Advice& advice);

/// Its date, or for a release that has none, the date that its statement gets in `folder`.
Time date_to_sign(const Proposal& proposal, const std::string& folder);

/// Its date and its Origin, against the release that was last signed in `folder`.
void check_history(const Proposal& proposal, const std::string& folder, Advice& advice);

/// Whether its Valid-Until lets a signature last as long as was asked for.
void check_lifetime(const Proposal& proposal, Time expires, Advice& advice);

} // namespace spxsign
