// apt does not say which source a package came from. So a package passes on what vouches for its digest, and
// the indexes of a release that was not accepted are never even parsed.
#include "repo/apt/gate/gate.hpp"

#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "repo/apt/state/integration.hpp"
#include "repo/apt/state/survey.hpp"
#include "repo/debian/index.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <set>

namespace spxsign::apt {
namespace {

/// An index's entry for a package that is arriving.
struct Offer {
  const Arrival* arrival;
  const ConfiguredSuite* suite;
  Listing file;
};

struct StoredIndex {
  const ConfiguredSuite* suite;
  std::string path;
  /// What an accepted release lists for it. Nothing for a source that is not enrolled.
  std::optional<Listing> contents;
  std::vector<Offer> offers;
  std::optional<Error> fault;
};

/// An enrolled source with lists that cannot be believed.
struct Doubt {
  const ConfiguredSuite* suite;
  Error why;
};

bool fits(const Offer& offer) {
  const InputFile file = InputFile::regular(offer.arrival->path);
  return !attempt([&] { check_listed(file, offer.file); });
}

class Gate {
public:
  Gate(const HookInput& input, const SignatureCheck& check_signature, unsigned threads)
      : config_(input.config), check_signature_(check_signature), threads_(threads), survey_(config_) {
    for (const Arrival& arrival : input.arrivals) {
      arrivals_.emplace(arrival.package, &arrival);
    }
    if (survey_.has_enrolments()) {
      suites_ = configured_suites(read_source_files(config_));
    }
    read_enrolled_offers();
    if (!doubts_.empty()) {
      read_other_offers();
    }
  }

  void judge(const Arrival& arrival) const {
    const auto doubt =
        std::ranges::find_if(doubts_, [&](const Doubt& each) { return may_supply(each, arrival); });
    if (doubt == doubts_.end() && !is_downloaded(arrival) && exists(arrival.path + ".spxsig")) {
      check_signature_(arrival.path);
      return;
    }
    const auto is_it = [&](const Offer& offer) { return offer.arrival == &arrival; };
    const auto vouches = [&](const Offer& offer) { return is_it(offer) && fits(offer); };
    if (std::ranges::any_of(enrolled_offers_, vouches)) {
      return;
    }
    if (const auto offer = std::ranges::find_if(enrolled_offers_, is_it); offer != enrolled_offers_.end()) {
      throw Error(Reason::altered,
                  concat("is not the ", arrival.title(), " that ", offer->suite->address.title(), " signed"),
                  is_downloaded(arrival) ? "run apt-get clean, then try again"
                                         : "give a package that you built a version of its own, or sign it");
    }
    if (doubt != doubts_.end() && std::ranges::none_of(other_offers_, vouches)) {
      throw Error(doubt->why.reason(),
                  concat("may come from ", doubt->suite->address.title(), ": ", doubt->why.message()),
                  doubt->why.hint());
    }
    if (requires_all(config_)) {
      throw Error(Reason::no_signature,
                  concat("no enrolled source offers ", arrival.title(), ", and it has no signature"),
                  "enrol its source, or allow it once with -o Spxsign::Require-All=false");
    }
  }

private:
  [[nodiscard]] bool is_downloaded(const Arrival& arrival) const {
    return is_same_file(directory_of(arrival.path), config_.path("Dir::Cache::archives"));
  }

  /// apt leaves the packages of a plain file: source where they are, and a mirror list may name any place.
  [[nodiscard]] bool may_supply(const Doubt& doubt, const Arrival& arrival) const {
    const Uri& repository = doubt.suite->address.repository;
    return is_downloaded(arrival) || repository.is_mirror_list() ||
           Uri{.path = quote(arrival.path)}.identity().starts_with(repository.identity());
  }

  void read_offers(StoredIndex& index) const {
    read_index(InputFile::regular(index.path), index.contents ? &*index.contents : nullptr,
               [&](const Stanza& stanza) {
                 for (auto [named, end] =
                          arrivals_.equal_range(lower_case(stanza.find("Package").value_or("")));
                      named != end; ++named) {
                   const Arrival* const arrival = named->second;
                   if (stanza.find("Version") == arrival->version &&
                       stanza.find("Architecture") == arrival->architecture) {
                     index.offers.push_back({arrival, index.suite, listed_package(stanza)});
                   }
                 }
               });
  }

  std::vector<Offer> offers_of(std::vector<StoredIndex>& indexes) const {
    parallel_for(indexes.size(), threads_,
                 [&](std::size_t i) { indexes[i].fault = attempt([&] { read_offers(indexes[i]); }); });
    std::vector<Offer> offers;
    for (const StoredIndex& index : indexes) {
      if (!index.fault) {
        offers.insert(offers.end(), index.offers.begin(), index.offers.end());
      }
    }
    return offers;
  }

  void add_vouched_indexes(const ConfiguredSuite& suite, std::vector<StoredIndex>& indexes) {
    const std::vector<std::string> paths = survey_.lists().package_indexes(suite);
    const std::optional<Release> release = paths.empty() ? std::nullopt : survey_.accepted_release(suite);
    const std::vector<Listing> listed = release ? release->files() : std::vector<Listing>();
    for (const std::string& path : paths) {
      const std::string name = base_name(uncompressed_name(path)).substr(suite.address.list_prefix().size());
      const auto file =
          std::ranges::find(listed, name, [](const Listing& each) { return list_name_of(each.path); });
      if (file == listed.end()) {
        doubts_.push_back(
            {&suite, Error(Reason::altered, "its release does not list this index", "run apt-get update")
                         .about(path)});
      } else {
        indexes.push_back({&suite, path, *file});
      }
    }
  }

  void read_enrolled_offers() {
    std::vector<StoredIndex> indexes;
    for (const ConfiguredSuite& suite : suites_) {
      const std::optional<Error> fault =
          survey_.is_enrolled(suite) ? attempt([&] { add_vouched_indexes(suite, indexes); }) : std::nullopt;
      if (fault) {
        doubts_.push_back({&suite, *fault});
      }
    }
    enrolled_offers_ = offers_of(indexes);
    for (const StoredIndex& index : indexes) {
      if (index.fault) {
        doubts_.push_back({index.suite, Error(index.fault->reason(), index.fault->message(),
                                              "remove that file and run apt-get update")});
      }
    }
  }

  void read_other_offers() {
    std::set<std::string> enrolled_paths;
    std::vector<StoredIndex> indexes;
    for (const ConfiguredSuite& suite : suites_) {
      const bool enrolled = survey_.is_enrolled(suite);
      for (const std::string& path : survey_.lists().package_indexes(suite)) {
        if (enrolled) {
          enrolled_paths.insert(path);
        } else {
          indexes.push_back({&suite, path});
        }
      }
    }
    std::erase_if(indexes, [&](const StoredIndex& index) { return enrolled_paths.contains(index.path); });
    other_offers_ = offers_of(indexes);
  }

  const Config& config_;
  const SignatureCheck& check_signature_;
  unsigned threads_;
  Survey survey_;
  std::multimap<std::string, const Arrival*> arrivals_;
  std::vector<ConfiguredSuite> suites_;
  std::vector<Offer> enrolled_offers_;
  std::vector<Offer> other_offers_;
  std::vector<Doubt> doubts_;
};

} // namespace

std::vector<Error> gate_refusals(const HookInput& input, const SignatureCheck& check_signature,
                                 unsigned threads) {
  std::vector<Error> refusals;
  if (input.arrivals.empty()) {
    return refusals;
  }
  const Gate gate(input, check_signature, threads);
  for (const Arrival& arrival : input.arrivals) {
    if (const std::optional<Error> refusal = attempt([&] { gate.judge(arrival); })) {
      refusals.push_back(refusal->about(arrival.path));
    }
  }
  return refusals;
}

} // namespace spxsign::apt
