#include "repo/log/log_folder.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/log/inclusion.hpp"
#include "repo/log/source.hpp"
#include "repo/log/tiles.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/text/policy_file.hpp"
#include "repo/text/tidy.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr std::size_t alarm_limit = mib;

constexpr std::string_view policy_template = R"(
# Add a line for each witness, say how many of them must cosign, and name that group as the quorum:
#   witness first KEY https://witness.example/
#   witness second KEY https://other.example/
#   group both all first second
#   quorum both
quorum none
)";

LogKey read_log_key(const std::string& folder) {
  const std::string path = join_path(folder, log_file::key);
  if (!is_directory(folder) || !exists(path)) {
    throw Error(Reason::unreadable, "is not the folder of a log, which has the log's key in it",
                "name the folder that 'spxsign log init' made, or make one with that command")
        .about(folder);
  }
  return concerning(path, [&] {
    const SecretBuffer saved = InputFile::regular(path).read_secret(log_key_limit, log_key_format.noun);
    return decode_log_key(tidy_document(saved.view(), {log_key_format}).view());
  });
}

} // namespace

LogPolicy read_log_policy(const std::string& folder) {
  return read_policy_file(join_path(folder, log_file::policy));
}

VerifierKey LogFolder::create(const std::string& folder, const std::string& origin) {
  const SecretBuffer seed = SecretBuffer::random(log_seed_size);
  const LogKey key(origin, seed.view());
  const SecretBuffer key_file = encode_log_key(origin, seed.view());
  const std::string policy = concat("log ", key.verifier().text(), '\n', policy_template);
  const std::string checkpoint = note_text(key.sign(0, Sha256::of({})));
  const std::string served = join_path(folder, log_public_name);
  // The key comes last, since it is what makes the folder a log.
  const std::vector<NewFile> files{
      {join_path(served, checkpoint_name), as_bytes(checkpoint), Access::everyone},
      {join_path(folder, log_file::policy), as_bytes(policy)},
      {join_path(folder, log_file::key), key_file.view(), Access::owner}};
  require_absent(files.back().path);
  make_directories(served, Access::everyone);
  create_files(files);
  return key.verifier();
}

LogFolder::LogFolder(std::string folder)
    : folder_(std::move(folder)), key_(read_log_key(folder_)), policy_(read_log_policy(folder_)) {
  if (std::ranges::count(policy_.logs, key_.verifier()) == 0) {
    throw Error(Reason::malformed, concat("does not name the key in ", path(log_file::key)),
                concat("if that key is undamaged, add the line: log ", key_.verifier().text()))
        .about(path(log_file::policy));
  }
  policy_.logs = {key_.verifier()};
  require_no_alarm();
}

std::string LogFolder::path(std::string_view name) const { return join_path(folder_, name); }

bool LogFolder::has_proved(const Block& block) const {
  return !refusal_of([&] { return require_inclusion(policy_, block); });
}

void LogFolder::require_no_alarm() const {
  if (const std::string file = path(log_file::alarm); exists(file)) {
    throw alarm(concat("an earlier run found: ",
                       trim(as_text(InputFile::regular(file).read_all(alarm_limit, "an alarm")))));
  }
}

void LogFolder::raise_alarm(const std::string& finding) const {
  const std::optional<Error> unsaved =
      attempt([&] { write_file(path(log_file::alarm), as_bytes(finding + '\n')); });
  throw alarm(unsaved ? concat(finding, "; later runs may not know, since ", unsaved->message()) : finding);
}

Error LogFolder::alarm(std::string_view finding) const {
  return Error(
             Reason::conflict,
             concat("ALARM: the log has forked, or its key is stolen, so nothing is logged (", finding, ')'),
             concat(
                 "if this folder came from a backup, put the log's newest files back, and then remove ",
                 path(log_file::alarm),
                 "; otherwise take both keys for stolen, and start a log with a new origin; see 'Alarms' in "
                 "spxsign-log(1)"))
      .about(folder_);
}

} // namespace spxsign
