// What a mirror sent for a suite the last time, so that it need not send that again.
//
// A copy stands in for a download, never for a check. The mirror's "not modified" merely picks bytes that it
// could as well have sent, and they are judged anew.
#pragma once

#include "core/base/time.hpp"
#include "repo/apt/method/fetcher.hpp"
#include "repo/apt/model/address.hpp"

namespace spxsign::apt {

/// A wrong date could hide a revocation for as long as the keyring's copy is believed.
inline constexpr Seconds keyring_copy_lifetime = 7 * day;

struct Copy {
  Buffer bytes;
  /// The server's date for it, as apt's method spelled it.
  std::string modified;
  /// When the server last sent this file whole.
  Time fetched;
};

/// The keyrings that have changed during this run of apt: for a repository and an old keyring, the new one.
using KeyringChanges = std::map<std::string, Copy>;

/// Serves one request for a release. It refers to its arguments.
class Copies {
public:
  Copies(Fetcher& fetcher, const SuiteAddress& address, KeyringChanges& changes, Time now)
      : fetcher_(fetcher), address_(address), changes_(changes), now_(now) {}

  /// As Fetcher::fetch, but with the bytes of our copy if the mirror says that they are current.
  Fetched fetch(const Uri& uri, const std::string& scratch, std::size_t limit, std::string_view what);

  /// From now on every file is fetched whole. Returns whether a copy has been used since the last call.
  bool stop_using();

  /// Keeps what was fetched, for the next update. A failure costs only a download, and is not reported.
  void save() const;

private:
  [[nodiscard]] std::string path_for(const Uri& uri) const;
  [[nodiscard]] std::optional<Copy> usable_copy(const Uri& uri) const;

  Fetcher& fetcher_;
  const SuiteAddress& address_;
  KeyringChanges& changes_;
  Time now_;
  bool allowed_ = true;
  bool used_ = false;
  /// By path: the new contents of a copy's file, or none if it is outdated.
  std::map<std::string, Buffer> unsaved_;
};

} // namespace spxsign::apt
