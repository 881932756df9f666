// The size and digests by which a statement names some bytes.
#pragma once

#include "core/crypto/hash/sha2.hpp"

#include <optional>

namespace spxsign {

struct Digests {
  std::uint64_t size = 0;
  Sha256Digest sha256;
  std::optional<Sha512Digest> sha512;

  static Digests of(ByteView bytes, bool with_sha512 = true);

  /// Whether these, which were computed, confirm all that is `claimed`.
  [[nodiscard]] bool confirm(const Digests& claimed) const {
    return size == claimed.size && sha256 == claimed.sha256 && (!claimed.sha512 || sha512 == claimed.sha512);
  }
};

class Digester {
public:
  explicit Digester(bool with_sha512);

  void update(ByteView bytes);
  [[nodiscard]] Digests finish() const;

private:
  std::uint64_t size_ = 0;
  Sha256 sha256_;
  std::optional<Sha512> sha512_;
};

} // namespace spxsign
