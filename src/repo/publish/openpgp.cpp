#include "repo/publish/openpgp.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/process/process.hpp"
#include "repo/publish/openpgp_armor.hpp"
#include "repo/text/plain_text.hpp"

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

/// `path` is a release file that is clear-signed, or else one that `detached` is the signature of.
void run_gpgv(const Release& release, const std::string& path, const std::string& detached,
              const std::vector<Buffer>& keyrings) {
  GpgvFolder folder;
  Launch gpgv{"gpgv", {"gpgv", "--homedir", folder.path(), "--status-fd", "1", "--log-file", "/dev/null"}};
  const auto add = [&](std::initializer_list<std::string> words) {
    gpgv.arguments.insert(gpgv.arguments.end(), words);
  };
  add({"--weak-digest", "SHA1", "--weak-digest", "RIPEMD160"});
  for (const Buffer& keyring : keyrings) {
    add({"--keyring", folder.add(keyring)});
  }
  const std::string file = read_release_file(path);
  if (canonical_release_text(file) != release.text) {
    throw Error(Reason::changed, "changed while it was being read", "wait until the mirror is in sync");
  }
  const std::string signed_text = folder.new_name();
  if (is_clearsigned(file)) {
    add({"--output", signed_text});
  } else if (exists(detached)) {
    add({folder.add(InputFile::regular(detached).read_all(release_size_limit, "an OpenPGP signature"))});
  } else {
    throw Error(Reason::no_signature, "has no OpenPGP signature", "mirror InRelease or Release.gpg too");
  }
  add({folder.add(as_bytes(file))});
  judge_gpgv(Process(gpgv).finish(mib));
  // A signature block can carry a message of its own, so ask what it was that gpgv checked.
  if (is_clearsigned(file) && canonical_release_text(read_release_file(signed_text)) != release.text) {
    throw Error(Reason::altered, "its OpenPGP signature is over another text", "sync the mirror again");
  }
}

} // namespace

std::vector<OpenPgpCertificate> read_certificates(const std::string& path) {
  // In guarded memory, because people do export the secret key by mistake.
  const SecretBuffer file = InputFile(path).read_secret(openpgp_keyring_limit, "an OpenPGP keyring");
  const PlainText text = PlainText::as_far_as_valid(file.view());
  if (text.view().find("PGP PRIVATE KEY BLOCK") != std::string_view::npos) {
    throw wrong_file(file.view(), "OpenPGP certificates");
  }
  const bool armored = text.view().find("-----BEGIN PGP PUBLIC KEY BLOCK-----") != std::string_view::npos;
  std::vector<OpenPgpCertificate> certificates =
      armored ? list_certificates(binary_openpgp_keyring(as_bytes(text.view())))
              : list_certificates(file.view());
  if (certificates.empty()) {
    throw Error(Reason::malformed, "holds no OpenPGP certificate",
                "gpg --export writes nothing for a key that it does not know; check the key's name");
  }
  return certificates;
}

void check_openpgp(const SuiteFolder& suite, const Release& release,
                   const std::vector<std::string>& keyrings) {
  std::vector<Buffer> keys;
  for (const std::string& keyring : keyrings) {
    const Buffer file = read_file(keyring, openpgp_keyring_limit, "an OpenPGP keyring");
    keys.push_back(concerning(keyring, [&] { return binary_openpgp_keyring(file); }));
  }
  const std::string& path = suite.release_files.front();
  concerning(path, [&] { run_gpgv(release, path, path + ".gpg", keys); });
}

void check_carried_certificates(const Proposal& proposal, const Buffer& certificates, Advice& advice) {
  // A publishing tool's hook sees all of the release's files with this suffix.
  const std::string& named = proposal.suite.release_files.front();
  const std::string suffix = named.ends_with(".new") ? ".new" : "";
  const std::string inline_signed = join_path(directory_of(named), "InRelease" + suffix);
  const std::string detached = join_path(directory_of(named), "Release.gpg" + suffix);
  const std::optional<Error> problem = input_failure_of([&] {
    run_gpgv(proposal.release, exists(inline_signed) ? inline_signed : named, detached, {certificates});
  });
  if (!problem) {
    return;
  }
  const Reason reason = problem->reason();
  const bool is_yet_to_be_signed = !suffix.empty() && reason == Reason::no_signature;
  if (is_yet_to_be_signed || (!is_refusal(*problem) && reason != Reason::changed)) {
    advice.cautions.push_back("it was not checked against the keyring's OpenPGP certificates: " +
                              problem->cause());
    return;
  }
  advice.lock_out(
      exit_status(reason) == exit_status(Reason::unknown) ? reason : Reason::unknown,
      "clients that take their OpenPGP certificates from the keyring",
      reason == Reason::changed        ? "its InRelease holds another release"
      : reason == Reason::no_signature ? "it has no OpenPGP signature"
      : reason == Reason::unknown      ? "none of those certificates has signed it"
                                       : problem->cause(),
      "sign it with an OpenPGP key that the keyring carries and that is current, or have the roots "
      "approve that key with 'spxsign keyring set --openpgp'");
}

} // namespace spxsign
