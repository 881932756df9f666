#include "core/format/keyring/certificates.hpp"

#include "core/base/encoding.hpp"
#include "core/base/error.hpp"
#include "core/base/quote.hpp"
#include "core/base/text.hpp"
#include "core/crypto/hash/sha1.hpp"
#include "core/crypto/hash/sha2.hpp"

#include <utility>

namespace spxsign {
namespace {

/// Section 5.
enum class PacketType {
  signature = 2,
  secret_key = 5,
  public_key = 6,
  secret_subkey = 7,
  trust = 12,
  user_id = 13,
  public_subkey = 14,
  user_attribute = 17,
};

struct OpenPgpPacket {
  PacketType type;
  ByteView body;
  /// With its header.
  ByteView whole;
};

Error not_certificates(std::string_view why) {
  return {Reason::malformed, concat("does not hold OpenPGP certificates: ", why),
          "give what 'gpg --export KEY' writes, with or without --armor"};
}

ByteView take_octets(ByteView& rest, std::size_t count) {
  if (count > rest.size()) {
    throw not_certificates("it is cut short");
  }
  return std::exchange(rest, rest.subspan(count)).first(count);
}

std::size_t take_big_endian(ByteView& rest, std::size_t octets) {
  std::size_t number = 0;
  for (const std::uint8_t octet : take_octets(rest, octets)) {
    number = number << 8 | octet;
  }
  return number;
}

/// Section 4.2. Only packets of data may come in parts, or leave their length open.
OpenPgpPacket take_packet(ByteView& rest) {
  const ByteView start = rest;
  const std::size_t header = take_big_endian(rest, 1);
  if (header < 0x80) {
    throw not_certificates("it is not made of OpenPGP packets");
  }
  const bool legacy = header < 0xc0;
  std::size_t length = legacy ? header & 3 : take_big_endian(rest, 1);
  if (legacy ? length == 3 : length >= 224 && length < 255) {
    throw not_certificates("it has a packet of no fixed length");
  }
  if (legacy || length == 255) {
    length = take_big_endian(rest, legacy ? std::size_t{1} << length : 4);
  } else if (length >= 192) {
    length = ((length - 192) << 8) + take_big_endian(rest, 1) + 192;
  }
  const ByteView body = take_octets(rest, length);
  return {static_cast<PacketType>(legacy ? header >> 2 & 0xf : header & 0x3f), body,
          start.first(start.size() - rest.size())};
}

/// Section 5.5.4. Version 5 is GnuPG's own, and differs from 6 only in the first octet that is hashed.
std::string key_packet_fingerprint(ByteView body) {
  const unsigned version = body.empty() ? 0 : body[0];
  if (version < 4 || version > 6) {
    throw not_certificates(concat("it has a key of version ", version));
  }
  Buffer hashed{static_cast<std::uint8_t>(0x99 + version - 4)};
  for (std::size_t octets = version == 4 ? 2 : 4; octets-- > 0;) {
    hashed.push_back(static_cast<std::uint8_t>(body.size() >> 8 * octets));
  }
  append(hashed, body);
  std::string digits = version == 4 ? to_hex(sha1(hashed)) : to_hex(Sha256::of(hashed));
  std::ranges::transform(digits, digits.begin(),
                         [](char c) { return c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c; });
  return digits;
}

} // namespace

std::string OpenPgpCertificate::describe() const {
  return concat(fingerprint, subkeys.empty() ? "" : " with the subkeys ", join(subkeys, " "),
                user.empty() ? "" : ", named " + in_quotes(user));
}

std::vector<OpenPgpCertificate> list_certificates(ByteView keyring) {
  std::vector<OpenPgpCertificate> all;
  const auto current = [&]() -> OpenPgpCertificate& {
    return all.empty() ? throw not_certificates("it does not start with a public key") : all.back();
  };
  while (!keyring.empty()) {
    const auto [type, body, whole] = take_packet(keyring);
    switch (type) {
    case PacketType::public_key: all.push_back({.fingerprint = key_packet_fingerprint(body)}); break;
    case PacketType::public_subkey: current().subkeys.push_back(key_packet_fingerprint(body)); break;
    case PacketType::user_id: current().user += current().user.empty() ? as_text(body) : ""; break;
    case PacketType::signature:
    case PacketType::user_attribute: break;
    case PacketType::trust: continue;
    case PacketType::secret_key:
    case PacketType::secret_subkey:
      throw not_certificates("it holds a secret key, which must never be published");
    default: throw not_certificates(concat("it has a packet of type ", static_cast<int>(type)));
    }
    append(current().bytes, whole);
  }
  return all;
}

} // namespace spxsign
