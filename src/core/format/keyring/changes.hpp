// What a new version of a keyring means, in plain words, for the people who sign it.
#pragma once

#include "core/format/keyring/version.hpp"

namespace spxsign {

struct KeyringChanges {
  /// Every difference. Two versions with none have the same text, but for their serial and link.
  std::vector<std::string> changes;
  /// What will stop verifying, and what leaves no margin.
  std::vector<std::string> warnings;
};

inline constexpr std::string_view format_warning =
    "this puts the keyring into format 2, which spxsign 0.1.0 cannot read: such clients cannot follow it, "
    "and "
    "refuse every release that is signed under it until they are upgraded";

/// What a key of the research tier costs a keyring that gains it in that role. Nothing for any other key.
std::optional<std::string> research_warning(const PublicKey& key, bool as_root);

/// `before` is null for a first version.
KeyringChanges compare_versions(const KeyringVersion* before, const KeyringVersion& after, Time now);

} // namespace spxsign
