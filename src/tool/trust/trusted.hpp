// Whom a run trusts: the stores, or what -p names.
#pragma once

#include "core/trust/decision.hpp"
#include "repo/store/trust_source.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

inline constexpr Option trusted_file_option{"-p,--public", "FILE",
                                            "Trust this key or keyring in place of the store", repeatable};
inline constexpr Option trust_name_option{"--trust", "NAME", "Accept only this entry of the store",
                                          repeatable};
inline constexpr Option fingerprint_option{"--fingerprint", "HEX",
                                           "Insist on the key or keyring with this fingerprint"};
inline constexpr Option at_option{"--at", "TIME", "Judge expiry at this time; a revoked key stays revoked"};

/// Those four, then a command's own options.
std::vector<Option> trust_options(std::initializer_list<Option> own = {});

/// The store that this user's changes go to.
std::string store_path(const Invocation& invocation);
/// That one, if there can be one, and the system's unless a store was named.
std::vector<std::string> readable_store_paths(const Invocation& invocation);

std::optional<Fingerprint> chosen_fingerprint(const Invocation& invocation);

/// The bytes of a key, keyring or revocation file.
SecretBuffer read_trust_file(const std::string& path);

/// What the trust options and the environment say.
TrustChoice chosen_trust(const Invocation& invocation);
/// --at, or now.
Time judging_time(const Invocation& invocation);

} // namespace spxsign
