#include "repo/os/file/bulk_output.hpp"

#include "core/base/parallel.hpp"
#include "repo/os/file/signal_pause.hpp"
#include "repo/os/file/staged_file.hpp"

#include <algorithm>
#include <cerrno>
#include <map>
#include <set>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace spxsign {
namespace {

/// Up to this many files are synced one by one. Syncing their whole file system could take longer, since it
/// also writes what other programs have left waiting.
constexpr std::size_t few_files = 8;
/// Bounds how many temporary files a kill can leave, and how long Ctrl-C has to wait.
constexpr std::size_t files_per_sync = 4096;
/// Each folder with temporary files in it takes a descriptor.
constexpr std::size_t folders_per_sync = 256;

/// How many of the first `paths` can be written together.
std::size_t next_round(std::span<const std::string> paths) {
  std::set<std::string> folders;
  std::size_t count = 0;
  while (count < std::min(files_per_sync, paths.size()) && folders.size() < folders_per_sync) {
    folders.insert(directory_of(paths[count++]));
  }
  return count;
}

/// Syncs the file systems that a set of files lie on, each once.
class FileSystemSync {
public:
  void cover(const std::string& path) {
    const std::string folder = directory_of(path);
    if (!devices_.contains(folder)) {
      Descriptor handle(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
      struct stat status{};
      if (!handle || ::fstat(handle.get(), &status) != 0) {
        throw system_failure(Reason::unwritable, "create", path);
      }
      devices_[folder] = status.st_dev;
      systems_.try_emplace(status.st_dev, std::move(handle));
    }
  }

  /// Throws for a path whose file system failed in the last `run`.
  void require_synced(const std::string& path) const {
    if (const auto failure = failures_.find(devices_.at(directory_of(path))); failure != failures_.end()) {
      errno = failure->second;
      throw system_failure(Reason::unwritable, "sync", path);
    }
  }

  void run() {
    for (const auto& [device, handle] : systems_) {
      if (::syncfs(handle.get()) != 0) {
        failures_[device] = errno;
      }
    }
  }

private:
  std::map<std::string, dev_t> devices_;
  std::map<dev_t, Descriptor> systems_;
  std::map<dev_t, int> failures_;
};

void write_together(std::span<const std::string> paths, std::span<std::optional<Error>> errors,
                    unsigned threads, const std::function<Buffer(std::size_t)>& contents, WriteMode mode) {
  const SignalPause pause;
  const auto for_survivors = [&](unsigned on_threads, const std::function<void(std::size_t)>& step) {
    parallel_for(paths.size(), on_threads,
                 [&](std::size_t i) { errors[i] = errors[i] ? errors[i] : attempt([&] { step(i); }); });
  };
  FileSystemSync sync;
  std::vector<std::optional<StagedFile>> staged(paths.size());
  for_survivors(1, [&](std::size_t i) { sync.cover(paths[i]); });
  for_survivors(
      threads, [&](std::size_t i) { staged[i].emplace(paths[i], mode, Staging::in_bulk).fill(contents(i)); });
  sync.run();
  for_survivors(1, [&](std::size_t i) {
    sync.require_synced(paths[i]);
    staged[i]->publish();
  });
  sync.run();
  for_survivors(1, [&](std::size_t i) { sync.require_synced(paths[i]); });
}

} // namespace

std::vector<std::optional<Error>> write_files(const std::vector<std::string>& paths, unsigned threads,
                                              const std::function<Buffer(std::size_t)>& contents,
                                              WriteMode mode) {
  std::vector<std::optional<Error>> errors(paths.size());
  if (paths.size() <= few_files || mode.may_stream) {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      errors[i] = attempt([&] { write_file(paths[i], contents(i), mode); });
    }
    return errors;
  }
  for (std::size_t first = 0, count = 0; first < paths.size(); first += count) {
    count = next_round(std::span(paths).subspan(first));
    write_together(
        std::span(paths).subspan(first, count), std::span(errors).subspan(first, count), threads,
        [&](std::size_t i) { return contents(first + i); }, mode);
  }
  return errors;
}

} // namespace spxsign
