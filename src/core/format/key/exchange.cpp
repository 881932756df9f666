#include "core/format/key/exchange.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/document/secret_writer.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// In the order of their identifiers, 2.16.840.1.101.3.4.3.20 and up.
constexpr std::array<std::string_view, 12> identified_sets{
    "SLH-DSA-SHA2-128s",  "SLH-DSA-SHA2-128f",  "SLH-DSA-SHA2-192s",  "SLH-DSA-SHA2-192f",
    "SLH-DSA-SHA2-256s",  "SLH-DSA-SHA2-256f",  "SLH-DSA-SHAKE-128s", "SLH-DSA-SHAKE-128f",
    "SLH-DSA-SHAKE-192s", "SLH-DSA-SHAKE-192f", "SLH-DSA-SHAKE-256s", "SLH-DSA-SHAKE-256f"};
constexpr std::uint8_t first_arc = 20;

constexpr std::uint8_t der_integer = 0x02;
constexpr std::uint8_t der_bit_string = 0x03;
constexpr std::uint8_t der_octet_string = 0x04;
constexpr std::uint8_t der_sequence = 0x30;
constexpr std::uint8_t der_attributes = 0xa0;
constexpr std::uint8_t der_public_key = 0x81;

/// For lengths below 256, which all of these are.
Buffer der_header(std::uint8_t tag, std::size_t length) {
  const auto byte = static_cast<std::uint8_t>(length);
  return length < 0x80 ? Buffer{tag, byte} : Buffer{tag, 0x81, byte};
}

Buffer der_identifier(const Scheme& scheme) {
  const auto* const position = std::ranges::find(identified_sets, scheme.name);
  if (position == identified_sets.end()) {
    throw Error(Reason::usage, scheme.name + " has no identifier for PEM or DER", "give --format raw");
  }
  const auto arc = static_cast<std::uint8_t>(first_arc + (position - identified_sets.begin()));
  return {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x03, arc};
}

/// All that is written before the key, which comes last.
Buffer der_prefix(const Scheme& scheme, bool is_secret) {
  const Buffer identifier = der_identifier(scheme);
  const std::size_t size = is_secret ? scheme.secret_key_size : scheme.public_key_size;
  Buffer inner = is_secret ? Buffer{der_integer, 0x01, 0x00} : Buffer(); // PKCS#8's version
  append(inner, der_header(der_sequence, identifier.size()));
  append(inner, identifier);
  append(inner, is_secret ? der_header(der_octet_string, size) : der_header(der_bit_string, size + 1));
  if (!is_secret) {
    inner.push_back(0); // No unused bits.
  }
  Buffer prefix = der_header(der_sequence, inner.size() + size);
  append(prefix, inner);
  return prefix;
}

std::string pem_line(std::string_view edge, bool is_secret) {
  return concat("-----", edge, is_secret ? " PRIVATE" : " PUBLIC", " KEY-----");
}

/// Takes the contents of the first element off `der`, if it has that tag. It looks at tags and lengths only.
std::optional<ByteView> take_der(ByteView& der, std::uint8_t tag) {
  if (der.size() < 2 || der[0] != tag) {
    return std::nullopt;
  }
  // A length from 128 up is given in further bytes, of which two are enough here.
  const std::size_t further = der[1] == 0x81 ? 1 : der[1] == 0x82 ? 2 : 0;
  std::size_t length = further == 0 ? der[1] : 0;
  const ByteView rest = der.subspan(2);
  for (const std::uint8_t byte : rest.first(std::min(further, rest.size()))) {
    length = length << 8 | byte;
  }
  if (further + length > rest.size()) {
    return std::nullopt;
  }
  der = rest.subspan(further + length);
  return rest.subspan(further, length);
}

/// What follows the algorithm in a SubjectPublicKeyInfo, and may end a secret key too.
std::optional<ByteView> take_public_key(ByteView& der, std::uint8_t tag, const Scheme& scheme) {
  const std::optional<ByteView> bits = take_der(der, tag);
  const bool fits = bits && bits->size() == scheme.public_key_size + 1 && bits->front() == 0;
  return fits ? std::optional(bits->subspan(1)) : std::nullopt;
}

/// What follows the algorithm in a OneAsymmetricKey (RFC 5958): the key, any attributes, and in version 2
/// perhaps the public key.
std::optional<ByteView> take_secret_key(ByteView& der, const Scheme& scheme) {
  std::optional<ByteView> key = take_der(der, der_octet_string);
  if (key && key->size() != scheme.secret_key_size) { // Bouncy Castle 1.79 wraps it twice.
    ByteView wrapped = *key;
    key = take_der(wrapped, der_octet_string);
  }
  if (!key || key->size() != scheme.secret_key_size) {
    return std::nullopt;
  }
  take_der(der, der_attributes);
  if (der.empty()) {
    return key;
  }
  const std::optional<ByteView> public_key = take_public_key(der, der_public_key, scheme);
  if (public_key && !std::ranges::equal(*public_key, key->last(scheme.public_key_size))) {
    throw Error(Reason::malformed, "holds a secret key and a public key that do not belong together",
                "export the key again");
  }
  return public_key ? key : std::nullopt;
}

std::optional<ForeignKey> decode_der(ByteView der) {
  ByteView fields = take_der(der, der_sequence).value_or(ByteView());
  const std::optional<ByteView> version = take_der(fields, der_integer);
  const ByteView algorithm = take_der(fields, der_sequence).value_or(ByteView());
  if (!der.empty() || (version && (version->size() != 1 || version->front() > 1))) {
    return std::nullopt;
  }
  for (const std::string_view name : identified_sets) {
    if (const Scheme& scheme = *find_scheme(name); std::ranges::equal(algorithm, der_identifier(scheme))) {
      const std::optional<ByteView> key =
          version ? take_secret_key(fields, scheme) : take_public_key(fields, der_bit_string, scheme);
      if (key && fields.empty()) {
        return ForeignKey{&scheme, version.has_value(), SecretBuffer::copy_of(*key)};
      }
    }
  }
  return std::nullopt;
}

std::optional<ForeignKey> decode_pem(std::string_view text) {
  if (text.find("-----BEGIN ENCRYPTED PRIVATE KEY") != std::string_view::npos) {
    throw Error(Reason::unsupported, "is an encrypted PKCS#8 key",
                "decrypt it on the way: openssl pkey -in FILE | spxsign key import - -o NAME");
  }
  for (const bool is_secret : {true, false}) {
    const std::string begin = pem_line("BEGIN", is_secret);
    if (const std::size_t start = text.find(begin); start != std::string_view::npos) {
      const std::string_view rest = text.substr(start + begin.size());
      SecretBuffer der(rest.size() + 1);
      der.truncate(
          decode_base64(rest.substr(0, rest.find(pem_line("END", is_secret))), der.span()).value_or(0));
      if (std::optional<ForeignKey> key = decode_der(der.view())) {
        return key;
      }
      throw Error(Reason::malformed, "is a PEM key that is damaged, or not one of pure SLH-DSA",
                  "'openssl pkey -noout -text_pub' shows what it is");
    }
  }
  return std::nullopt;
}

} // namespace

ForeignKey decode_foreign_key(ByteView bytes, const Scheme* scheme) {
  std::optional<ForeignKey> key = decode_der(bytes);
  if (!key) {
    key = decode_pem(as_text(bytes));
  }
  if (key && scheme != nullptr && key->scheme != scheme) {
    throw Error(Reason::malformed, concat("is a key of ", key->scheme->name, ", not of ", scheme->name),
                "leave out -a");
  }
  if (key) {
    return std::move(*key);
  }
  if (scheme != nullptr &&
      (bytes.size() == scheme->secret_key_size || bytes.size() == scheme->public_key_size)) {
    return {scheme, bytes.size() == scheme->secret_key_size, SecretBuffer::copy_of(bytes)};
  }
  throw wrong_file(bytes, scheme != nullptr ? "a bare key of " + scheme->name
                                            : "an SLH-DSA key in PEM or DER (bare bytes need -a)");
}

SecretBuffer encode_foreign_key(const Scheme& scheme, ByteView bare, KeyForm form) {
  const bool is_secret = bare.size() == scheme.secret_key_size;
  SecretWriter binary(4 * kib);
  binary.add(as_text(form == KeyForm::raw ? Buffer() : der_prefix(scheme, is_secret)));
  binary.add(as_text(bare));
  if (form != KeyForm::pem) {
    return binary.finish();
  }
  SecretWriter text(4 * kib);
  text.add(pem_line("BEGIN", is_secret) + '\n');
  text.add_base64_lines(binary.finish().view(), "");
  text.add(pem_line("END", is_secret) + '\n');
  return text.finish();
}

} // namespace spxsign
