#include "repo/os/file/output.hpp"

#include "core/base/encoding.hpp"
#include "core/base/parallel.hpp"
#include "core/base/secret.hpp"
#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/key/key_file.hpp"
#include "repo/os/file/input.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <map>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace spxsign {
namespace {

/// Up to here a sync for each file is cheaper than one for the file system, which may hold others' data.
constexpr std::size_t few_files = 8;
/// Bounds the litter after a kill, and how long Ctrl-C has to wait.
constexpr std::size_t files_per_sync = 4096;
constexpr const char* descriptor_links = "/proc/self/fd/";

/// Holds back the signals that ask us to stop, so that they leave no temporary file behind.
class SignalPause {
public:
  SignalPause() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
      sigaddset(&held, signal);
    }
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  SignalPause(const SignalPause&) = delete;
  SignalPause& operator=(const SignalPause&) = delete;
  ~SignalPause() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
  sigset_t before_{};
};

Error already_exists(const std::string& path) {
  return Error(Reason::exists, "exists already and is not overwritten",
               "choose another name, or move it away")
      .about(path);
}

/// A pipe, a device, or the name of an open descriptor, which is a link that must stay whatever it leads to.
bool is_stream(const std::string& path) {
  return path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with(descriptor_links) ||
         file_type(path) == FileType::other;
}

/// Short, so that it fits wherever the final name does.
std::string temporary_beside(const std::string& path) {
  static const std::string run = to_hex(SecretBuffer::random(8).view());
  static std::atomic<unsigned> count = 0;
  return join_path(directory_of(path), concat(".spxsign-", run, '-', ::getpid(), '-', count++, ".tmp"));
}

/// A file that vanishes with the process unless it is linked. Not every file system has those.
Descriptor open_unnamed(const std::string& folder, mode_t mode) {
  return ::access(descriptor_links, X_OK) == 0
             ? Descriptor(::open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode))
             : Descriptor();
}

enum class Staging {
  /// Synced alone, and without a name where that is possible, so that a kill leaves no stray copy of a
  /// secret.
  alone,
  /// Closed at once under a temporary name, and synced by the caller.
  in_bulk,
};

/// New contents beside their final name, until they are published.
class StagedFile {
public:
  StagedFile(const std::string& path, WriteMode mode, Staging staging)
      : path_(path), mode_(mode), staging_(staging) {
    const mode_t bits = mode.access == Access::owner ? 0600 : 0666;
    if (staging == Staging::alone) {
      file_ = open_unnamed(directory_of(path), bits);
    }
    if (!file_) {
      temporary_ = temporary_beside(path);
      file_ = Descriptor(::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, bits));
      check(file_.get(), "create");
    }
  }
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile() {
    if (!temporary_.empty()) {
      ::unlink(temporary_.c_str());
    }
  }

  void fill(ByteView bytes) {
    set_access();
    write_all(file_.get(), bytes, path_);
    if (staging_ == Staging::alone) {
      check(::fsync(file_.get()), "sync");
    }
    if (!temporary_.empty()) {
      check(::close(file_.release()), "write");
    }
  }

  void publish() {
    if ((mode_.replace ? replace() : add()) != 0) {
      throw errno == EEXIST ? already_exists(path_) : system_failure(Reason::unwritable, "write", path_);
    }
  }

private:
  [[nodiscard]] int link_as(const std::string& name) const {
    return ::linkat(AT_FDCWD, concat(descriptor_links, file_.get()).c_str(), AT_FDCWD, name.c_str(),
                    AT_SYMLINK_FOLLOW);
  }

  int replace() {
    if (temporary_.empty()) {
      temporary_ = temporary_beside(path_);
      check(link_as(temporary_), "write");
    }
    return after_move(::rename(temporary_.c_str(), path_.c_str()));
  }

  int add() {
    if (temporary_.empty()) {
      return link_as(path_);
    }
    const int result = ::renameat2(AT_FDCWD, temporary_.c_str(), AT_FDCWD, path_.c_str(), RENAME_NOREPLACE);
    // NFS lacks that flag, but has links, which never replace either.
    const bool lacks_flag = result != 0 && (errno == EINVAL || errno == ENOSYS);
    return lacks_flag ? ::link(temporary_.c_str(), path_.c_str()) : after_move(result);
  }

  int after_move(int result) {
    if (result == 0) {
      temporary_.clear();
    }
    return result;
  }

  void check(int result, std::string_view action) const {
    if (result < 0) {
      throw system_failure(Reason::unwritable, action, path_);
    }
  }

  /// FAT has neither modes nor owners, and only root can give a file away; both answer EPERM.
  void set_access() const {
    const auto unless_unable = [](int result) { return result != 0 && errno == EPERM ? 0 : result; };
    struct stat old{};
    const bool replacing = ::lstat(path_.c_str(), &old) == 0 && S_ISREG(old.st_mode);
    if (replacing && (old.st_uid != ::geteuid() || old.st_gid != ::getegid())) {
      check(unless_unable(::fchown(file_.get(), old.st_uid, old.st_gid)), "keep the owner");
    }
    if (mode_.access == Access::everyone || (mode_.access == Access::usual && replacing)) {
      const mode_t mode = mode_.access == Access::everyone ? 0644 : old.st_mode & 0777;
      check(unless_unable(::fchmod(file_.get(), mode)), "set the mode");
    }
  }

  std::string path_;
  std::string temporary_;
  WriteMode mode_;
  Staging staging_;
  Descriptor file_;
};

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
                    unsigned threads, const std::function<Buffer(std::size_t)>& contents) {
  const SignalPause pause;
  const auto for_survivors = [&](unsigned on_threads, const std::function<void(std::size_t)>& step) {
    parallel_for(paths.size(), on_threads,
                 [&](std::size_t i) { errors[i] = errors[i] ? errors[i] : attempt([&] { step(i); }); });
  };
  FileSystemSync sync;
  std::vector<std::optional<StagedFile>> staged(paths.size());
  for_survivors(1, [&](std::size_t i) { sync.cover(paths[i]); });
  for_survivors(threads, [&](std::size_t i) {
    staged[i].emplace(paths[i], WriteMode{}, Staging::in_bulk).fill(contents(i));
  });
  sync.run();
  for_survivors(1, [&](std::size_t i) {
    sync.require_synced(paths[i]);
    staged[i]->publish();
  });
  sync.run();
  for_survivors(1, [&](std::size_t i) { sync.require_synced(paths[i]); });
}

} // namespace

void write_file(const std::string& path, ByteView bytes, WriteMode mode) {
  if (path == standard_stream || path == "/dev/stdout") {
    write_all(STDOUT_FILENO, bytes, "standard output");
  } else if (is_stream(path)) {
    const Descriptor stream(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY));
    if (!stream) {
      throw system_failure(Reason::unwritable, "open", path);
    }
    write_all(stream.get(), bytes, path);
  } else {
    const SignalPause pause;
    StagedFile staged(path, mode, Staging::alone);
    staged.fill(bytes);
    staged.publish();
    sync_directory(directory_of(path));
  }
}

void require_absent(const std::string& path) {
  if (path != standard_stream && exists(path) && !is_stream(path)) {
    throw already_exists(path);
  }
}

void require_other_file(const std::string& output, std::initializer_list<std::string> inputs,
                        const OutputTest& is_earlier_output) {
  if (output == standard_stream || file_type(output) != FileType::regular) {
    return;
  }
  const auto refuse = [&](std::string_view what) {
    throw Error(Reason::usage, concat("is ", what, ", and would be overwritten"),
                "name another file for the output")
        .about(output);
  };
  const InputFile file(output);
  SecretBuffer start(kib);
  start.truncate(read_fully(file.source(), start.span()));
  const std::string format = file_format(start.view());
  if (format == secret_key_format.type) {
    refuse("a secret key");
  }
  if (std::ranges::any_of(inputs, [&](const std::string& input) { return is_same_file(output, input); })) {
    refuse("an input too");
  }
  const bool is_ours_to_keep = !format.empty() && format != signature_type;
  if (is_ours_to_keep ||
      (is_earlier_output && !start.empty() && !is_earlier_output(format, file.size().value_or(0)))) {
    refuse("no earlier output of this command");
  }
}

void create_files(const std::vector<NewFile>& files) {
  const SignalPause pause;
  std::vector<std::optional<StagedFile>> staged(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    staged[i].emplace(files[i].path, WriteMode{files[i].access, false}, Staging::alone).fill(files[i].bytes);
  }
  std::size_t published = 0;
  try {
    for (; published < files.size(); ++published) {
      staged[published]->publish();
    }
    for (const NewFile& file : files) {
      sync_directory(directory_of(file.path));
    }
  } catch (...) {
    while (published > 0) {
      ::unlink(files[--published].path.c_str());
    }
    throw;
  }
}

std::vector<std::optional<Error>> write_files(const std::vector<std::string>& paths, unsigned threads,
                                              const std::function<Buffer(std::size_t)>& contents) {
  std::vector<std::optional<Error>> errors(paths.size());
  if (paths.size() <= few_files) {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      errors[i] = attempt([&] { write_file(paths[i], contents(i)); });
    }
    return errors;
  }
  for (std::size_t first = 0; first < paths.size(); first += files_per_sync) {
    const std::size_t count = std::min(files_per_sync, paths.size() - first);
    write_together(std::span(paths).subspan(first, count), std::span(errors).subspan(first, count), threads,
                   [&](std::size_t i) { return contents(first + i); });
  }
  return errors;
}

} // namespace spxsign
