// Whom a run trusts: the stores, or what -p names.
#pragma once

#include "core/trust/decision.hpp"
#include "repo/store/store.hpp"
#include "tool/cli/invocation.hpp"

#include <mutex>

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

/// Those of them that exist, by path, and what they have revoked between them.
struct ReadableStores {
  explicit ReadableStores(const Invocation& invocation);

  std::vector<std::pair<std::string, TrustStore>> all;
  Revoked revoked;
};

Error no_such_entry(const std::string& name);

std::optional<Fingerprint> chosen_fingerprint(const Invocation& invocation);

/// The bytes of a key, keyring or revocation file.
SecretBuffer read_trust_file(const std::string& path);

class TrustSource {
public:
  explicit TrustSource(const Invocation& invocation);

  /// Just the entries that have a say about these signatures, so a large store costs nothing. For any thread.
  [[nodiscard]] Trust concerning(const Signatures& signatures);
  /// --at, or now.
  [[nodiscard]] Time time() const { return time_; }
  /// Throws unless the result rests on the key or keyring that --fingerprint names.
  void require_fingerprint(const Verified& verified) const;

private:
  using Entry = std::shared_ptr<const TrustEntry>;

  void add_file(const std::string& path, bool experimental);
  void add_named(const std::string& name);
  const std::vector<Entry>& stored_with(const Fingerprint& key);

  Time time_;
  std::optional<Fingerprint> pin_;
  ReadableStores stores_;
  /// Has entries if -p or --trust chose them.
  Trust chosen_;
  std::set<const TrustEntry*> pinned_;
  std::mutex mutex_;
  std::map<std::pair<std::size_t, std::string>, Entry> loaded_;
  std::map<Fingerprint, std::vector<Entry>> by_key_;
};

} // namespace spxsign
