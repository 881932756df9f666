#include "core/format/request/request.hpp"

#include "core/base/file_name.hpp"
#include "core/base/text.hpp"

namespace spxsign {
namespace {

constexpr std::size_t code_groups = 5;
constexpr std::size_t code_group_digits = 4;

FieldWriter request_fields(const Request& request) {
  FieldWriter fields = request_format.start();
  fields.add("Algorithm", request.scheme->name)
      .add("Key", request.key)
      .add("Nonce", request.nonce)
      .add("Batch", request.batch ? "yes" : "no")
      .add("Expires", request.expires)
      .add("Comment", request.comment);
  for (const auto& [kind, name, digests, package] : request.files) {
    fields.add("Kind", kind_name(kind))
        .add("Name", name)
        .add("Size", digests.size)
        .add("SHA256", digests.sha256);
    fields.add("SHA512", request.scheme->needs_sha512 ? digests.sha512 : std::nullopt);
    if (package) {
      fields.add("Package", package->name)
          .add("Version", package->version)
          .add("Architecture", package->architecture);
    }
  }
  for (const auto& [release, keyring, paths, date] : request.releases) {
    fields.add_base64("Release", as_bytes(release.text));
    if (keyring) {
      fields.add("Keyring", keyring->id).add("Keyring-Serial", keyring->serial);
    }
    for (const std::string& path : paths) {
      fields.add("Path", path);
    }
    fields.add("Date", date);
  }
  return fields;
}

RequestDigest digest_of(const FieldWriter& fields) { return {Sha256::of(as_bytes(fields.text())).bytes}; }

RequestedFile read_requested_file(FieldReader& fields, const Scheme& scheme) {
  const std::optional<Kind> kind = parse_kind(fields.text("Kind"));
  if (!kind || !is_file_kind(*kind)) {
    throw Error(
        Reason::kind, "asks for a signature of a kind other than deb, tar or file",
        "do not sign it: keyrings and revocations have their own commands, and a release comes as its text");
  }
  RequestedFile file{*kind, fields.text("Name"), {fields.number("Size"), fields.hex<Sha256Digest>("SHA256")}};
  if (!is_plain_name(file.name)) {
    throw fields.bad_value("Name");
  }
  if (scheme.needs_sha512) {
    file.digests.sha512 = fields.hex<Sha512Digest>("SHA512");
  }
  if (kind == Kind::deb) {
    file.package =
        PackageIdentity{fields.text("Package"), fields.text("Version"), fields.text("Architecture")};
  }
  return file;
}

RequestedRelease read_requested_release(FieldReader& fields) {
  const Buffer text = fields.base64("Release");
  RequestedRelease requested{Release::parse(as_text(text))};
  if (requested.release.text != as_text(text)) {
    throw fields.problem("a release is not in its canonical form");
  }
  if (fields.next_is("Keyring")) {
    requested.keyring =
        KeyringReference{fields.hex<KeyringId>("Keyring"), fields.number("Keyring-Serial", 1)};
  }
  requested.paths = fields.repeated_text("Path");
  requested.date = fields.optional_time("Date");
  return requested;
}

} // namespace

std::string request_code(const RequestDigest& digest) {
  const std::string digits = to_hex(digest);
  std::vector<std::string> groups(code_groups);
  for (std::size_t i = 0; i < code_groups; ++i) {
    groups[i] = digits.substr(i * code_group_digits, code_group_digits);
  }
  return join(groups, "-");
}

bool is_request_code(std::string_view typed, const RequestDigest& digest) {
  std::string digits;
  for (const std::string_view group : split(typed, " \t\r\n-:")) {
    digits += lower_case(group);
  }
  return digits == to_hex(digest).substr(0, code_groups * code_group_digits);
}

Request Request::decode(ByteView bytes) {
  DocumentReader fields(bytes, request_format);
  Request request = read(fields);
  fields.finish();
  return request;
}

Request Request::read(FieldReader& fields) {
  Request request{.scheme = &read_algorithm(fields),
                  .key = fields.hex<Fingerprint>("Key"),
                  .nonce = fields.hex<decltype(nonce)>("Nonce"),
                  .batch = fields.one_of("Batch", {"yes", "no"}) == "yes",
                  .expires = fields.optional_time("Expires"),
                  .comment = fields.optional_text("Comment")};
  while (fields.next_is("Kind")) {
    request.files.push_back(read_requested_file(fields, *request.scheme));
  }
  while (fields.next_is("Release")) {
    request.releases.push_back(read_requested_release(fields));
  }
  if (fields.hex<RequestDigest>("Checksum") != request.digest()) {
    throw Error(Reason::altered, "was changed after it was created",
                "create the request again, and carry it on another medium");
  }
  if (request.files.empty() && request.releases.empty()) {
    throw fields.problem("it asks for nothing");
  }
  return request;
}

std::string Request::text() const {
  FieldWriter fields = request_fields(*this);
  return fields.add("Checksum", digest_of(fields)).text();
}

RequestDigest Request::digest() const { return digest_of(request_fields(*this)); }

} // namespace spxsign
