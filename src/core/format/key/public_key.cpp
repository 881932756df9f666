#include "core/format/key/public_key.hpp"

#include "core/base/quote.hpp"
#include "core/base/text.hpp"
#include "core/crypto/hash/sha2.hpp"
#include "core/crypto/registry/registry.hpp"

#include <algorithm>

namespace spxsign {
namespace {

std::string label_in_brackets(std::string_view label) {
  return label.empty() ? "" : concat(" (", in_quotes_if_unclear(label, "();"), ')');
}

FieldWriter public_key_fields(const PublicKey& key) {
  FieldWriter fields = public_key_format.start();
  key.write(fields);
  return fields;
}

} // namespace

std::optional<Fingerprint> parse_fingerprint(std::string_view text) {
  std::string digits;
  for (const std::string_view group : split(text, " \t\r\n:")) {
    digits += group;
  }
  return parse_hex<Fingerprint>(digits);
}

std::string short_hex(const Fingerprint& fingerprint) {
  return to_hex(std::span(fingerprint.bytes).first(8));
}

const Scheme& read_algorithm(FieldReader& fields) {
  const std::string name = fields.text("Algorithm");
  const Scheme* const scheme = find_scheme(name);
  if (scheme == nullptr) {
    throw Error(Reason::unsupported,
                concat("uses the algorithm ", name.substr(0, 60), ", which this program lacks"),
                "upgrade spxsign; 'spxsign params list' shows the algorithms of this build");
  }
  return scheme->name == name ? *scheme : throw fields.bad_value("Algorithm");
}

PublicKey::PublicKey(const Scheme& scheme, Buffer bare, std::string its_label)
    : label(std::move(its_label)), scheme_(&scheme), bare_(std::move(bare)) {
  if (bare_.size() != scheme.public_key_size) {
    throw Error(Reason::malformed,
                concat("holds ", count_of(bare_.size(), "byte"), ", but a public key of ", scheme.name,
                       " has ", scheme.public_key_size),
                "check the algorithm and the file");
  }
  Sha256 hash;
  hash.update(as_bytes(scheme.name + '\0'));
  hash.update(bare_);
  fingerprint_.bytes = hash.finish().bytes;
}

std::string PublicKey::describe() const { return short_hex(fingerprint_) + label_in_brackets(label); }

std::string PublicKey::describe_fully() const {
  return concat(to_hex(fingerprint_), ' ', scheme_->name, label_in_brackets(label));
}

PublicKey PublicKey::read(FieldReader& fields) {
  const Scheme& scheme = read_algorithm(fields);
  const auto claimed = fields.hex<Fingerprint>("Key");
  std::string label = fields.optional_text("Label").value_or("");
  const bool rehearsal = fields.next_is("Rehearsal") && fields.one_of("Rehearsal", {"yes"}) == "yes";
  PublicKey key(scheme, fields.base64("Public-Key"), std::move(label));
  key.rehearsal = rehearsal;
  if (key.fingerprint() != claimed) {
    throw fields.problem("a key does not match its fingerprint");
  }
  return key;
}

void PublicKey::write(FieldWriter& fields) const {
  if (label.size() > label_limit) {
    throw Error(Reason::limit, "the label is longer than the limit of " + size_text(label_limit),
                "shorten it");
  }
  fields.add("Algorithm", scheme_->name).add("Key", fingerprint_);
  if (!label.empty()) {
    fields.add("Label", label);
  }
  if (rehearsal) {
    fields.add("Rehearsal", "yes");
  }
  fields.add_base64("Public-Key", bare_);
}

KeyChecksum key_checksum(std::string_view header, ByteView body) {
  Sha256 hash;
  hash.update(as_bytes(header));
  hash.update(body);
  KeyChecksum checksum;
  std::ranges::copy_n(hash.finish().bytes.begin(), checksum.bytes.size(), checksum.bytes.begin());
  return checksum;
}

std::string encode_public_key(const PublicKey& key) {
  FieldWriter fields = public_key_fields(key);
  return fields.add("Checksum", key_checksum(fields.text())).text();
}

PublicKey decode_public_key(ByteView bytes) {
  DocumentReader fields(bytes, public_key_format);
  PublicKey key = PublicKey::read(fields);
  if (fields.hex<KeyChecksum>("Checksum") != key_checksum(public_key_fields(key).text())) {
    throw fields.problem("its checksum does not match");
  }
  fields.finish();
  return key;
}

void require_trustworthy(const PublicKey& key, bool experimental) {
  if (key.rehearsal) {
    throw Error(Reason::rehearsal, concat("key ", key.describe(), " comes from a rehearsal"),
                "hold the real ceremony, without --rehearse, and use its key");
  }
  require_allowed(key.scheme(), experimental);
}

void require_allowed(const Scheme& scheme, bool experimental) {
  if (scheme.tier == Tier::research && !experimental) {
    throw Error(Reason::experimental, scheme.name + " is a research algorithm",
                "choose another from 'spxsign params list', or give --experimental");
  }
}

} // namespace spxsign
