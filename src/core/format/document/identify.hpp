// Says what a file is, ours or not, so that the wrong file can be called by its name.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/error.hpp"

namespace spxsign {

inline constexpr std::string_view type_prefix = "spxsign-";
inline constexpr std::string_view signature_type = "spxsign-signature";
inline constexpr std::string_view armor_begin = "-----BEGIN SPXSIGN SIGNATURE-----";
inline constexpr std::string_view armor_end = "-----END SPXSIGN SIGNATURE-----";

/// How much of a file is searched for its type. It is enough to see past a covering note.
inline constexpr std::size_t identifying_start = 8 * kib;

/// The type of the first of our documents in this text, such as "spxsign-public-key". Empty if it has none.
std::string file_format(ByteView bytes);

/// "is an HTML page, not `wanted`", with the next step that suits. It quotes nothing from the file.
Error wrong_file(ByteView bytes, std::string_view wanted, Reason reason = Reason::malformed);

/// Reason::unsupported, for a format version above ours.
Error newer_format(std::string_view noun, std::uint64_t version);

} // namespace spxsign
