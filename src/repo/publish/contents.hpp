// Checks a repository's files against its release: first the indexes, then what those list.
#pragma once

#include "core/base/error.hpp"
#include "repo/publish/suite.hpp"

#include <functional>

namespace spxsign {

/// A Packages or Sources file that is as the release lists it.
struct CheckedIndex {
  std::string path;
  Listing stored;
  /// What it must decompress to, if the release says.
  std::optional<Listing> contents;
};

struct IndexFindings {
  [[nodiscard]] std::string describe_missing() const;
  [[nodiscard]] std::string describe_stale() const;

  /// One for each index, whichever compressions it has.
  std::vector<CheckedIndex> indexes;
  std::size_t files_checked = 0;
  /// Listed indexes that are there in no compression. A partial mirror has many.
  std::vector<std::string> missing;
  /// Files that apt never fetches, and that are not as listed or not there.
  std::vector<std::string> stale;
};

/// Sums up a check of `files`. `copies` has, for each of them, where it was found.
IndexFindings gather_indexes(const std::vector<Listing>& files,
                             const std::vector<std::vector<std::string>>& copies);

/// Every listed index that is there, under its name or by its hash, must be as listed. Throws otherwise.
IndexFindings check_indexes(const SuiteFolder& suite, const Release& release, unsigned threads);

/// Hands over each package and source file that one index lists, and to `passed_over` each entry that names
/// no file which apt would download.
void for_each_pool_file(const CheckedIndex& index, const std::function<void(const Listing&)>& visit,
                        const std::function<void(const Error&)>& passed_over);

/// Hashes each package and source file that the indexes list, holding only a few at a time. Tells `fault` of
/// each that is missing or different, on the calling thread. Returns how many files there were in all.
std::uint64_t check_pool(const SuiteFolder& suite, const std::vector<CheckedIndex>& indexes, unsigned threads,
                         const std::function<void(const Error&)>& fault,
                         const std::function<void(const Error&)>& passed_over);

} // namespace spxsign
