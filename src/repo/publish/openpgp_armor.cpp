#include "repo/publish/openpgp_armor.hpp"

#include "core/base/encoding.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace spxsign {
namespace {

constexpr std::string_view openpgp_armor_start = "-----BEGIN PGP PUBLIC KEY BLOCK-----";

Error garbled_openpgp_armor() {
  return {Reason::malformed, "has an OpenPGP key block that is cut short or garbled",
          "download the archive's key again"};
}

/// Takes the lines of one block, up to and with its last.
Buffer take_openpgp_block(std::string_view& rest) {
  std::string base64;
  while (!rest.empty()) {
    const std::string_view line = trim(take_until(rest, '\n'));
    if (line.starts_with("-----END")) {
      std::optional<Buffer> keys = from_base64(base64);
      return keys ? std::move(*keys) : throw garbled_openpgp_armor();
    }
    const bool is_checksum = line.starts_with('=') && line.size() == 5;
    if (!is_checksum && line.find(':') == std::string_view::npos) {
      base64 += line;
    }
  }
  throw garbled_openpgp_armor();
}

} // namespace

Buffer binary_openpgp_keyring(ByteView file) {
  std::optional<Buffer> keys;
  for (std::string_view rest = as_text(file); !rest.empty();) {
    // A byte-order mark may stand before it.
    if (trim(take_until(rest, '\n')).ends_with(openpgp_armor_start)) {
      append(keys ? *keys : keys.emplace(), take_openpgp_block(rest));
    }
  }
  return keys ? std::move(*keys) : to_buffer(file);
}

} // namespace spxsign
