#include "repo/apt/gate/offers.hpp"

#include "core/base/text.hpp"

namespace spxsign::apt {

Offers::Offers(const Survey& survey, const std::vector<SurveyedSuite>& suites,
               const std::vector<Arrival>& arrivals)
    : survey_(survey), suites_(suites), arrivals_(arrivals) {
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    arrivals_by_name_.emplace(arrivals[i].package, i);
  }
  enrolled_ = read_suites(true);
}

const std::vector<IndexEntry>& Offers::enrolled(const Arrival& arrival) const {
  return enrolled_.at(static_cast<std::size_t>(&arrival - arrivals_.data()));
}

const std::vector<IndexEntry>& Offers::others(const Arrival& arrival) {
  if (others_.empty()) {
    others_ = read_suites(false);
  }
  return others_.at(static_cast<std::size_t>(&arrival - arrivals_.data()));
}

Offers::Entries Offers::read_suites(bool enrolled) {
  Entries entries(arrivals_.size());
  for (const SurveyedSuite& suite : suites_) {
    if (suite.enrolled != enrolled) {
      continue;
    }
    for (const std::string& index : survey_.lists().package_indexes(suite)) {
      // A flat source can name the very folder that holds an enrolled suite's index, and so share that file.
      if (!indexes_read_.insert(index).second && !enrolled) {
        continue;
      }
      // Whatever the failure, that index vouches for nothing, and other sources must not be held back by it.
      if (std::optional<Error> failure = attempt([&] { read(suite, index, entries); })) {
        doubts_.push_back({&suite, std::move(*failure)});
      }
    }
  }
  return entries;
}

/// "arrival size sha256 sha512" for each arrival that the stanza describes. What it lacks is left empty.
std::string Offers::lines_for(const Stanza& stanza) const {
  std::string lines;
  for (auto [named, end] = arrivals_by_name_.equal_range(lower_case(stanza.get("Package"))); named != end;
       ++named) {
    const Arrival& arrival = arrivals_[named->second];
    if (stanza.get("Version") == arrival.version && stanza.get("Architecture") == arrival.architecture) {
      const Listing file = listed_package(stanza);
      lines +=
          concat(named->second, ' ', file.size ? concat(*file.size) : "", ' ',
                 file.sha256 ? to_hex(*file.sha256) : "", ' ', file.sha512 ? to_hex(*file.sha512) : "", '\n');
    }
  }
  return lines;
}

void Offers::read(const SurveyedSuite& suite, const std::string& index, Entries& entries) const {
  const std::string lines =
      survey_.scan_index(suite, index, [this](const Stanza& stanza) { return lines_for(stanza); });
  for (std::string_view line : split(lines, "\n")) {
    IndexEntry& entry =
        entries.at(parse_number(take_until(line, ' ')).value()).emplace_back(IndexEntry{&suite});
    entry.file.size = parse_number(take_until(line, ' '));
    entry.file.sha256 = parse_hex<Sha256Digest>(take_until(line, ' '));
    entry.file.sha512 = parse_hex<Sha512Digest>(line);
  }
}

} // namespace spxsign::apt
