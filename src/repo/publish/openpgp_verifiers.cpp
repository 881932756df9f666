// Each program gets private copies, so that a mirror that is syncing cannot change what it reads.
#include "repo/publish/openpgp_verifiers.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/scratch_folder.hpp"
#include "repo/os/process/process.hpp"
#include "repo/publish/suite.hpp"

namespace spxsign {
namespace {

constexpr std::string_view give_current_keys = "give the archive's current keys with --openpgp-keyring";

Process::Outcome run_verifier(const std::vector<std::string>& command, const std::vector<Buffer>& keyrings,
                              const std::vector<std::string>& operands, ScratchFolder& folder) {
  Launch launch{command.front(), command};
  for (std::size_t i = 0; i < keyrings.size(); ++i) {
    launch.arguments.push_back("--keyring=" + folder.add(concat(i, ".gpg"), keyrings[i]));
  }
  launch.arguments.insert(launch.arguments.end(), operands.begin(), operands.end());
  return Process(launch).finish(mib);
}

/// gpgv's status is an error even if only one of several keys is unknown, so apt reads these lines too.
void judge_gpgv(const std::string& status_lines) {
  const auto said = [&](std::string_view word) {
    return concat('\n', status_lines).find(concat("\n[GNUPG:] ", word, ' ')) != std::string::npos;
  };
  if (said("BADSIG")) {
    throw Error(Reason::invalid, "its OpenPGP signature does not hold", "sync the mirror again");
  }
  if (!said("GOODSIG") || !said("VALIDSIG")) {
    throw Error(said("REVKEYSIG")   ? Reason::revoked
                : said("EXPKEYSIG") ? Reason::expired
                                    : Reason::unknown,
                "no current key in the OpenPGP keyring has signed it", std::string(give_current_keys));
  }
}

/// Returns false if gpgv is not installed.
bool verify_with_gpgv(const OpenPgpRelease& release, const std::vector<Buffer>& keyrings) {
  ScratchFolder folder;
  const std::string signed_text = folder.reserve("signed");
  const Process::Outcome outcome =
      run_verifier({"gpgv", "--homedir", folder.path(), "--status-fd", "1", "--log-file", "/dev/null",
                    "--weak-digest", "SHA1", "--weak-digest", "RIPEMD160"},
                   keyrings,
                   {release.detached ? folder.add("signature", *release.detached) : "--output=" + signed_text,
                    folder.add("release", as_bytes(release.file))},
                   folder);
  if (outcome.status == status_not_run) {
    return false;
  }
  judge_gpgv(outcome.output);
  // A signature block can carry a message of its own, so ask what it was that gpgv checked.
  if (!release.detached &&
      canonical_release_text(read_release_file(signed_text)) != canonical_release_text(release.file)) {
    throw Error(Reason::altered, "its OpenPGP signature is over another text", "sync the mirror again");
  }
  return true;
}

/// The signed text lacks the blanks at the ends of lines, and the last line feed (RFC 9580, section 7).
OpenPgpRelease detach_signature(std::string_view clearsigned) {
  const Cleartext inside = Cleartext::of(clearsigned);
  std::vector<std::string> lines;
  for (std::string_view rest = inside.text; !rest.empty();) {
    lines.emplace_back(take_trimmed_line(rest));
  }
  const ByteView armor =
      as_bytes(clearsigned.substr(clearsigned.find("\n-----BEGIN PGP SIGNATURE-----") + 1));
  return {join(lines, "\n"), Buffer(armor.begin(), armor.end())};
}

/// Returns false if sqv is not installed. Debian 12's knows only detached signatures, and only as an operand.
bool verify_with_sqv(const OpenPgpRelease& given, const std::vector<Buffer>& keyrings) {
  const OpenPgpRelease release = given.detached ? given : detach_signature(given.file);
  ScratchFolder folder;
  const int status = run_verifier({"sqv"}, keyrings,
                                  {"--", folder.add("signature", release.detached.value()),
                                   folder.add("release", as_bytes(release.file))},
                                  folder)
                         .status;
  if (status == 1) {
    throw Error(Reason::unknown, "sqv finds no good signature by a current key in the OpenPGP keyring",
                concat("sync the mirror again, or ", give_current_keys));
  }
  if (status != 0 && status != status_not_run) {
    throw Error(Reason::unreadable, concat("sqv ended with status ", status), "mend it, or install gpgv");
  }
  return status == 0;
}

} // namespace

void verify_openpgp(const OpenPgpRelease& release, const std::vector<Buffer>& keyrings) {
  if (!verify_with_gpgv(release, keyrings) && !verify_with_sqv(release, keyrings)) {
    throw Error(Reason::unreadable, "cannot run gpgv or sqv", "install one of them");
  }
}

} // namespace spxsign
