#include "repo/publish/openpgp.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/process/process.hpp"
#include "repo/publish/openpgp_armor.hpp"

#include <cstdlib>

#include <unistd.h>

namespace spxsign {
namespace {

constexpr std::size_t openpgp_keyring_limit = 64 * mib;

/// gpgv gets private copies, so that a mirror that is syncing cannot change what it reads.
class GpgvFolder {
public:
  GpgvFolder() {
    const char* const parent = std::getenv("TMPDIR");
    path_ = join_path(real_path(parent != nullptr && *parent != '\0' ? parent : "/tmp"), "spxsign-XXXXXX");
    if (::mkdtemp(path_.data()) == nullptr) {
      throw system_failure(Reason::unwritable, "make the folder", path_);
    }
  }
  GpgvFolder(const GpgvFolder&) = delete;
  GpgvFolder& operator=(const GpgvFolder&) = delete;
  ~GpgvFolder() {
    for (const std::string& file : files_) {
      ::unlink(file.c_str());
    }
    ::rmdir(path_.c_str());
  }

  [[nodiscard]] const std::string& path() const { return path_; }

  std::string new_name() { return files_.emplace_back(join_path(path_, concat(files_.size(), ".gpg"))); }

  std::string add(ByteView bytes) {
    write_file(new_name(), bytes);
    return files_.back();
  }

private:
  std::string path_;
  std::vector<std::string> files_;
};

/// gpgv's status is an error even if only one of several keys is unknown, so apt reads these lines too.
void judge_gpgv(const Process::Outcome& outcome) {
  const auto said = [&](std::string_view word) {
    return concat('\n', outcome.output).find(concat("\n[GNUPG:] ", word, ' ')) != std::string::npos;
  };
  if (outcome.status == status_not_run) {
    throw Error(Reason::unreadable, "cannot run gpgv", "install it");
  }
  if (said("BADSIG")) {
    throw Error(Reason::invalid, "its OpenPGP signature does not hold", "sync the mirror again");
  }
  if (!said("GOODSIG") || !said("VALIDSIG")) {
    throw Error(said("REVKEYSIG")   ? Reason::revoked
                : said("EXPKEYSIG") ? Reason::expired
                                    : Reason::unknown,
                "no current key in the OpenPGP keyring has signed it",
                "give the archive's current keys with --openpgp-keyring");
  }
}

} // namespace

void check_openpgp(const SuiteFolder& suite, const Release& release,
                   const std::vector<std::string>& keyrings) {
  GpgvFolder folder;
  Launch gpgv{"gpgv", {"gpgv", "--homedir", folder.path(), "--status-fd", "1", "--log-file", "/dev/null"}};
  const auto add = [&](std::initializer_list<std::string> words) {
    gpgv.arguments.insert(gpgv.arguments.end(), words);
  };
  add({"--weak-digest", "SHA1", "--weak-digest", "RIPEMD160"});
  for (const std::string& keyring : keyrings) {
    const Buffer file = read_file(keyring, openpgp_keyring_limit, "an OpenPGP keyring");
    add({"--keyring", folder.add(concerning(keyring, [&] { return binary_openpgp_keyring(file); }))});
  }
  const std::string& path = suite.release_files.front();
  concerning(path, [&] {
    const std::string file = read_release_file(path);
    if (canonical_release_text(file) != release.text) {
      throw Error(Reason::changed, "changed while it was being read", "wait until the mirror is in sync");
    }
    const std::string signed_text = folder.new_name();
    if (is_clearsigned(file)) {
      add({"--output", signed_text});
    } else if (exists(path + ".gpg")) {
      add({folder.add(
          InputFile::regular(path + ".gpg").read_all(release_size_limit, "an OpenPGP signature"))});
    } else {
      throw Error(Reason::no_signature, "has no OpenPGP signature", "mirror InRelease or Release.gpg too");
    }
    add({folder.add(as_bytes(file))});
    judge_gpgv(Process(gpgv).finish(mib));
    // A signature block can carry a message of its own, so ask what it was that gpgv checked.
    if (is_clearsigned(file) && canonical_release_text(read_release_file(signed_text)) != release.text) {
      throw Error(Reason::altered, "its OpenPGP signature is over another text", "sync the mirror again");
    }
  });
}

} // namespace spxsign
