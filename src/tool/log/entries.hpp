// A log's entries as they are shown, for `log show` and `log audit`.
#pragma once

#include "core/format/statement/statement.hpp"
#include "tool/cli/console.hpp"

namespace spxsign {

/// Nothing if the entry is not a statement that this program can read. Whoever has a log's key can put any
/// bytes into it.
std::optional<Statement> statement_in(const std::string& entry);

void report_entry(Console& console, const std::string& log, std::uint64_t index, const std::string& entry,
                  const std::optional<Statement>& statement);

} // namespace spxsign
