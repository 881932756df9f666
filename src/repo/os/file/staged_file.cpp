#include "repo/os/file/staged_file.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/temporary.hpp"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace spxsign {
namespace {

constexpr const char* descriptor_links = "/proc/self/fd/";

/// A file that vanishes with the process unless it is linked. Not every file system has those.
Descriptor open_unnamed(const std::string& folder, mode_t mode) {
  return ::access(descriptor_links, X_OK) == 0
             ? Descriptor(::open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode))
             : Descriptor();
}

/// Whether the call failed because the file system has no such thing, as FAT has no links, modes or owners.
/// The kernel's drivers answer EPERM, and those behind FUSE any of the three.
bool is_not_offered(int result) {
  return result != 0 && (errno == EPERM || errno == ENOSYS || errno == EOPNOTSUPP);
}

} // namespace

Error already_exists(const std::string& path) {
  return Error(Reason::exists, "exists already and is not overwritten",
               "choose another name, or move it away")
      .about(path);
}

StagedFile::StagedFile(std::string path, WriteMode mode, Staging staging)
    : path_(std::move(path)), mode_(mode), staging_(staging) {
  if (struct stat old{};
      ::lstat(path_.c_str(), &old) == 0 && !S_ISLNK(old.st_mode) && file_type(path_) == FileType::other) {
    throw not_a_regular_file(Reason::unwritable, path_);
  }
  const mode_t bits = mode.access == Access::owner ? 0600 : 0666;
  if (staging == Staging::alone) {
    file_ = open_unnamed(directory_of(path_), bits);
  }
  if (!file_) {
    name_temporary();
    file_ = Descriptor(::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, bits));
    check(file_.get(), "create");
  }
}

StagedFile::~StagedFile() {
  if (!temporary_.empty()) {
    ::unlink(temporary_.c_str());
  }
}

void StagedFile::fill(ByteView bytes) {
  set_access();
  write_all(file_.get(), bytes, path_);
  if (staging_ == Staging::alone) {
    check(::fsync(file_.get()), "sync");
  }
  if (!temporary_.empty()) {
    check(::close(file_.release()), "write");
  }
}

void StagedFile::publish() {
  if ((mode_.replace ? replace() : add()) != 0) {
    throw errno == EEXIST ? already_exists(path_) : system_failure(Reason::unwritable, "write", path_);
  }
}

void StagedFile::name_temporary() {
  mark_ = mark_folder_in_use(directory_of(path_));
  temporary_ = join_path(directory_of(path_), new_temporary_name());
}

int StagedFile::link_as(const std::string& name) const {
  return ::linkat(AT_FDCWD, concat(descriptor_links, file_.get()).c_str(), AT_FDCWD, name.c_str(),
                  AT_SYMLINK_FOLLOW);
}

int StagedFile::replace() {
  if (temporary_.empty()) {
    name_temporary();
    check(link_as(temporary_), "write");
  }
  return after_move(::rename(temporary_.c_str(), path_.c_str()));
}

int StagedFile::add() {
  if (temporary_.empty()) {
    return link_as(path_);
  }
  const int moved = ::renameat2(AT_FDCWD, temporary_.c_str(), AT_FDCWD, path_.c_str(), RENAME_NOREPLACE);
  if (moved == 0 || (errno != EINVAL && errno != ENOSYS)) {
    return after_move(moved);
  }
  // NFS lacks that flag, but has links, which never replace a file either.
  const int linked = ::link(temporary_.c_str(), path_.c_str());
  return is_not_offered(linked) ? add_without_links() : linked;
}

/// For exFAT and FAT through FUSE. An empty file reserves the name, which fails if it is taken, and the
/// contents then replace that file. A crash between the two steps leaves the empty file.
int StagedFile::add_without_links() {
  if (!Descriptor(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600))) {
    return -1;
  }
  const int moved = replace();
  if (moved != 0) {
    const int problem = errno;
    ::unlink(path_.c_str());
    errno = problem;
  }
  return moved;
}

int StagedFile::after_move(int result) {
  if (result == 0) {
    temporary_.clear();
  }
  return result;
}

void StagedFile::check(int result, std::string_view action) const {
  if (result < 0) {
    throw system_failure(Reason::unwritable, action, path_);
  }
}

/// Only root can give a file away. Others get EPERM, and the new file stays theirs.
void StagedFile::set_access() const {
  const auto where_offered = [](int result) { return is_not_offered(result) ? 0 : result; };
  struct stat old{};
  const bool replacing = ::lstat(path_.c_str(), &old) == 0 && S_ISREG(old.st_mode);
  if (replacing && (old.st_uid != ::geteuid() || old.st_gid != ::getegid())) {
    check(where_offered(::fchown(file_.get(), old.st_uid, old.st_gid)), "keep the owner");
  }
  if (mode_.access == Access::everyone || (mode_.access == Access::usual && replacing)) {
    const mode_t mode = mode_.access == Access::everyone ? 0644 : old.st_mode & 0777;
    check(where_offered(::fchmod(file_.get(), mode)), "set the mode");
  }
}

} // namespace spxsign
