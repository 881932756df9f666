// How many signatures a limited key has made: the file NAME.key.uses.
#pragma once

#include "core/format/key/public_key.hpp"

namespace spxsign {

inline constexpr Format uses_format{"spxsign-uses", "a use counter", "Key Uses Checksum"};

struct Uses {
  Fingerprint key;
  std::uint64_t count = 0;

  static Uses decode(ByteView bytes);
  [[nodiscard]] std::string text() const;
};

/// Beside the key file itself, whatever link it was reached by.
std::string counter_path(const std::string& key_path);

class UseCounter {
public:
  UseCounter(std::string path, const PublicKey& key);

  [[nodiscard]] std::uint64_t limit() const { return limit_; }
  /// Throws Reason::exhausted if there is no counter, since then nobody knows how much of the key is left.
  [[nodiscard]] std::uint64_t read() const;
  /// The same, and throws unless there is room for `more` signatures.
  [[nodiscard]] std::uint64_t require_room(std::uint64_t more) const;
  /// Durably counts a signature before it is made, so that a crash can only waste one.
  void take() const;
  void set(std::uint64_t count) const;

private:
  void write(std::uint64_t count) const;

  std::string path_;
  Fingerprint key_;
  std::uint64_t limit_;
};

} // namespace spxsign
