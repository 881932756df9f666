// Where every command gets its signing key: a file, a variable, paper shares, or another program.
#pragma once

#include "core/format/key/key_file.hpp"
#include "tool/key/holder.hpp"

namespace spxsign {

inline constexpr Option key_option{"-k,--key", "KEY",
                                   "The secret key: a file, env:NAME, unix:PATH, exec:COMMAND or pkcs11:URI"};
inline constexpr Option shared_key_option{"-p,--public", "PUB",
                                          "In place of -k: the key to recover from its shares"};
inline constexpr Option counter_option{"--counter", "FILE",
                                       "The use counter of a limited key (default: KEY.uses)"};

/// -k, -p, --share and --counter, then a command's own options.
std::vector<Option> key_options(std::initializer_list<Option> own = {});

PublicKey read_public_key(const std::string& path);
/// `name` is a path, or env:NAME.
SecretBuffer read_key_bytes(const std::string& name);
KeyFile read_key_file(const std::string& name);

/// Where the counter of that limited key is.
std::string counter_for(const Invocation& invocation, const std::string& name);

class KeySource {
public:
  /// Reads the public half only, so that a command can check its work before it asks for a secret.
  explicit KeySource(Invocation& invocation, KeyNeed need = KeyNeed::any_statement);
  /// For a command that takes -k more than once.
  static std::vector<KeySource> all(Invocation& invocation, KeyNeed need);

  [[nodiscard]] const PublicKey& public_key() const { return public_key_; }
  /// The file, variable or holder, for messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Whether another program signs with it.
  [[nodiscard]] bool is_held() const { return holder_ != nullptr; }

  /// False for an imported key.
  [[nodiscard]] bool has_seed() const { return !file_ || file_->has_seed(); }

  /// Asks for the passphrase or the shares. Only for a source that was opened with KeyNeed::secret.
  [[nodiscard]] SecretKey unlock() const;

  /// Unlocks, and sees to the cached tree and a limited key's counter. `signatures` is how many will be made:
  /// a limited key that has no room for them all makes none. A key from shares always uses two back ends.
  [[nodiscard]] std::unique_ptr<Signer> signer(SigningPolicy policy = {}, std::uint64_t signatures = 1) const;
  /// Throws unless a limited key has that many signatures left, and returns a warning if few will be left
  /// after them. Any thread may ask.
  [[nodiscard]] std::optional<std::string> require_room(std::uint64_t signatures) const;

private:
  KeySource(Invocation& invocation, std::string name, KeyNeed need);

  Invocation& invocation_;
  std::string name_;
  /// At most one of these two is set, and neither for shares.
  std::unique_ptr<KeyHolder> holder_;
  std::optional<KeyFile> file_;
  PublicKey public_key_;
};

} // namespace spxsign
