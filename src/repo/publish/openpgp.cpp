#include "repo/publish/openpgp.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "repo/publish/openpgp_armor.hpp"
#include "repo/publish/openpgp_verifiers.hpp"
#include "repo/text/plain_text.hpp"

namespace spxsign {
namespace {

constexpr std::size_t openpgp_keyring_limit = 64 * mib;

/// `path` is a release file that is clear-signed, or else one that `detached` is the signature of.
void check_release_file(const Release& release, const std::string& path, const std::string& detached,
                        const std::vector<Buffer>& keyrings) {
  OpenPgpRelease found{read_release_file(path)};
  if (canonical_release_text(found.file) != release.text) {
    throw Error(Reason::changed, "changed while it was being read", "wait until the mirror is in sync");
  }
  if (!is_clearsigned(found.file)) {
    if (!exists(detached)) {
      throw Error(Reason::no_signature, "has no OpenPGP signature", "mirror InRelease or Release.gpg too");
    }
    found.detached = InputFile::regular(detached).read_all(release_size_limit, "an OpenPGP signature");
  }
  verify_openpgp(found, keyrings);
}

void warn_of_expiring_keys(const Buffer& certificates, Time now, Advice& advice) {
  for (const OpenPgpCertificate& certificate : list_certificates(certificates)) {
    for (const auto& [key, expires] : certificate.expiries) {
      if (!has_expired(expires, now) && has_expired(expires, now + expiry_warning)) {
        advice.cautions.push_back(
            concat("the OpenPGP key ", key, " expires in ", describe_span(expires - now),
                   "; extend or replace it, and give that to 'spxsign keyring set --openpgp'"));
      }
    }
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
  concerning(path, [&] { check_release_file(release, path, path + ".gpg", keys); });
}

void check_carried_certificates(const Proposal& proposal, const Buffer& certificates, Advice& advice) {
  // A publishing tool's hook sees all of the release's files with this suffix.
  const std::string& named = proposal.suite.release_files.front();
  const std::string suffix = named.ends_with(".new") ? ".new" : "";
  const std::string inline_signed = join_path(directory_of(named), "InRelease" + suffix);
  const std::string detached = join_path(directory_of(named), "Release.gpg" + suffix);
  const std::optional<Error> problem = input_failure_of([&] {
    check_release_file(proposal.release, exists(inline_signed) ? inline_signed : named, detached,
                       {certificates});
    warn_of_expiring_keys(certificates, proposal.now, advice);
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
