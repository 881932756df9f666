// What every signature scheme offers to a verifier, whatever its family. For the rest, see signing.hpp.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/secret.hpp"
#include "core/crypto/hash/backend.hpp"

#include <functional>
#include <optional>
#include <string>

namespace spxsign {

enum class Tier { primary, standard, limited, research };

/// "default", "standard", "limited" or "research".
std::string_view tier_name(Tier tier);

/// Where and how a computation runs. The result never depends on it.
struct Engine {
  /// The fastest back end of this CPU, or the one that was forced.
  static Engine preferred(unsigned threads = 1);
  /// The same on a back end with other kernels, if the CPU has one.
  [[nodiscard]] Engine independent() const;

  const simd::Backend* backend = nullptr;
  unsigned threads = 1;
  /// Is called, on any thread, with how much of a slow computation is done, from 0 to 1. May be empty.
  std::function<void(double)> progress;
  /// Which one this is, of computations that are compared to catch a fault.
  unsigned computation = 0;
};

/// "portable", "avx2", "avx512" or "neon".
std::string_view backend_name(const Engine& engine);

/// Hands the message to `sink` in pieces. Signing asks for it more than once.
using Message = std::function<void(const std::function<void(ByteView)>& sink)>;

/// A message in memory, which must outlive the result.
Message message_of(ByteView bytes);

struct SchemeFacts {
  std::string name;
  Tier tier = Tier::research;
  /// How many random bytes key generation draws. They are the first bytes of the secret key.
  std::size_t random_size = 0;
  std::size_t secret_key_size = 0;
  std::size_t public_key_size = 0;
  std::size_t signature_size = 0;
  /// 0 if the scheme is deterministic.
  std::size_t randomizer_size = 0;
  /// Whether a context string is signed along with the message (FIPS 205, section 10.2).
  bool takes_context = false;
  /// Whether SHA-256 alone would be the weakest link, so that statements carry SHA-512 too.
  bool needs_sha512 = false;
  /// A key may make 2 to this power signatures.
  unsigned log2_signatures = 0;
};

/// A signature, and the message that it is said to be of.
struct Claim {
  Message message;
  ByteView signature;
};

class Scheme : public SchemeFacts {
public:
  explicit Scheme(SchemeFacts facts) : SchemeFacts(std::move(facts)) {}
  Scheme(const Scheme&) = delete;
  Scheme& operator=(const Scheme&) = delete;
  virtual ~Scheme() = default;

  /// Also returns false if an argument has the wrong size.
  [[nodiscard]] bool verify(ByteView public_key, const Message& message, ByteView context, ByteView signature,
                            const Engine& engine) const;

  /// The same for several signatures of one key, which a scheme may check side by side.
  [[nodiscard]] virtual std::vector<bool> verify_each(ByteView public_key, std::span<const Claim> claims,
                                                      ByteView context, const Engine& engine) const;

  [[nodiscard]] std::size_t max_context_size() const { return takes_context ? 255 : 0; }

private:
  [[nodiscard]] virtual bool holds(ByteView signature, ByteView public_key, const Message& message,
                                   ByteView context, const Engine& engine) const = 0;
};

} // namespace spxsign
