#include "repo/signing/service/journal.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace spxsign {
namespace {

/// With no tab, no line end and nothing that a terminal would act on.
std::string journal_field(std::string_view text) {
  return text.empty() ? "-" : printable(escape_value(text));
}

std::string package_words(const std::optional<PackageIdentity>& package) {
  return package ? concat(package->name, ' ', package->version, ' ', package->architecture) : "";
}

/// Every name under which a client could take it.
std::string suite_words(const RequestedRelease& requested) {
  std::vector<std::string> names = requested.paths;
  for (const std::string& name : {requested.release.suite, requested.release.codename}) {
    if (!name.empty() && std::ranges::count(names, name) == 0) {
      names.push_back(name);
    }
  }
  return join(names, " ");
}

std::string journal_lines(const Request& request, const SigningPlan& plan, std::string_view caller,
                          Time now) {
  std::string lines;
  for (std::size_t i = 0; i < plan.subjects().size(); ++i) {
    const Statement& statement = plan.subjects()[i];
    const std::string identity = i < request.files.size()
                                     ? package_words(statement.package)
                                     : suite_words(request.releases[i - request.files.size()]);
    lines += join({format_time(now), journal_field(caller), std::string(kind_name(statement.kind)),
                   journal_field(statement.name), to_hex(statement.digests.sha256), journal_field(identity),
                   statement.expires ? format_time(*statement.expires) : "never", to_hex(statement.key)},
                  "\t");
    lines += '\n';
  }
  return lines;
}

} // namespace

SigningJournal::SigningJournal(std::string path) : path_(std::move(path)) { static_cast<void>(open()); }

Descriptor SigningJournal::open() const {
  Descriptor file(::open(path_.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY, 0600));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) {
    throw system_failure(Reason::unwritable, "open the journal", path_);
  }
  if (!S_ISREG(status.st_mode)) {
    throw not_a_regular_file(Reason::unwritable, path_);
  }
  // Whoever writes the first line has made the file's name durable before.
  if (status.st_size == 0) {
    sync_directory(directory_of(follow_link(path_)));
  }
  return file;
}

void SigningJournal::record(const Request& request, const SigningPlan& plan, std::string_view caller,
                            Time now) const {
  const auto require = [&](bool done) {
    if (!done) {
      throw system_failure(Reason::unwritable, "write the journal", path_);
    }
  };
  const std::string lines = journal_lines(request, plan, caller, now);
  const Descriptor file = open();
  require(::flock(file.get(), LOCK_EX) == 0);
  // A crash or a full disk may have left half a line, which must not swallow the next.
  char last = '\n';
  const off_t size = ::lseek(file.get(), 0, SEEK_END);
  require(size == 0 || ::pread(file.get(), &last, 1, size - 1) == 1);
  write_all(file.get(), as_bytes(last == '\n' ? lines : '\n' + lines), path_);
  // Others need not wait for the disk, and may share this one flush.
  require(::flock(file.get(), LOCK_UN) == 0 && ::fdatasync(file.get()) == 0);
}

} // namespace spxsign
