#include "repo/publish/contents.hpp"

#include "core/base/encoding.hpp"
#include "core/base/failure.hpp"
#include "core/base/file_name.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "repo/debian/index.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

namespace spxsign {
namespace {

/// What reprepro calls the files of an export until its Release is signed.
constexpr std::string_view staged_suffix = ".new";
constexpr std::size_t pool_batch = 2048;
/// Packages for all architectures stand in many indexes. Remembering only large ones bounds the memory.
constexpr std::uint64_t worth_remembering = mib;

std::string listed_path(const std::string& folder, const Listing& file) {
  if (!is_path_below(file.path)) {
    throw Error(Reason::malformed, concat("lists \"", file.path, "\", which lies outside the repository"),
                "generate the metadata again with paths that lead down from the repository's root");
  }
  return join_path(folder, file.path);
}

/// Where apt could find a listed file: by its name, and by each of its digests.
std::vector<std::string> copies_of(const SuiteFolder& suite, const Listing& file) {
  const std::string named = listed_path(suite.folder, file);
  const std::string staged = concat(named, staged_suffix);
  const bool is_staged = suite.release_files.front().ends_with(staged_suffix) && exists(staged);
  std::vector<std::string> copies{is_staged ? staged : named};
  if (file.sha256) {
    copies.push_back(join_path(directory_of(named), "by-hash/SHA256/" + to_hex(*file.sha256)));
  }
  if (file.sha512) {
    copies.push_back(join_path(directory_of(named), "by-hash/SHA512/" + to_hex(*file.sha512)));
  }
  std::vector<std::string> distinct;
  for (const std::string& copy : copies) {
    if (exists(copy) && (distinct.empty() || !is_same_file(distinct.front(), copy))) {
      distinct.push_back(copy);
    }
  }
  return distinct;
}

/// Throws for an entry whose files no client would download.
std::vector<Listing> downloads_of(const Stanza& stanza, bool of_packages) {
  if (!of_packages) {
    return listed_sources(stanza);
  }
  const Listing file = listed_package(stanza);
  if (file.path.empty() || !file.has_digest()) {
    throw Error(Reason::malformed,
                concat("it has no usable ", file.path.empty() ? "Filename" : "SHA256 or SHA512"),
                "generate the index again");
  }
  return {file};
}

/// Files waiting to be hashed together.
class PoolCheck {
public:
  PoolCheck(const SuiteFolder& suite, unsigned threads, const std::function<void(const Error&)>& fault)
      : suite_(suite), threads_(threads), fault_(fault) {}

  void add(Listing file) {
    ++count_;
    // apt appends the path to the repository's URI, so a slash at its start makes no difference.
    file.path = std::filesystem::path(file.path).relative_path().lexically_normal();
    if (const auto outside = attempt([&] { file.path = listed_path(root_for(file), file); })) {
      fault_(*outside);
      return;
    }
    if (file.size < worth_remembering || large_.insert(identity_of(file)).second) {
      waiting_.push_back(std::move(file));
    }
    if (waiting_.size() == pool_batch) {
      flush();
    }
  }

  std::uint64_t flush() {
    std::vector<std::optional<Error>> faults(waiting_.size());
    parallel_for(waiting_.size(), threads_, [&](std::size_t i) {
      faults[i] = attempt([&] { check_listed(InputFile::regular(waiting_[i].path), waiting_[i]); });
    });
    waiting_.clear();
    for (const std::optional<Error>& fault : faults) {
      if (fault) {
        fault_(*fault);
      }
    }
    return count_;
  }

private:
  static Sha256Digest identity_of(const Listing& file) {
    return Sha256::of(as_bytes(concat(file.size.value_or(0), ' ', file.sha256 ? to_hex(*file.sha256) : "",
                                      ' ', file.sha512 ? to_hex(*file.sha512) : "", ' ', file.path)));
  }

  /// A flat repository's paths start from the URI of the source, which may name a folder further up.
  const std::string& root_for(const Listing& first) {
    if (root_.empty()) {
      root_ = suite_.root.empty() ? suite_.folder : suite_.root;
      for (const char* up : {".", "..", "../..", "../../.."}) {
        const std::string folder = up == std::string_view(".") ? suite_.folder : join_path(suite_.folder, up);
        if (!exists(listed_path(root_, first)) && exists(listed_path(folder, first))) {
          root_ = folder;
        }
      }
    }
    return root_;
  }

  const SuiteFolder& suite_;
  unsigned threads_;
  const std::function<void(const Error&)>& fault_;
  std::string root_;
  std::vector<Listing> waiting_;
  std::set<Sha256Digest> large_;
  std::uint64_t count_ = 0;
};

} // namespace

std::string IndexFindings::describe_missing() const {
  return missing.size() == 1
             ? concat("it lists ", missing[0], ", which is not there")
             : concat("it lists ", missing[0], " and ", missing.size() - 1, " more that are not there");
}

std::string IndexFindings::describe_stale() const {
  return concat(stale[0], stale.size() == 1 ? " is" : concat(" and ", stale.size() - 1, " more are"),
                " not as it lists, which does no harm, since apt fetches only indexes");
}

IndexFindings check_indexes(const SuiteFolder& suite, const Release& release, unsigned threads) {
  std::vector<Listing> files = concerning(suite.release_files.front(), [&] { return release.files(); });
  std::erase_if(files, [](const Listing& file) { return listed_role(file.path) == ListedRole::signature; });
  const auto is_stray = [&](std::size_t i) { return listed_role(files[i].path) == ListedRole::stray; };
  std::vector<std::vector<std::string>> copies(files.size());
  parallel_for(files.size(), threads, [&](std::size_t i) {
    failure_if([&](const Error& error) { return is_stray(i) && !is_own_failure(error); },
               [&] {
                 auto found =
                     concerning(suite.release_files.front(), [&] { return copies_of(suite, files[i]); });
                 for (const std::string& copy : found) {
                   check_listed(InputFile::regular(copy), files[i]);
                 }
                 copies[i] = std::move(found);
               });
  });
  return gather_indexes(files, copies);
}

IndexFindings gather_indexes(const std::vector<Listing>& files,
                             const std::vector<std::vector<std::string>>& copies) {
  IndexFindings findings;
  std::map<std::string_view, CheckedIndex> by_name;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string_view name = uncompressed_name(files[i].path);
    CheckedIndex& index = by_name[name];
    if (name == files[i].path) {
      index.contents = files[i];
    }
    if (index.path.empty() && !copies[i].empty()) {
      index.path = copies[i].front();
      index.stored = files[i];
    }
    findings.files_checked += copies[i].size();
  }
  for (auto& [name, index] : by_name) {
    const ListedRole role = listed_role(name);
    if (index.path.empty()) {
      (role == ListedRole::index ? findings.missing : findings.stale).emplace_back(name);
    } else if (role == ListedRole::index && index_type(name) != IndexType::other) {
      findings.indexes.push_back(std::move(index));
    }
  }
  return findings;
}

void for_each_pool_file(const CheckedIndex& index, const std::function<void(const Listing&)>& visit,
                        const std::function<void(const Error&)>& passed_over) {
  // The very file that is unpacked has to be the one that was signed.
  const InputFile file = InputFile::regular(index.path);
  check_listed(file, index.stored);
  file.rewind();
  const bool of_packages = index_type(index.stored.path) == IndexType::packages;
  read_index(file, index.contents ? &*index.contents : nullptr, [&](const Stanza& stanza) {
    if (stanza.unfinished) {
      stanza.require_plain_lines(); // apt refuses the whole index.
    }
    std::vector<Listing> files;
    if (const auto odd = input_failure_of([&] { files = downloads_of(stanza, of_packages); })) {
      passed_over(Error(odd->reason(),
                        concat("no client can use the entry at line ", stanza.line, ": ", odd->cause()),
                        odd->hint())
                      .about(index.path));
    }
    std::ranges::for_each(files, visit);
  });
  file.require_unchanged();
}

std::uint64_t check_pool(const SuiteFolder& suite, const std::vector<CheckedIndex>& indexes, unsigned threads,
                         const std::function<void(const Error&)>& fault,
                         const std::function<void(const Error&)>& passed_over) {
  PoolCheck pool(suite, threads, fault);
  for (const CheckedIndex& index : indexes) {
    for_each_pool_file(index, [&](const Listing& file) { pool.add(file); }, passed_over);
  }
  return pool.flush();
}

} // namespace spxsign
