#include "core/format/statement/statement.hpp"

#include "core/base/file_name.hpp"
#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/statement/batch.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr Format statement_format{"spxsign-signature", "a signature", ""};

void read_subject(FieldReader& fields, Statement& statement) {
  statement.name = fields.text("Name");
  if (!is_plain_name(statement.name)) {
    throw fields.bad_value("Name");
  }
  statement.digests.size = fields.number("Size");
  statement.digests.sha256 = fields.hex<Sha256Digest>("SHA256");
  if (statement.scheme->needs_sha512) {
    statement.digests.sha512 = fields.hex<Sha512Digest>("SHA512");
  }
  if (statement.kind == Kind::deb) {
    statement.package =
        PackageIdentity{fields.text("Package"), fields.text("Version"), fields.text("Architecture")};
  }
  if (statement.kind == Kind::release) {
    statement.date = fields.optional_time("Date");
    if (fields.next_is("Keyring")) {
      statement.keyring =
          KeyringReference{fields.hex<KeyringId>("Keyring"), fields.number("Keyring-Serial", 1)};
    }
  }
  if (is_file_kind(statement.kind) && fields.next_is("Leaf")) {
    statement.leaf = fields.number("Leaf");
    statement.leaves = fields.number("Leaves", *statement.leaf + 1);
  }
}

void read_batch(FieldReader& fields, Statement& statement) {
  statement.leaves = fields.number("Leaves", 1);
  statement.root.resize(batch_node_size(*statement.scheme));
  if (!decode_hex(fields.text("Root"), statement.root)) {
    throw fields.bad_value("Root");
  }
}

void write_subject(FieldWriter& fields, const Statement& statement) {
  fields.add("Name", statement.name)
      .add("Size", statement.digests.size)
      .add("SHA256", statement.digests.sha256);
  if (statement.scheme->needs_sha512) {
    fields.add("SHA512", statement.digests.sha512.value());
  }
  if (const std::optional<PackageIdentity>& package = statement.package) {
    fields.add("Package", package->name)
        .add("Version", package->version)
        .add("Architecture", package->architecture);
  }
  fields.add("Date", statement.date);
  if (statement.keyring) {
    fields.add("Keyring", statement.keyring->id).add("Keyring-Serial", statement.keyring->serial);
  }
  if (statement.leaf) {
    fields.add("Leaf", statement.leaf).add("Leaves", statement.leaves);
  }
}

} // namespace

Statement Statement::parse(std::string_view text) {
  FieldReader fields(text, Reason::garbled, statement_format.noun);
  if (const std::uint64_t version = fields.number(statement_format.type, 1);
      version > statement_format.version) {
    throw newer_format(statement_format.noun, version);
  }
  Statement statement;
  statement.scheme = &read_algorithm(fields);
  statement.key = fields.hex<Fingerprint>("Key");
  const std::string kind_word = fields.text("Kind");
  require_no_later_kind(kind_word);
  const std::optional<Kind> kind = parse_kind(kind_word);
  statement.kind = kind ? *kind : throw fields.bad_value("Kind");
  (kind == Kind::batch ? read_batch : read_subject)(fields, statement);
  statement.created = fields.time("Created");
  if (kind != Kind::batch) {
    statement.expires = fields.optional_time("Expires");
  }
  statement.comment = fields.optional_text("Comment");
  statement.extensions = read_extensions(fields);
  fields.number("Length", statement.length(), statement.length());
  if (statement.text() != text) {
    throw fields.problem("its statement is not in the one spelling that can be signed");
  }
  return statement;
}

std::string Statement::text() const {
  FieldWriter fields = statement_format.start();
  fields.add("Algorithm", scheme->name).add("Key", key).add("Kind", kind_name(kind));
  if (kind == Kind::batch) {
    fields.add("Leaves", leaves).add("Root", to_hex(root));
  } else {
    write_subject(fields, *this);
  }
  fields.add("Created", created).add("Expires", expires).add("Comment", comment);
  for (const auto& [field, value] : extensions) {
    fields.add(field, value);
  }
  std::string spelled = fields.add("Length", length()).text() + '\n';
  if (spelled.size() > statement_limit) {
    throw over_limit("a statement", statement_limit);
  }
  return spelled;
}

std::size_t Statement::length() const {
  return leaf ? batch_path_nodes(*leaf, leaves) * batch_node_size(*scheme) : scheme->signature_size;
}

std::vector<std::pair<std::string, std::string>> statement_fields(std::string_view text) {
  std::vector<std::pair<std::string, std::string>> all;
  for (FieldReader fields(text, Reason::garbled, statement_format.noun); !fields.at_end();) {
    const std::string name(fields.next_name());
    all.emplace_back(name, fields.text(name));
  }
  return all;
}

} // namespace spxsign
