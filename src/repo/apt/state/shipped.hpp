// The key or keyring that an enrolment names by its file, as a vendor's package does. That file is only where
// trust starts: the store keeps an entry for it, which follows the publisher from there.
#pragma once

#include "repo/apt/model/config.hpp"
#include "repo/apt/state/enrolment.hpp"
#include "repo/store/store.hpp"

namespace spxsign::apt {

inline constexpr std::string_view shipped_name_prefix = "enrolled-";

/// The name that the entry has when an enrolment ships it. It follows from the key or the keyring's first
/// version, so that no two vendors' entries can take each other's place.
std::string shipped_name(const TrustEntry& entry);

/// The store's entry for the enrolment's file, or what that file would make.
TrustEntry shipped_entry(const Config& config, const Enrolment& enrolment, const TrustStore& store);

/// Brings the enrolment's file, if it names one, into the store, if that is news.
void import_shipped(const Config& config, const Enrolment& enrolment, Time now);

} // namespace spxsign::apt
