#include "repo/signing/pending.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/text/tidy.hpp"

namespace spxsign {
namespace {

/// The request, and as much again for its paths and for a keyring.
constexpr std::size_t pending_limit = 2 * (request_limit + keyring_file_limit);

std::string record_path(const std::string& folder, const RequestDigest& digest) {
  return join_path(folder, request_code(digest) + ".pending");
}

void write_publishing(FieldWriter& fields, const PublishOptions& options) {
  fields.add("Append", options.append ? "yes" : "no").add("Keep", options.keep);
  if (!options.output.empty()) {
    fields.add("Output", options.output);
  }
  for (const std::string& path : options.openpgp_keyrings) {
    fields.add("OpenPGP-Keyring", path);
  }
  if (const std::string keyring = options.keyring.text(); !keyring.empty()) {
    fields.add_base64("Publish", as_bytes(keyring));
  }
}

PublishOptions read_publishing(FieldReader& fields) {
  PublishOptions options;
  options.append = fields.one_of("Append", {"yes", "no"}) == "yes";
  options.keep = static_cast<Seconds>(fields.number("Keep", 0, end_of_time.since_1970));
  options.output = fields.optional_text("Output").value_or("");
  options.openpgp_keyrings = fields.repeated_text("OpenPGP-Keyring");
  if (fields.next_is("Publish")) {
    options.keyring = KeyringFile::decode(fields.base64("Publish"));
  }
  return options;
}

} // namespace

PendingRequest PendingRequest::decode(ByteView bytes) {
  DocumentReader fields(bytes, pending_format);
  PendingRequest pending{.key = PublicKey::read(fields),
                         .directory = fields.text("Directory"),
                         .files = fields.repeated_text("File")};
  while (fields.next_is("Operand")) {
    pending.suites.push_back({fields.text("Operand"), fields.text("Folder")});
  }
  pending.armor = fields.one_of("Armor", {"yes", "no"}) == "yes" ? Armor::yes : Armor::no;
  pending.publishing = read_publishing(fields);
  if (!fields.enter(request_format)) {
    throw fields.problem("the request is missing");
  }
  pending.request = Request::read(fields);
  fields.finish();
  if (pending.files.size() != pending.request.files.size() ||
      pending.suites.size() != pending.request.releases.size()) {
    throw fields.problem("its paths do not match the request");
  }
  return pending;
}

PendingRequest PendingRequest::load(const std::string& folder, const RequestDigest& digest) {
  const std::string path = record_path(folder, digest);
  if (exists(path)) {
    PendingRequest pending = concerning(path, [&] {
      return decode(read_document(InputFile::regular(path), pending_limit, pending_format).view());
    });
    if (pending.request.digest() == digest) {
      return pending;
    }
  }
  throw Error(Reason::unexpected,
              concat("answers request ", request_code(digest), ", which is not among those in ", folder),
              "if that is not the code that 'request create' showed, the request was changed on its way; "
              "otherwise give that run's folder with --pending");
}

std::string PendingRequest::text() const {
  FieldWriter fields = pending_format.start();
  key.write(fields);
  fields.add("Directory", directory);
  for (const std::string& file : files) {
    fields.add("File", file);
  }
  for (const Suite& suite : suites) {
    fields.add("Operand", suite.operand).add("Folder", suite.folder);
  }
  write_publishing(fields.add("Armor", armor == Armor::yes ? "yes" : "no"), publishing);
  return fields.text() + request.text();
}

std::string PendingRequest::save(const std::string& folder) const {
  const std::string record = text();
  if (record.size() > pending_limit) {
    throw over_limit(pending_format.noun, pending_limit);
  }
  make_directories(folder, Access::owner);
  std::string path = record_path(folder, request.digest());
  write_file(path, as_bytes(record));
  return path;
}

} // namespace spxsign
