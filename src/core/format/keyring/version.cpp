#include "core/format/keyring/version.hpp"

#include "core/base/text.hpp"
#include "core/format/statement/signature_file.hpp"

#include <algorithm>

namespace spxsign {
namespace {

void read_signers_needed(FieldReader& fields, std::map<Kind, std::size_t>& needed) {
  for (const std::string& rule : fields.repeated_text("Signers")) {
    std::string_view count = rule;
    const std::string_view name = take_until(count, '=');
    require_no_later_kind(name);
    const std::optional<Kind> kind = parse_delegable_kind(name);
    const std::optional<std::uint64_t> number = parse_number(count);
    if (!kind || number < 2U || number > most_blocks || (!needed.empty() && needed.rbegin()->first >= kind)) {
      throw fields.bad_value("Signers");
    }
    needed[*kind] = static_cast<std::size_t>(*number);
  }
}

/// Format 2 grows here: by fields that a reader must know, and after them by X- fields, which it need not.
void read_later_fields(FieldReader& fields, KeyringVersion& version) {
  if (fields.next_is("OpenPGP")) {
    version.openpgp = fields.base64("OpenPGP");
  }
  if (const std::vector<std::string> lines = fields.repeated_text("Log-Policy"); !lines.empty()) {
    const LogPolicy policy = LogPolicy::parse(join(lines, "\n"));
    version.log_policy = policy.lines == lines ? policy : throw fields.bad_value("Log-Policy");
  }
  const std::string_view name = fields.next_name();
  const bool is_field_name = !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && name.find(' ') == name.npos;
  if (is_field_name && !name.starts_with("X-") &&
      std::ranges::count(split(keyring_format.fields), name) == 0) {
    throw Error(
        Reason::unsupported,
        concat("is a keyring with the field ", name.substr(0, 60), ", which is newer than this program"),
        "upgrade spxsign");
  }
  version.extensions = read_extensions(fields);
}

} // namespace

KeyringVersion KeyringVersion::read(DocumentReader& fields) {
  KeyringVersion version{.id = fields.hex<KeyringId>("Id"),
                         .name = fields.text("Name"),
                         .serial = fields.number("Serial", 1),
                         .expires = fields.time("Expires")};
  if (fields.next_is("Previous")) {
    version.previous = fields.hex<Fingerprint>("Previous");
  }
  version.threshold = static_cast<std::size_t>(fields.number("Threshold", 1, most_roots));
  while (fields.next_is("Role")) {
    if (fields.one_of("Role", {version.signers.empty() ? "root" : "signer", "signer"}) == "root") {
      version.roots.push_back(PublicKey::read(fields));
    } else {
      version.signers.push_back({PublicKey::read(fields), Scope::read(fields)});
    }
  }
  read_signers_needed(fields, version.signers_needed);
  while (fields.next_is("Revoked")) {
    const auto key = fields.hex<Fingerprint>("Revoked");
    if (!version.revoked.empty() && *version.revoked.rbegin() >= key) {
      throw fields.bad_value("Revoked");
    }
    version.revoked.insert(key);
  }
  if (fields.version() > 1) {
    read_later_fields(fields, version);
  }
  if (fields.next_name().starts_with("X-")) {
    throw fields.problem("X- fields need format 2, and stand in the order of their names");
  }
  if (fields.version() != version.format()) {
    throw fields.problem("it is in format 2, but has no field of that format");
  }
  if (const std::optional<std::string> flaw = version.flaw()) {
    throw fields.problem(*flaw);
  }
  return version;
}

KeyringVersion KeyringVersion::parse(std::string_view text) {
  DocumentReader fields(as_bytes(text), keyring_format);
  KeyringVersion version = read(fields);
  fields.finish();
  return version;
}

std::string KeyringVersion::text() const {
  FieldWriter fields;
  fields.add(keyring_format.type, format());
  fields.add("Id", id).add("Name", name).add("Serial", serial).add("Expires", expires);
  fields.add("Previous", previous).add("Threshold", threshold);
  for (const PublicKey& root : roots) {
    root.write(fields.add("Role", "root"));
  }
  for (const Grant& signer : signers) {
    signer.key.write(fields.add("Role", "signer"));
    signer.scope.write(fields);
  }
  for (const auto& [kind, count] : signers_needed) {
    fields.add("Signers", concat(kind_name(kind), '=', count));
  }
  for (const Fingerprint& key : revoked) {
    fields.add("Revoked", key);
  }
  if (!openpgp.empty()) {
    fields.add_base64("OpenPGP", openpgp);
  }
  for (const std::string& line : log_policy.value_or(LogPolicy()).lines) {
    fields.add("Log-Policy", line);
  }
  for (const auto& [field, value] : extensions) {
    fields.add(field, value);
  }
  return fields.text();
}

Fingerprint KeyringVersion::fingerprint() const { return {Sha256::of(as_bytes(text())).bytes}; }

const PublicKey* KeyringVersion::find_root(const Fingerprint& key) const {
  const auto found = std::ranges::find(roots, key, &PublicKey::fingerprint);
  return found == roots.end() ? nullptr : &*found;
}

const Grant* KeyringVersion::find_signer(const Fingerprint& key) const {
  const auto found =
      std::ranges::find_if(signers, [&](const Grant& grant) { return grant.key.fingerprint() == key; });
  return found == signers.end() ? nullptr : &*found;
}

std::size_t KeyringVersion::needed_for(Kind kind) const {
  return signers_needed.contains(kind) ? signers_needed.at(kind) : 1;
}

bool KeyringVersion::has_same_roots(const KeyringVersion& other) const {
  return threshold == other.threshold && roots.size() == other.roots.size() &&
         std::ranges::all_of(
             roots, [&](const PublicKey& root) { return other.find_root(root.fingerprint()) != nullptr; });
}

std::vector<const PublicKey*> KeyringVersion::keys() const {
  std::vector<const PublicKey*> all;
  std::ranges::transform(roots, std::back_inserter(all), [](const PublicKey& root) { return &root; });
  std::ranges::transform(signers, std::back_inserter(all), [](const Grant& signer) { return &signer.key; });
  return all;
}

std::optional<std::string> KeyringVersion::flaw() const {
  if (roots.size() > most_roots) {
    return concat("it has more than the limit of ", most_roots, " roots");
  }
  if (threshold > roots.size()) {
    return concat("its threshold is ", threshold, ", but it has ", count_of(roots.size(), "root"));
  }
  // Compares the keys' bytes and not their fingerprints, so that one key cannot count twice under the names
  // of two algorithms.
  std::set<std::string_view> seen;
  for (const PublicKey* key : keys()) {
    if (!seen.insert(as_text(key->bare())).second) {
      return concat("key ", key->describe(), " stands in it twice");
    }
    if (key->rehearsal || revoked.contains(key->fingerprint())) {
      return concat("key ", key->describe(),
                    key->rehearsal ? " comes from a rehearsal" : " is revoked in it");
    }
  }
  return std::nullopt;
}

} // namespace spxsign
