#include "core/trust/identity.hpp"

#include "core/base/percent.hpp"
#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// The name in apt's cache and from `apt-get download`, which keeps the epoch that a pool drops.
std::string apt_cache_name(const Statement& statement) {
  const PackageIdentity& package = *statement.package;
  const std::size_t dot = statement.name.rfind('.');
  return concat(percent_encode(package.name, "%_:"), '_', percent_encode(package.version, "%_:"), '_',
                percent_encode(package.architecture, "%_:."),
                dot == std::string::npos ? ".deb" : statement.name.substr(dot));
}

/// The name in a repository's pool, from one in apt's cache.
std::string pool_name(const Statement& statement) {
  const PackageIdentity& package = *statement.package;
  const std::size_t colon = package.version.find(':');
  return concat(package.name, '_', package.version.substr(colon == std::string::npos ? 0 : colon + 1), '_',
                package.architecture, statement.name.substr(statement.name.rfind('.')));
}

/// apt renames a package that it downloads, and whoever puts that file into a pool renames it back.
bool is_renamed_package(const Statement& statement, const std::string& name) {
  const std::string cached = apt_cache_name(statement);
  return name == cached || (statement.name == cached && name == pool_name(statement));
}

/// For a package's identity that is what the package says, whatever the statement claims.
std::optional<std::string> actual_value(const Subject& subject, const Block& block, std::string_view field) {
  constexpr std::array<std::pair<std::string_view, std::string PackageIdentity::*>, 3> from_control{{
      {"Package", &PackageIdentity::name},
      {"Version", &PackageIdentity::version},
      {"Architecture", &PackageIdentity::architecture},
  }};
  for (const auto& [name, member] : from_control) {
    if (block.statement.package && equal_ignoring_case(field, name)) {
      return subject.observed.package().*member;
    }
  }
  for (const auto& [name, value] : statement_fields(block.text)) {
    if (equal_ignoring_case(field, name)) {
      return value;
    }
  }
  return std::nullopt;
}

void require_name(const Subject& subject, const Statement& statement) {
  const auto expects = [&](std::string_view field) {
    return std::ranges::any_of(subject.expectations, [&](const Expectation& wanted) {
      return equal_ignoring_case(wanted.field, field);
    });
  };
  if (subject.any_name || expects("Name") || (expects("Package") && expects("Version")) ||
      subject.observed.name == statement.name ||
      (statement.package && is_renamed_package(statement, subject.observed.name))) {
    return;
  }
  throw Error(Reason::name,
              concat("was signed as \"", statement.name, "\", but ",
                     subject.observed.name.empty() ? "has no name here"
                                                   : concat("is named \"", subject.observed.name, '"')),
              "if that is the file you want, rename it or give --expect Name=NAME; --any-name accepts any");
}

} // namespace

Kind require_kind(const Subject& subject, const Statement& statement) {
  // The signed name is evidence too, so that a renamed archive keeps its kind. It can only make the kind
  // stricter.
  const Kind observed = subject.observed.kind;
  const Kind kind = is_file_kind(observed) ? std::min(observed, kind_by_name(statement.name)) : observed;
  if (statement.kind != kind) {
    throw Error(
        Reason::kind,
        concat("is of kind ", kind_name(kind), ", but was signed as kind ", kind_name(statement.kind)),
        statement.kind == Kind::release ? "check a release with 'spxsign repo verify'"
                                        : "get the signature that was made for this file");
  }
  return kind;
}

void require_identity(const Subject& subject, const Block& block) {
  for (const auto& [field, wanted] : subject.expectations) {
    if (const std::optional<std::string> actual = actual_value(subject, block, field); actual != wanted) {
      throw Error(Reason::unexpected,
                  actual ? concat("has ", field, " \"", *actual, "\", but \"", wanted, "\" is expected")
                         : concat("has no ", field, ", but \"", wanted, "\" is expected"),
                  "check that this is the file you want");
    }
  }
  if (is_file_kind(block.statement.kind)) {
    require_name(subject, block.statement);
  }
}

} // namespace spxsign
