// Keys that another program holds, so that their secret never enters this one.
#pragma once

#include "core/format/statement/key_signer.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

/// What a command needs of its key. Each includes those before it.
enum class KeyNeed {
  files_and_releases, ///< signatures of these, on the signer's terms
  any_statement,      ///< a signature of exactly the statement that is given, whatever its kind
  secret,
};

class KeyHolder {
public:
  KeyHolder() = default;
  KeyHolder(const KeyHolder&) = delete;
  KeyHolder& operator=(const KeyHolder&) = delete;
  virtual ~KeyHolder() = default;

  [[nodiscard]] virtual const PublicKey& public_key() const = 0;
  /// May ask for a PIN. The signer may outlive the holder.
  [[nodiscard]] virtual std::unique_ptr<Signer> signer(const SigningPolicy& policy) const = 0;
};

/// Whether `name` stands for a signer or a token, and the public half of such a key.
bool names_held_key(const std::string& name);
PublicKey held_public_key(Invocation& invocation, const std::string& name);

/// Throws if `name`, as given to -k, stands for a holder that cannot meet `need`.
void require_key_offers(const std::string& name, KeyNeed need);

/// Nothing if `name` stands for a file or a variable. A file that exists is taken as one, whatever its name.
std::unique_ptr<KeyHolder> open_key_holder(Invocation& invocation, const std::string& name, KeyNeed need);

} // namespace spxsign
