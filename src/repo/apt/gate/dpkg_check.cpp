#include "repo/apt/gate/dpkg_check.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "repo/debian/deb.hpp"
#include "repo/debian/examine.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/path.hpp"
#include "repo/os/process/unprivileged.hpp"

#include <algorithm>
#include <csignal>
#include <filesystem>

#include <unistd.h>

namespace spxsign::apt {
namespace {

/// The file in which the gate lists the packages that it has passed: apt's process id, and then their SHA-256
/// digests, one on each line. It lies in /run of the system that `link` belongs to.
std::string passes_path(const std::string& link) {
  return join_path(directory_of(directory_of(real_path(directory_of(link)))), "run/spxsign/passed");
}

std::string package_digest(const std::string& path) {
  return to_hex(examine_file(InputFile::regular(path), {}).digests.sha256);
}

} // namespace

std::string dpkg_verifier_link(const Config& config) {
  return config.rooted(concat("usr/sbin/", dpkg_verifier_name));
}

void leave_passes(const HookInput& input) {
  const std::string link = dpkg_verifier_link(input.config);
  if (input.arrivals.empty() || !exists(link)) {
    return;
  }
  // The hook's shell has replaced itself with this process, so the parent is apt.
  std::string text = concat(::getppid(), '\n');
  for (const Arrival& arrival : input.arrivals) {
    text += concat(package_digest(arrival.path), '\n');
  }
  const std::string path = passes_path(link);
  make_directories(directory_of(path), Access::everyone);
  write_file(path, as_bytes(text), {Access::everyone});
}

bool has_pass(const std::string& link, const std::string& package) {
  const std::string path = passes_path(link);
  if (!exists(path)) {
    return false;
  }
  const Buffer file = InputFile::regular(path).read_all(16 * mib, "the gate's list of packages");
  std::string_view lines = as_text(file);
  const auto apt = static_cast<pid_t>(parse_number(take_until(lines, '\n')).value_or(0));
  return apt > 0 && ::kill(apt, 0) == 0 && std::ranges::count(split(lines), package_digest(package)) > 0;
}

Verdict judge_file(const Config& config, const std::string& package, Time now) {
  std::optional<InputFile> file;
  const auto read_identity = [&] {
    const PackageIdentity identity = read_deb_identity(file->source());
    return concat(lower_case(identity.name), '\n', identity.version, '\n', identity.architecture);
  };
  const std::string answer = concerning(package, [&] {
    return run_unprivileged(config.sandbox_user(), mib, read_identity,
                            [&] { file = InputFile::regular(package); });
  });
  std::string_view lines = answer;
  const Arrival arrival{std::string(take_until(lines, '\n')), std::string(take_until(lines, '\n')),
                        std::string(lines), std::filesystem::absolute(package).string()};
  return judge_arrivals({config, {arrival}}, now).front();
}

} // namespace spxsign::apt
