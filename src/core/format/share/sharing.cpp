#include "core/format/share/sharing.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {

using namespace codex32;

namespace {

/// Regroups a string of `from`-bit values into `to`-bit values, highest bit first. `out` starts as zeros.
void regroup_seed(ByteView in, unsigned from, MutableBytes out, unsigned to) {
  for (std::size_t bit = 0; bit < 8 * seed_size; ++bit) {
    const unsigned value = (in[bit / from] >> (from - 1 - bit % from)) & 1U;
    out[bit / to] |= static_cast<std::uint8_t>(value << (to - 1 - bit % to));
  }
}

Share make_share(unsigned threshold, std::string_view identifier, Symbol index, ByteView payload) {
  SecretBuffer data(data_size);
  const MutableBytes symbols = data.span();
  symbols.front() = symbol_of(static_cast<char>('0' + threshold));
  std::ranges::transform(identifier, symbols.begin() + 1, symbol_of);
  symbols[index_position] = index;
  std::ranges::transform(payload, symbols.begin() + header_size,
                         [](std::uint8_t byte) { return static_cast<Symbol>(byte & symbol_mask); });
  append_checksum(symbols);
  return Share(std::move(data));
}

/// Lagrange's formula, symbol by symbol. The checksum is linear, so it comes out right as well.
Share interpolate(std::span<const Share> basis, Symbol index) {
  SecretBuffer data(data_size);
  for (const Share& share : basis) {
    Symbol weight = 1;
    for (const Share& other : basis) {
      if (&other != &share) {
        weight = multiply(weight, multiply(index ^ other.index(), invert(share.index() ^ other.index())));
      }
    }
    for (std::size_t i = 0; i < data_size; ++i) {
      data.span()[i] ^= multiply(share.symbols()[i], weight);
    }
  }
  return Share(std::move(data));
}

/// Two characters from the first ten bits.
std::string half_identifier(ByteView bytes) {
  const unsigned bits = (unsigned{bytes[0]} << 2) | (bytes[1] >> 6);
  return {alphabet[bits >> symbol_bits], alphabet[bits & symbol_mask]};
}

std::string describe_set(const Share& share) {
  return concat("set ", share.identifier(), " with threshold ", share.threshold());
}

} // namespace

void Split::check() const {
  if (threshold < least_threshold || threshold > greatest_threshold) {
    throw Error(Reason::usage,
                concat("the threshold must be from ", least_threshold, " to ", greatest_threshold),
                "give another --threshold");
  }
  if (count < threshold || count > most_shares) {
    throw Error(Reason::usage,
                concat("the number of shares must be from the threshold, ", threshold, ", to ", most_shares),
                "give another --shares");
  }
}

std::string new_set_identifier(ByteView fingerprint, std::string_view earlier) {
  for (;;) {
    std::array<std::uint8_t, 2> random{};
    fill_random(random);
    if (std::string identifier = half_identifier(fingerprint) + half_identifier(random);
        identifier != earlier) {
      return identifier;
    }
  }
}

bool identifier_fits_key(std::string_view identifier, ByteView fingerprint) {
  return identifier.starts_with(half_identifier(fingerprint));
}

std::vector<Share> split_seed(ByteView seed, Split split, std::string_view identifier, ByteView random) {
  split.check();
  if (seed.size() != seed_size || random.size() != split.random_size() ||
      identifier.size() != identifier_size ||
      identifier.find_first_not_of(alphabet) != std::string_view::npos) {
    throw Error(Reason::internal, "a seed was to be split with unfit arguments",
                "please report this as a bug");
  }
  Secret<std::array<Symbol, payload_size>> payload;
  regroup_seed(seed, 8, *payload, symbol_bits);

  std::vector<Share> basis;
  basis.push_back(make_share(split.threshold, identifier, seed_index, *payload));
  for (unsigned i = 0; i + 1 < split.threshold; ++i) {
    basis.push_back(make_share(split.threshold, identifier, symbol_of(index_order[i]),
                               random.subspan(i * payload_size, payload_size)));
  }
  std::vector<Share> shares;
  for (const char index : index_order.substr(0, split.count)) {
    shares.push_back(interpolate(basis, symbol_of(index)));
  }
  return shares;
}

void Quorum::add(Share share) {
  if (share.index() == seed_index) {
    throw Error(Reason::shares, "this is the whole seed in codex32, not a share of it",
                "give the shares themselves; the ninth character of a share is never S");
  }
  const std::string name = concat("share ", share.number());
  for (const Share& earlier : shares_) {
    if (describe_set(share) != describe_set(earlier)) {
      throw Error(Reason::shares,
                  concat("mixed sets: ", name, " is of ", describe_set(share), ", but share ",
                         earlier.number(), " is of ", describe_set(earlier)),
                  "shares work only with others that start with the same two groups");
    }
    if (share == earlier) {
      throw Error(Reason::shares, concat(name, " is repeated"),
                  "each share counts once: give another holder's");
    }
  }
  const bool index_taken = std::ranges::count(shares_, share.index(), &Share::index) != 0;
  if (index_taken || (complete() && interpolate(basis(), share.index()) != share)) {
    throw Error(Reason::shares, concat("mixed sets: ", name, " does not fit the shares before it"),
                "one of them was altered or comes from another set; leave out each in turn to find it");
  }
  shares_.push_back(std::move(share));
}

bool Quorum::complete() const { return !shares_.empty() && shares_.size() >= shares_.front().threshold(); }

std::span<const Share> Quorum::basis() const { return std::span(shares_).first(shares_.front().threshold()); }

SecretBuffer Quorum::seed() const {
  if (!complete()) {
    throw Error(Reason::shares,
                shares_.empty() ? "too few shares: none was given"
                                : concat("too few shares: ", shares_.size(), " of the ",
                                         shares_.front().threshold(), " that are needed"),
                "give more with --share, or run this on a terminal and type them in");
  }
  SecretBuffer seed(seed_size);
  regroup_seed(interpolate(basis(), seed_index).symbols().subspan(header_size), symbol_bits, seed.span(), 8);
  return seed;
}

} // namespace spxsign
