// Shamir's secret sharing over codex32 strings (BIP 93, "Generating Shares" and "Recovering Secret").
#pragma once

#include "core/format/share/share.hpp"

namespace spxsign {

/// How a seed is split: any `threshold` of `count` shares give it back.
struct Split {
  unsigned threshold = 0;
  unsigned count = 0;

  /// Throws unless codex32 can do it.
  void check() const;
  /// How many random bytes split_seed needs.
  [[nodiscard]] std::size_t random_size() const { return (threshold - 1) * codex32::payload_size; }
};

/// An identifier for a new set of shares, other than `earlier`. Its first half comes from the key's
/// fingerprint, so that a share alone says whose it is; the second is random, to tell sets apart.
std::string new_set_identifier(ByteView fingerprint, std::string_view earlier = {});

/// Whether new_set_identifier could have given `identifier`. One foreign key in 1,024 passes too.
bool identifier_fits_key(std::string_view identifier, ByteView fingerprint);

/// Shares 1 to `split.count`.
std::vector<Share> split_seed(ByteView seed, Split split, std::string_view identifier, ByteView random);

/// Collects shares of one set until they give the seed.
class Quorum {
public:
  /// Throws, and stays as it was, if the share is repeated, of another set, or at odds with the others.
  void add(Share share);

  [[nodiscard]] const std::vector<Share>& shares() const { return shares_; }
  [[nodiscard]] bool complete() const;

  /// Throws if there are too few shares. The caller checks the result against the key's fingerprint.
  [[nodiscard]] SecretBuffer seed() const;

private:
  /// The shares that fix the polynomial. Any further one is only checked against it.
  [[nodiscard]] std::span<const Share> basis() const;

  std::vector<Share> shares_;
};

} // namespace spxsign
