// Enrolments find their trust by an entry's name, so taking or freeing a name can change whom apt trusts.
#pragma once

#include "repo/store/store.hpp"

namespace spxsign::apt {

/// For a new entry in the store at `store_path`. Throws if its name is one that is kept for a shipped key or
/// keyring other than this. If the file gave itself the name, also if an enrolment is waiting for that name.
void require_free_name(const std::string& store_path, const TrustEntry& entry, bool named_by_file);

/// Throws if an enrolment in force ships this entry, which would then start again from the shipped version.
/// The enrolments that go with another system's store cannot be seen, so there it throws if keys are at
/// stake.
void require_not_shipped(const std::string& store_path, const TrustStore& store, const std::string& name);

} // namespace spxsign::apt
