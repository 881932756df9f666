// Numbers and tables as `params` prints them.
#pragma once

#include "tool/cli/console.hpp"

namespace spxsign {

/// "128.63"
std::string decimal(double value, int places);

/// "7,856"
std::string with_commas(std::uint64_t value);

/// "2^20", or "2^19.93" for a number that is no power of two.
std::string power_of_two(double exponent);

using TableRow = std::vector<std::string>;

/// The first `left_aligned` columns are names, and the others numbers.
void print_table(Console& console, const std::vector<TableRow>& rows, std::size_t left_aligned);

} // namespace spxsign
