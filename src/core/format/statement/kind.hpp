// What sort of thing a statement is about. One kind never passes for another.
#pragma once

#include "core/base/bytes.hpp"

#include <optional>

namespace spxsign {

/// The first three are ordered: of two pieces of evidence about a file, the lesser kind wins.
enum class Kind { deb, tar, file, release, keyring, revocation, transcript, batch };

std::string_view kind_name(Kind kind);
std::optional<Kind> parse_kind(std::string_view name);
/// Throws Reason::unsupported if `name` is no kind that this program knows, but could be a later one's.
void require_no_later_kind(std::string_view name);

/// What `sign` makes, and what a batch may hold.
constexpr bool is_file_kind(Kind kind) { return kind <= Kind::file; }

Kind kind_by_name(std::string_view file_name);

/// How much of a file's start `kind_by_magic` looks at.
inline constexpr std::size_t magic_size = 512;
Kind kind_by_magic(ByteView start);

} // namespace spxsign
