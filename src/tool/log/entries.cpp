#include "tool/log/entries.hpp"

#include "core/base/failure.hpp"
#include "core/base/quote.hpp"
#include "core/base/text.hpp"
#include "core/format/log/proof.hpp"
#include "core/format/release/place.hpp"

namespace spxsign {
namespace {

/// A name or a version could otherwise pass for the words around it.
std::string entry_word(std::string_view text) { return in_quotes_if_unclear(text, " ;"); }

} // namespace

std::optional<Statement> statement_in(const std::string& entry) {
  std::optional<Statement> statement;
  input_failure_of([&] { statement = Statement::parse(entry); });
  return statement;
}

void report_entry(Console& console, const std::string& log, std::uint64_t index, const std::string& entry,
                  const std::optional<Statement>& statement) {
  Json details;
  details.set("type", statement ? "statement" : "other").set("index", index);
  details.set("hash", to_hex(log_leaf_hash(as_bytes(entry))));
  if (!statement) {
    constexpr std::size_t shown = 60;
    console.succeed(log,
                    concat(index,
                           "  not a statement that this program can read: ", count_of(entry.size(), "byte"),
                           " that start with ", in_quotes(entry.substr(0, shown))),
                    details.set("base64", to_base64(as_bytes(entry))));
    return;
  }
  std::string line = concat(index, "  ", format_time(statement->created), "  key ", short_hex(statement->key),
                            "  ", kind_name(statement->kind));
  details.set("key", to_hex(statement->key)).set("kind", kind_name(statement->kind));
  details.set("created", statement->created)
      .set("expires", statement->expires)
      .set("comment", statement->comment);
  if (statement->kind != Kind::batch) {
    const std::string digest = to_hex(statement->digests.sha256);
    line += concat(' ', digest.substr(0, 16), ' ', entry_word(statement->name));
    details.set("name", statement->name).set("size", statement->digests.size).set("sha256", digest);
  }
  if (const std::optional<PackageIdentity>& package = statement->package) {
    line += concat("; package ", entry_word(package->name), ' ', entry_word(package->version));
    details.set("package", package->name)
        .set("version", package->version)
        .set("architecture", package->architecture);
  }
  if (statement->kind == Kind::release) {
    const ReleasePlace place = ReleasePlace::of(*statement).value_or(ReleasePlace());
    for (const std::string& path : place.paths) {
      line += concat("; suite ", path.empty() ? "/" : entry_word(path));
    }
    line += statement->date ? "; dated " + format_time(*statement->date) : "";
    details.set("date", statement->date).set("paths", place.paths).set("origin", place.origin);
  }
  console.succeed(log, line, details);
}

} // namespace spxsign
