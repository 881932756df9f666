#include "core/format/share/checksum.hpp"

#include <algorithm>

namespace spxsign::codex32 {
namespace {

/// A polynomial over GF(32) modulo the generator, highest power first.
using Residue = std::array<Symbol, checksum_size>;

/// The generator without its leading x^13.
constexpr Residue generator = {25, 27, 17, 8, 0, 25, 25, 25, 31, 27, 24, 16, 16};
/// The residue of the prefix "ms".
constexpr Residue after_prefix = {0, 0, 0, 0, 0, 0, 0, 1, 3, 3, 0, 13, 19};
/// The residue of every valid string, which spells "secretshare32".
constexpr Residue valid = {16, 25, 24, 3, 25, 11, 16, 23, 29, 3, 25, 17, 10};
/// Two valid strings differ in more places than this.
constexpr std::size_t detectable = 8;

void add_multiple(Residue& sum, const Residue& term, Symbol factor) {
  for (std::size_t i = 0; i < checksum_size; ++i) {
    sum[i] ^= multiply(term[i], factor);
  }
}

/// residue * x + symbol
void shift_in(Residue& residue, Symbol symbol) {
  const Symbol overflow = residue.front();
  std::shift_left(residue.begin(), residue.end(), 1);
  residue.back() = symbol;
  add_multiple(residue, generator, overflow);
}

/// Zero for a valid string. Otherwise it depends only on the differences from the valid one. Together with
/// what was typed those reveal characters of the share, so it is kept secret too.
Secret<Residue> syndrome_of(std::span<const Symbol> data) {
  Secret<Residue> syndrome;
  *syndrome = after_prefix;
  for (const Symbol symbol : data) {
    shift_in(*syndrome, symbol);
  }
  add_multiple(*syndrome, valid, 1);
  return syndrome;
}

bool is_zero(const Residue& residue) {
  Symbol any = 0;
  for (const Symbol symbol : residue) {
    any |= symbol;
  }
  return reveal_if_zero(any);
}

/// A mistake at position i adds a multiple of `columns[i]` to the syndrome. So a set of positions explains
/// the syndrome if it lies in the span of their columns, which Gaussian elimination decides. The columns are
/// public and they alone choose the pivots.
struct Elimination {
  Secret<Residue> syndrome;
  std::vector<Residue> columns;

  /// Takes one position's column out of the syndrome, and out of the columns from `first_kept` on.
  [[nodiscard]] Elimination without(std::size_t position, std::size_t first_kept) const {
    const Residue& column = columns[position];
    const auto pivot = std::ranges::max_element(column) - column.begin();
    const Symbol scale = invert(column[pivot]);
    Elimination rest{{}, columns};
    *rest.syndrome = *syndrome;
    add_multiple(*rest.syndrome, column, multiply((*syndrome)[pivot], scale));
    for (std::size_t i = first_kept; i < columns.size(); ++i) {
      add_multiple(rest.columns[i], column, multiply(columns[i][pivot], scale));
    }
    return rest;
  }
};

/// Tries every choice of `count` positions from `first` on, and adds the one that works to `found`.
bool explain(const Elimination& state, std::size_t first, std::size_t count, Positions& found) {
  if (count == 0) {
    return is_zero(*state.syndrome);
  }
  const std::size_t size = state.columns.size();
  for (std::size_t position = first; position < size; ++position) {
    if (explain(state.without(position, count > 1 ? position + 1 : size), position + 1, count - 1, found)) {
      found.push_back(position);
      return true;
    }
  }
  return false;
}

std::optional<Positions> explain_beside(const Elimination& state, std::span<const std::size_t> unreadable,
                                        std::size_t most_wrong) {
  if (!unreadable.empty()) {
    return explain_beside(state.without(unreadable.front(), 0), unreadable.subspan(1), most_wrong);
  }
  for (std::size_t count = 0; count <= most_wrong; ++count) {
    if (Positions found; explain(state, 0, count, found)) {
      return found;
    }
  }
  return std::nullopt;
}

} // namespace

void append_checksum(std::span<Symbol> data) {
  const auto checksum = data.last(checksum_size);
  std::ranges::fill(checksum, 0);
  std::ranges::copy(*syndrome_of(data), checksum.begin());
}

bool checksum_holds(std::span<const Symbol> data) { return is_zero(*syndrome_of(data)); }

std::optional<Positions> locate_mistakes(std::span<const Symbol> data, const Positions& unreadable,
                                         std::size_t most_wrong) {
  if (unreadable.size() > detectable) {
    return std::nullopt;
  }
  Elimination state{syndrome_of(data), std::vector<Residue>(data.size())};
  Residue power{};
  for (std::size_t i = data.size(); i-- > 0;) {
    shift_in(power, i + 1 == data.size() ? 1 : 0);
    state.columns[i] = power;
  }
  // A mistake in an unknown place uses up twice as much of the code's distance as one in a known place.
  auto found = explain_beside(state, unreadable, std::min(most_wrong, (detectable - unreadable.size()) / 2));
  if (found) {
    found->insert(found->end(), unreadable.begin(), unreadable.end());
    std::ranges::sort(*found);
  }
  return found;
}

} // namespace spxsign::codex32
