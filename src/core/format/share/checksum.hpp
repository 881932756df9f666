// The BCH checksum of codex32 (BIP 93, "Checksum"), and finding the places where a string breaks it.
#pragma once

#include "core/format/share/field.hpp"

#include <optional>
#include <vector>

namespace spxsign::codex32 {

inline constexpr std::size_t checksum_size = 13;

/// Indices into a string of symbols, rising.
using Positions = std::vector<std::size_t>;

/// Fills the last `checksum_size` symbols of `data` from those before them.
void append_checksum(std::span<Symbol> data);

bool checksum_holds(std::span<const Symbol> data);

/// The `unreadable` positions, and the fewest others, up to `most_wrong`, whose symbols must change for the
/// checksum to hold. Nothing if there are too many to be sure. Only the positions become public: the right
/// symbols are never computed.
std::optional<Positions> locate_mistakes(std::span<const Symbol> data, const Positions& unreadable,
                                         std::size_t most_wrong);

} // namespace spxsign::codex32
