// What a ceremony wants to know about the machine that it runs on.
#pragma once

#include "core/crypto/hash/sha2.hpp"

#include <optional>
#include <string>

namespace spxsign {

/// The ways in which a secret could leave this machine's memory, as warnings. Empty if none was found.
std::vector<std::string> find_exposures();

/// Whether the folder's files vanish with the power.
bool is_in_memory(const std::string& folder);

Sha256Digest digest_of_file(const std::string& path);

/// The digest of the running program. Nothing where /proc is missing.
std::optional<Sha256Digest> program_digest();

} // namespace spxsign
