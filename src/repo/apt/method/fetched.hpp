// What came of asking a mirror for a file, and what a failure means.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/error.hpp"
#include "repo/apt/model/message.hpp"
#include "repo/apt/model/uri.hpp"

namespace spxsign::apt {

struct Fetched {
  /// Whether the mirror says that it has no such file. Any other failure is a network fault.
  [[nodiscard]] bool is_absent() const;
  /// Whether the failure is a network fault that may well pass.
  [[nodiscard]] bool failed_for_now() const;
  [[nodiscard]] bool is_too_large() const;
  /// The failure in words: the file, the host, and what apt's method said.
  [[nodiscard]] std::string describe_failure() const;
  /// The same, for a network fault.
  [[nodiscard]] Error fault() const;

  Buffer bytes;
  /// What apt's method answered, if it did not deliver.
  std::optional<Message> failure;
  /// Where the redirects ended.
  Uri uri;
  /// The last step of the path that was asked for.
  std::string name;
  /// The server's date for the file, if it gave one.
  std::string modified;
  /// Whether the server sent no file, as it has none later than the date that it was asked with.
  bool unchanged = false;
};

} // namespace spxsign::apt
