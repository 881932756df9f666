#include "tool/params/numbers.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace spxsign {

std::string decimal(double value, int places) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, places).ptr};
}

std::string with_commas(std::uint64_t value) {
  std::string text = concat(value);
  for (std::size_t end = text.size(); end > 3;) {
    end -= 3;
    text.insert(end, 1, ',');
  }
  return text;
}

std::string power_of_two(double exponent) {
  return concat("2^", decimal(exponent, exponent == std::floor(exponent) ? 0 : 2));
}

void print_table(Console& console, const std::vector<TableRow>& rows, std::size_t left_aligned) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const TableRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], row[i].size());
    }
  }
  for (const TableRow& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - row[i].size(), ' ');
      line += concat(i == 0 ? "" : "  ", i < left_aligned ? row[i] + padding : padding + row[i]);
    }
    console.line(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

} // namespace spxsign
