// Finds the trust that concerns a signature, in the stores or in files that stand in for them. Writes
// nothing.
#pragma once

#include "core/base/secret.hpp"
#include "core/format/statement/signature_file.hpp"
#include "repo/store/store.hpp"

#include <map>
#include <mutex>

namespace spxsign {

/// Those of some stores that exist, by path, and what they have revoked between them.
struct ReadableStores {
  explicit ReadableStores(const std::vector<std::string>& paths);

  std::vector<std::pair<std::string, TrustStore>> all;
  Revoked revoked;
};

Error no_such_entry(const std::string& name);

struct TrustChoice {
  /// Their revocations always count. Their entries count unless `files` or `names` has any.
  std::vector<std::string> stores;
  /// The paths and contents of keys and keyrings.
  std::vector<std::pair<std::string, SecretBuffer>> files;
  /// Whether research keys in those files count.
  bool experimental = false;
  /// Of entries in the stores.
  std::vector<std::string> names;
  /// See Trust::pin.
  std::optional<Fingerprint> pin;
};

class TrustSource {
public:
  explicit TrustSource(const TrustChoice& choice);

  /// Just the entries that have a say about these signatures, so a large store costs nothing. For any thread.
  [[nodiscard]] Trust concerning(const Signatures& signatures);

private:
  using Entry = std::shared_ptr<const TrustEntry>;

  void add_file(const std::string& path, ByteView bytes, bool experimental);
  void add_named(const std::string& name);
  const std::vector<Entry>& stored_with(const Fingerprint& key);

  ReadableStores stores_;
  /// Has entries if files or names chose them.
  Trust chosen_;
  std::mutex mutex_;
  std::map<std::pair<std::size_t, std::string>, Entry> loaded_;
  std::map<Fingerprint, std::vector<Entry>> by_key_;
};

} // namespace spxsign
