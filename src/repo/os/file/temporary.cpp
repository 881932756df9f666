// A run's mark is a read lock on one byte of the folder, at an offset that its random name gives. The lock
// ends with the process, and unlike a process number it means the same in every container.
#include "repo/os/file/temporary.hpp"

#include "core/base/encoding.hpp"
#include "core/base/secret.hpp"
#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/path.hpp"

#include <atomic>
#include <map>
#include <mutex>

#include <fcntl.h>
#include <unistd.h>

namespace spxsign {
namespace {

constexpr std::string_view temporary_prefix = ".spxsign-";
constexpr std::size_t run_digits = 16;

const std::string& this_run() {
  static const std::string run = to_hex(SecretBuffer::random(run_digits / 2).view());
  return run;
}

struct flock mark_of(std::string_view run, short type) {
  // Without its last digit the number fits an offset.
  return {.l_type = type,
          .l_whence = SEEK_SET,
          .l_start = std::stoll(std::string(run.substr(0, run_digits - 1)), nullptr, 16),
          .l_len = 1};
}

Descriptor open_folder_for_marks(const std::string& folder) {
  return Descriptor(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

} // namespace

std::string new_temporary_name() {
  static std::atomic<unsigned> count = 0;
  return concat(temporary_prefix, this_run(), '-', ::getpid(), '-', count++, ".tmp");
}

bool is_temporary_name(std::string_view name) {
  if (!name.starts_with(temporary_prefix)) {
    return false;
  }
  name.remove_prefix(temporary_prefix.size());
  const std::string_view run = take_until(name, '-');
  return run.size() == run_digits && from_hex(run) && glob_matches("*-*.tmp", name);
}

std::shared_ptr<const Descriptor> mark_folder_in_use(const std::string& folder) {
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<const Descriptor>> marks;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const Descriptor> mark = marks[folder].lock();
  if (!mark) {
    std::erase_if(marks, [](const auto& entry) { return entry.second.expired(); });
    marks[folder] = mark = std::make_shared<const Descriptor>(open_folder_for_marks(folder));
    // Where this fails, another run cannot ask for the mark either, and then removes nothing.
    struct flock request = mark_of(this_run(), F_RDLCK);
    ::fcntl(mark->get(), F_OFD_SETLK, &request);
  }
  return mark;
}

void clear_leftovers(const std::string& folder) {
  const Descriptor handle = open_folder_for_marks(folder);
  for (const std::string& name : handle ? list_directory(folder) : std::vector<std::string>()) {
    if (is_temporary_name(name)) {
      struct flock mark = mark_of(std::string_view(name).substr(temporary_prefix.size()), F_WRLCK);
      if (::fcntl(handle.get(), F_OFD_GETLK, &mark) == 0 && mark.l_type == F_UNLCK) {
        ::unlinkat(handle.get(), name.c_str(), 0);
      }
    }
  }
}

} // namespace spxsign
