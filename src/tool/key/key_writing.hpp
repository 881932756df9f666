// Writes new key files, with all that belongs beside them.
#pragma once

#include "tool/key/passphrase.hpp"

namespace spxsign {

inline constexpr Option algorithm_option{"-a,--algorithm", "ALG",
                                         "The algorithm; 'spxsign params list' shows them all"};
inline constexpr Option kdf_memory_option{"--kdf-memory", "MIB",
                                          "Memory for the passphrase hash (default: 256)"};
inline constexpr Option kdf_passes_option{"--kdf-passes", "N", "Passes of the passphrase hash (default: 3)"};

/// Throws a usage error that offers the nearest name.
const Scheme& scheme_named(std::string_view name);
/// From -a, or the default. A research algorithm needs --experimental.
const Scheme& chosen_scheme(const Invocation& invocation);

/// `base`, with what the two --kdf options change.
PassphraseCost chosen_cost(const Invocation& invocation, PassphraseCost base = {});

/// Made before the key is, so that a taken name or a missing passphrase stops a command before its slow work.
class KeyDestination {
public:
  /// When to ask for the passphrase at the terminal. One that an option gives is always read at once.
  enum class Prompt { now, later };

  KeyDestination(const Invocation& invocation, std::string key_path,
                 std::optional<std::string> public_path = {}, Prompt prompt = Prompt::now);

  /// Asks for the passphrase, unless it is known already.
  void settle_passphrase(const Invocation& invocation);

  /// Replaces nothing, and writes all of the files or none. A limited key's counter starts at `uses`; without
  /// that it gets none, and cannot sign until one is set.
  void write(const SecretKey& key, std::optional<std::uint64_t> uses = {}) const;

private:
  std::string key_path_;
  std::optional<std::string> public_path_;
  PassphraseCost cost_;
  std::optional<SecretBuffer> passphrase_;
};

} // namespace spxsign
