#include "core/format/release/release.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/format/deb822/stanza.hpp"

#include <algorithm>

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

std::optional<Time> date_field(const Stanza& fields, std::string_view name) {
  const std::string_view text = fields.get(name);
  const std::optional<Time> time = parse_release_date(text);
  if (!time && !text.empty()) {
    throw bad_release(concat("its ", name, " is not like \"Sat, 17 May 2025 08:47:01 UTC\""));
  }
  return time;
}

Stanza release_fields(std::string_view text) {
  // A comment would be a field to apt, which allows none in a Release.
  if (text.starts_with('#') || text.find("\n#") != std::string_view::npos) {
    throw bad_release("a line starts with #, which a Release may not have");
  }
  std::vector<Stanza> stanzas = parse_stanzas(text, Comments::none);
  stanzas.front().require_plain_lines();
  if (stanzas.front().fields.empty()) {
    throw bad_release("it has no fields");
  }
  if (const auto name = stanzas[0].repeated_name()) {
    throw bad_release(concat("it has the field ", name->substr(0, 80), " twice"));
  }
  return std::move(stanzas[0]);
}

} // namespace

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
  const Stanza fields = release_fields(release.text);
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
  const Stanza fields = release_fields(text);
  return parse_listed_files(fields.get("SHA256"), fields.get("SHA512"));
}

} // namespace spxsign
