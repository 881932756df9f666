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

/// Section 4.2.1, given the first of the length's octets. Subpackets spell theirs in the same way.
std::size_t take_length(ByteView& rest, std::size_t first) {
  if (first == 255) {
    return take_big_endian(rest, 4);
  }
  return first < 192 ? first : ((first - 192) << 8) + take_big_endian(rest, 1) + 192;
}

/// Section 4.2. Only packets of data may come in parts, or leave their length open.
OpenPgpPacket take_packet(ByteView& rest) {
  const ByteView start = rest;
  const std::size_t header = take_big_endian(rest, 1);
  if (header < 0x80) {
    throw not_certificates("it is not made of OpenPGP packets");
  }
  const bool legacy = header < 0xc0;
  const std::size_t form = legacy ? header & 3 : take_big_endian(rest, 1);
  if (legacy ? form == 3 : form >= 224 && form < 255) {
    throw not_certificates("it has a packet of no fixed length");
  }
  const ByteView body =
      take_octets(rest, legacy ? take_big_endian(rest, std::size_t{1} << form) : take_length(rest, form));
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

/// Follows the signatures after a key packet, to find when that key expires.
class KeyLifetime {
public:
  explicit KeyLifetime(ByteView key) : fingerprint_(key_packet_fingerprint(key)) {
    take_octets(key, 1);
    created_ = take_time(key);
  }

  [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }

  /// Section 5.2.3. The owner's latest signature counts, and only the owner's give a key flags or a lifetime.
  void heed(ByteView signature, std::map<std::string, Time>& expiries) {
    const std::size_t version = take_big_endian(signature, 1);
    if (version < 4 || version > 6) {
      return;
    }
    take_octets(signature, 3);
    std::map<Subpacket, ByteView> said;
    for (ByteView rest = take_octets(signature, take_big_endian(signature, version == 6 ? 4 : 2));
         !rest.empty();) {
      ByteView subpacket = take_octets(rest, take_length(rest, take_big_endian(rest, 1)));
      const auto type = static_cast<Subpacket>(take_big_endian(subpacket, 1) & 0x7f);
      said[type] = subpacket;
    }
    const auto number = [&](Subpacket type) { return said.contains(type) ? take_time(said[type]) : Time(); };
    const bool is_owners = said.contains(Subpacket::key_flags) || said.contains(Subpacket::key_lifetime);
    if (const Time made = number(Subpacket::creation_time); is_owners && made >= latest_) {
      latest_ = made;
      expiries.erase(fingerprint_);
      if (const Seconds lifetime = number(Subpacket::key_lifetime).since_1970; lifetime != 0) {
        expiries[fingerprint_] = created_ + lifetime;
      }
    }
  }

private:
  enum class Subpacket { creation_time = 2, key_lifetime = 9, key_flags = 27 };

  static Time take_time(ByteView& rest) { return {static_cast<Seconds>(take_big_endian(rest, 4))}; }

  std::string fingerprint_;
  Time created_;
  Time latest_;
};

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
  std::optional<KeyLifetime> key;
  while (!keyring.empty()) {
    const auto [type, body, whole] = take_packet(keyring);
    switch (type) {
    case PacketType::public_key: all.push_back({.fingerprint = key.emplace(body).fingerprint()}); break;
    case PacketType::public_subkey: current().subkeys.push_back(key.emplace(body).fingerprint()); break;
    case PacketType::user_id: current().user += current().user.empty() ? as_text(body) : ""; break;
    case PacketType::signature: {
      std::map<std::string, Time>& expiries = current().expiries;
      key.value().heed(body, expiries);
      break;
    }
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
