// Giving up root.
#pragma once

#include <string>

namespace spxsign {

inline bool names_ordinary_user(const std::string& user) { return !user.empty() && user != "root"; }

/// Returns whether it worked. Afterwards the kernel lets no other process of that user trace this one.
[[nodiscard]] bool become_user(const std::string& user);

} // namespace spxsign
