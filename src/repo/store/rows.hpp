// What the store's reader and its writer agree on.
#pragma once

#include "core/trust/entry.hpp"

namespace spxsign {

inline constexpr std::string_view revocations_subject = "revocations";

/// The columns of an entry as text, without its checksum.
enum EntryColumn : std::size_t {
  name_column,
  document_column,
  scope_column,
  experimental_column,
  enrolment_only_column,
  origin_column,
  anchor_column,
  research_roots_column,
  entry_columns,
};

inline std::string flag_text(bool value) { return value ? "1" : "0"; }

/// SQLite does not notice a flipped bit, and one would be enough to lose a revocation or extend a scope.
std::string stored_checksum(std::span<const std::string> columns, const Revoked& revoked);

} // namespace spxsign
