// A publisher's log on disk: its key, its policy, and the files that are served.
#pragma once

#include "core/base/error.hpp"
#include "repo/log/private_files.hpp"

namespace spxsign {

/// The names in the folder, beside "public".
namespace log_file {
inline constexpr std::string_view key = "key";
inline constexpr std::string_view policy = "policy";
inline constexpr std::string_view lock = "lock";
/// The last checkpoint that was signed. It is served only once a quorum has cosigned it.
inline constexpr std::string_view head = "head";
/// A LogIntent, while entries are being added or after a run that was stopped.
inline constexpr std::string_view intent = "intent";
/// For each keyring and revocation, a file with the index of its entry.
inline constexpr std::string_view documents = "documents";
/// While it exists, nothing is logged.
inline constexpr std::string_view alarm = "alarm";
} // namespace log_file

/// The policy in a publisher's folder, however it was saved.
LogPolicy read_log_policy(const std::string& folder);

class LogFolder {
public:
  /// Makes an empty log, whose policy has no witnesses. Replaces nothing.
  static VerifierKey create(const std::string& folder, const std::string& origin);

  /// Reads the key and the policy, and throws if an alarm stands. So a command can fail before it signs.
  explicit LogFolder(std::string folder);

  [[nodiscard]] const std::string& name() const { return folder_; }
  [[nodiscard]] std::string path(std::string_view name) const;
  [[nodiscard]] const LogKey& key() const { return key_; }
  /// As in the folder, but with no other log than this one.
  [[nodiscard]] const LogPolicy& policy() const { return policy_; }

  /// Whether the block has a proof from this log that meets its policy.
  [[nodiscard]] bool has_proved(const Block& block) const;

  /// Throws Reason::conflict.
  void require_no_alarm() const;
  /// Throws the same, and sees to it that later runs do so too.
  [[noreturn]] void raise_alarm(const std::string& finding) const;

private:
  [[nodiscard]] Error alarm(std::string_view finding) const;

  std::string folder_;
  LogKey key_;
  LogPolicy policy_;
};

} // namespace spxsign
