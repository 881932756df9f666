#include "core/format/release/release.hpp"

#include "core/base/encoding.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/format/release/paragraph.hpp"

#include <algorithm>
#include <map>

namespace spxsign {
namespace {

Error bad_release(std::string cause) {
  return {Reason::malformed, std::move(cause), "generate the repository's metadata again"};
}

/// Up to four digits, or -1.
int date_number(std::string_view digits) {
  if (digits.empty() || digits.size() > 4 || !trim(digits, "0123456789").empty()) {
    return -1;
  }
  return static_cast<int>(*parse_number(concat('1', std::string(4 - digits.size(), '0'), digits)) % 10'000);
}

std::optional<Seconds> date_zone(std::string_view zone) {
  if (zone == "UTC" || zone == "GMT" || zone == "Z") {
    return 0;
  }
  const int clock = zone.size() == 5 && (zone[0] == '+' || zone[0] == '-') ? date_number(zone.substr(1)) : -1;
  if (clock < 0 || clock / 100 > 23 || clock % 100 > 59) {
    return std::nullopt;
  }
  return (zone[0] == '-' ? -1 : 1) * (clock / 100 * hour + clock % 100 * minute);
}

std::optional<Time> date_field(const Paragraph& fields, std::string_view name) {
  const std::string_view text = fields.get(name);
  const std::optional<Time> time = parse_release_date(text);
  if (!time && !text.empty()) {
    throw bad_release(concat("its ", name, " is not like \"Sat, 17 May 2025 08:47:01 UTC\""));
  }
  return time;
}

Paragraph release_fields(std::string_view text) {
  // A comment would be a field to apt, which allows none in a Release.
  if (text.starts_with('#') || text.find("\n#") != std::string_view::npos) {
    throw bad_release("a line starts with #, which a Release may not have");
  }
  std::vector<Paragraph> paragraphs = parse_paragraphs(text);
  if (paragraphs.size() != 1) {
    throw bad_release("it has no fields");
  }
  if (const auto name = paragraphs[0].repeated_name()) {
    throw bad_release(concat("it has the field ", name->substr(0, 80), " twice"));
  }
  return std::move(paragraphs[0]);
}

template <class Digest>
void merge_listed(std::map<std::string_view, Listing>& files, std::string_view field,
                  std::optional<Digest> Listing::* slot) {
  for (const std::string_view line : split(field, "\n")) {
    const std::vector<std::string_view> words = split(line);
    const auto digest = words.size() == 3 ? parse_hex<Digest>(words[0]) : std::nullopt;
    const auto size = digest ? parse_number(words[1]) : std::nullopt;
    if (!size) {
      throw bad_release(concat("\"", trim(line).substr(0, 200), "\" is not a digest, a size and a path"));
    }
    Listing& file = files.try_emplace(words[2], Listing{std::string(words[2]), *size}).first->second;
    if (file.size != *size || (file.*slot).value_or(*digest) != *digest) {
      throw bad_release(concat("it lists ", file.path, " twice, with different contents"));
    }
    file.*slot = digest;
  }
}

} // namespace

std::vector<Listing> parse_listed_files(std::string_view sha256_field, std::string_view sha512_field) {
  std::map<std::string_view, Listing> by_path;
  merge_listed(by_path, sha256_field, &Listing::sha256);
  merge_listed(by_path, sha512_field, &Listing::sha512);
  std::vector<Listing> files;
  files.reserve(by_path.size());
  for (auto& [path, file] : by_path) {
    files.push_back(std::move(file));
  }
  return files;
}

std::optional<Time> parse_release_date(std::string_view text) {
  constexpr std::array<std::string_view, 12> months{"jan", "feb", "mar", "apr", "may", "jun",
                                                    "jul", "aug", "sep", "oct", "nov", "dec"};
  const std::vector<std::string_view> words = split(text, " \t:");
  if (words.size() != 8 || words[0].size() != 4 || !words[0].ends_with(',')) {
    return std::nullopt;
  }
  const auto month = static_cast<int>(std::ranges::find(months, lower_case(words[2])) - months.begin()) + 1;
  const std::optional<Time> local =
      make_time(date_number(words[3]), month, date_number(words[1]), date_number(words[4]),
                date_number(words[5]), date_number(words[6]));
  const std::optional<Seconds> zone = date_zone(words[7]);
  if (!local || !zone || *local - *zone < Time{} || *local - *zone > end_of_time) {
    return std::nullopt;
  }
  return *local - *zone;
}

Release Release::parse(std::string_view file) {
  Release release{.text = canonical_release_text(file)};
  release.digest = Sha256::of(as_bytes(release.text));
  const Paragraph fields = release_fields(release.text);
  release.origin = fields.get("Origin");
  release.suite = fields.get("Suite");
  release.codename = fields.get("Codename");
  const std::optional<Time> date = date_field(fields, "Date");
  if (!date) {
    throw bad_release("it has no Date, without which an old release cannot be told from a new one");
  }
  release.date = *date;
  release.valid_until = date_field(fields, "Valid-Until");
  return release;
}

std::vector<Listing> Release::files() const {
  const Paragraph fields = release_fields(text);
  return parse_listed_files(fields.get("SHA256"), fields.get("SHA512"));
}

bool Release::is_called(std::string_view name) const {
  return !name.empty() && (name == suite || name == codename);
}

std::string Release::names() const {
  if (suite.empty() || codename.empty() || suite == codename) {
    const std::string& only = suite.empty() ? codename : suite;
    return only.empty() ? "no named suite" : only;
  }
  return concat(suite, " (", codename, ')');
}

} // namespace spxsign
