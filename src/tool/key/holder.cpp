#include "tool/key/holder.hpp"

#include "core/base/text.hpp"
#include "repo/signing/token/token.hpp"
#include "tool/key/remote.hpp"
#include "tool/key/token_key.hpp"

#include <filesystem>

namespace spxsign {
namespace {

struct HolderKind {
  /// What its names start with.
  std::string_view prefix;
  std::string_view noun;
  KeyNeed offers;
  /// Takes the whole name.
  std::unique_ptr<KeyHolder> (*open)(Invocation&, const std::string&);
};

bool names_a_file(const std::string& name) {
  // A service may well run in a folder that it cannot look into.
  std::error_code unseen;
  return std::filesystem::exists(name, unseen);
}

const HolderKind* holder_kind(const std::string& name) {
  static const std::vector<HolderKind> kinds{
      {socket_key_prefix, "a signer", KeyNeed::files_and_releases, open_remote_key},
      {command_key_prefix, "a signer", KeyNeed::files_and_releases, open_remote_key},
      {token::uri_prefix, "a token", KeyNeed::any_statement, open_token_key},
  };
  for (const HolderKind& kind : kinds) {
    if (name.starts_with(kind.prefix) && !names_a_file(name)) {
      return &kind;
    }
  }
  return nullptr;
}

} // namespace

bool names_held_key(const std::string& name) { return holder_kind(name) != nullptr; }

PublicKey held_public_key(Invocation& invocation, const std::string& name) {
  return open_key_holder(invocation, name, KeyNeed::files_and_releases)->public_key();
}

void require_key_offers(const std::string& name, KeyNeed need) {
  if (!names_a_file(name)) {
    token::require_no_pin_in(name);
  }
  if (const HolderKind* kind = holder_kind(name); kind != nullptr && need > kind->offers) {
    throw usage_error(concat(kind->prefix, " names ", kind->noun,
                             need == KeyNeed::secret
                                 ? ", which does not give out the secret key that this command needs"
                                 : ", which signs only files and releases, in statements that it builds"),
                      kind->prefix == token::uri_prefix
                          ? "a token's key signs, and 'spxsign key public' gives its public half"
                          : "run this command with the key's file, on the machine that has it");
  }
}

std::unique_ptr<KeyHolder> open_key_holder(Invocation& invocation, const std::string& name, KeyNeed need) {
  require_key_offers(name, need);
  const HolderKind* kind = holder_kind(name);
  return kind != nullptr ? kind->open(invocation, name) : nullptr;
}

} // namespace spxsign
