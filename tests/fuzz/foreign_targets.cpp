// Beyond not crashing: two ways of reading one input agree, and what is accepted keeps its parser's promises.
#include "core/base/text.hpp"
#include "core/format/keyring/certificates.hpp"
#include "core/trust/upload.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "repo/apt/admin/source_editing.hpp"
#include "repo/apt/gate/hook.hpp"
#include "repo/apt/state/enrolment.hpp"
#include "repo/debian/checksum_list.hpp"
#include "repo/debian/deb.hpp"
#include "repo/debian/index.hpp"
#include "repo/debian/tar.hpp"
#include "repo/os/compression/decompress.hpp"
#include "repo/publish/openpgp_armor.hpp"

#include <algorithm>

namespace spxsign::fuzz {
namespace {

const std::string& some_sha256() {
  static const std::string digits(64, 'a');
  return digits;
}

/// As from a slow pipe.
Source in_small_pieces(std::string_view input) {
  return [whole = source_of(as_bytes(input))](MutableBytes out) {
    return whole(out.first(std::min<std::size_t>(out.size(), 61)));
  };
}

void fuzz_deb(std::string_view input) {
  const PackageIdentity identity = check_deb(source_of(as_bytes(input)));
  ensure(surely([&] { return read_deb_identity(in_small_pieces(input)); }) == identity,
         "signer and verifier see one package");
  ensure(kind_by_magic(as_bytes(input)) == Kind::deb, "a package is known by its start");
}

Seeds deb_seeds() {
  const std::string control = sample::tar(sample::tar_entry("control", sample::control_text));
  return {sample::deb_with_control() + sample::ar_member("_gpgorigin", "odd"),
          sample::deb(sample::compressed(control, "gzip"), "control.tar.gz"),
          sample::deb(sample::compressed(control, "xz"), "control.tar.xz"),
          sample::deb(sample::compressed(control, "zstd"), "control.tar.zst")};
}

/// A fuzzer seldom gets past tar's checksums, so here the input is the control file itself.
void fuzz_control(std::string_view input) { fuzz_deb(sample::deb_with_control(input)); }

void fuzz_tar(std::string_view input) {
  // Payloads have no limit, so the bound on a bomb is ours.
  std::size_t total = 0;
  const Source contents = decompressed(source_of(as_bytes(input)));
  read_tar([&](MutableBytes out) {
    const std::size_t count = contents(out);
    return (total += count) <= mib ? count : throw over_limit("the fuzzer", mib);
  });
}

Seeds tar_seeds() {
  Seeds seeds{
      sample::tar(sample::tar_entry("hello", "hello\n") + sample::tar_entry("link", "", '2', "hello"))};
  for (const char* const filter : {"gzip", "bzip2", "xz", "lzma", "zstd", "lz4"}) {
    seeds.push_back(sample::compressed(seeds.front(), filter));
  }
  return seeds;
}

void fuzz_release(std::string_view input) {
  const Release release = Release::parse(input);
  ensure(surely([&] { return Release::parse(release.text); }).text == release.text,
         "canonical text stays so");
  for (const auto& file : release.files()) {
    ensure(file.sha256 || file.sha512, "each file has a strong digest");
  }
}

std::string clearsigned(std::string_view text) {
  return concat("-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n- ", text,
                "-----BEGIN PGP SIGNATURE-----\n\nAAAA\n-----END PGP SIGNATURE-----\n");
}

Seeds release_seeds() {
  return {clearsigned(sample::release_text), concat(sample::release_text, "SHA512:\r\n ", some_sha256(),
                                                    some_sha256(), " 0 main/binary-all/Packages\n")};
}

void fuzz_index(std::string_view input) {
  const auto paths_in = [](const Source& source) {
    std::vector<std::string> paths;
    StanzaSplitter splitter([&](const Stanza& stanza) {
      for (const auto& file :
           stanza.find("Directory") ? listed_sources(stanza) : std::vector{listed_package(stanza)}) {
        paths.push_back(file.path);
      }
    });
    drain(source, [&](ByteView piece) { splitter.feed(piece); });
    splitter.finish();
    return paths;
  };
  const std::vector<std::string> paths = paths_in(source_of(as_bytes(input)));
  ensure(surely([&] { return paths_in(in_small_pieces(input)); }) == paths, "pieces make no difference");
}

Seeds index_seeds() {
  return {concat(sample::control_text, "Filename: pool/hello.deb\nSize: 6\nSHA256: ", some_sha256(),
                 "\n\nPackage: hello\nDirectory: pool\nChecksums-Sha256:\n ", some_sha256(),
                 " 6 hello.dsc\n")};
}

void fuzz_checksums(std::string_view input) {
  ensure(scan_upload_text(concat(input, "\nSource: last"), true).source.value_or("last") == "last",
         "no text hides a later Source");
  for (const Listing& entry : parse_checksum_list(as_bytes(input)).files) {
    ensure(entry.sha256 || entry.sha512, "each file has a strong digest");
    ensure(!entry.path.starts_with('/') && concat('/', entry.path, '/').find("/../") == std::string::npos,
           "no path leads out of the folder");
  }
}

Seeds checksum_seeds() {
  const std::string& sum = some_sha256();
  return {concat(sum, "  a\n", sum, " *b/c\n\\", sum, "  d\\ne\n# note\nSHA512 (a) = ", sum, sum, '\n'),
          clearsigned(concat("Format: 1.8\nChecksums-Sha256:\n ", sum, " 6 a.deb\nFiles:\n ", sum.substr(32),
                             " 6 misc optional a.deb\n"))};
}

std::string armored_keys(std::string_view base64) {
  return concat("-----BEGIN PGP PUBLIC KEY BLOCK-----\nComment: a key\n\n", base64,
                "\n=AAAA\n-----END PGP PUBLIC KEY BLOCK-----\n");
}

void fuzz_openpgp(std::string_view input) {
  const Buffer keys = binary_openpgp_keyring(as_bytes(input));
  ensure(keys.size() <= input.size(), "taking armor off adds nothing");
  const std::string again = armored_keys(to_base64(keys));
  ensure(surely([&] { return binary_openpgp_keyring(as_bytes(again)); }) == keys, "armor loses nothing");
  for (const OpenPgpCertificate& certificate : list_certificates(keys)) {
    const auto alone = surely([&] { return list_certificates(certificate.bytes); });
    ensure(alone.size() == 1 && alone[0].describe() == certificate.describe(),
           "a certificate stands by itself");
  }
}

Seeds openpgp_seeds() {
  // A key, a user ID, a subkey, and a signature that gives that a lifetime.
  const Buffer certificate = from_hex("98050400000001"
                                      "cd015a"
                                      "b8050600000002"
                                      "c20c041816080006050900000007")
                                 .value();
  return {armored_keys("mAUE\nAAAAAQ==") + "and\n" + armored_keys("mAUGAAAAAQ=="),
          std::string(as_text(certificate))};
}

void fuzz_protocol(std::string_view input) {
  if (input.starts_with('V')) {
    const apt::HookInput hook = apt::HookInput::parse(input);
    static_cast<void>(hook.config.store_path());
    return;
  }
  const apt::Message message = apt::Message::parse(input);
  static_cast<void>(apt::Config::from_message(message).method_path("http"));
  const std::string reply = apt::Message{apt::Code::failure, {{"Message", std::string(input)}}}.text();
  ensure(std::ranges::count(reply, '\n') == 3, "no value starts a line of its own");
  ensure(apt::unquote(apt::quote(input)) == input, "quoting loses nothing");
  if (const std::string text = message.get("URI"); !text.empty()) {
    ensure(apt::Uri::parse(text).list_name().find('/') == std::string::npos, "a list's name has no folder");
  }
}

Seeds protocol_seeds() {
  return {
      "600 URI Acquire\nURI: spx+http://user:word@[::1]:080/a%2fb/dists/stable/InRelease\nFilename: /a\n b\n",
      "601 Configuration\nConfig-Item: Dir=/\nConfig-Item: Dir::Bin::Methods=lib%20x\n",
      "VERSION 3\nDir=/\nDir::Spxsign::Store=a\n\nhello - - none < 1.0 all none /a b.deb\n"
      "hello - - none < 1.0 all none **CONFIGURE**\n"};
}

/// The first character chooses the syntax.
void fuzz_sources(std::string_view input) {
  const auto parse = [&](std::string_view text) {
    return input.starts_with('d')   ? apt::parse_one_line_sources(text, "amd64")
           : input.starts_with('T') ? apt::parse_deb822_sources(text, "amd64")
                                    : apt::parse_mirror_list(text);
  };
  std::vector<apt::SourceEntry> entries = parse(input);
  std::erase_if(entries, [](const apt::SourceEntry& entry) { return entry.uri.prefixed; });
  const std::string edited = apt::with_prefix(std::string(input), entries, true);
  ensure(edited.size() >= input.size() &&
             edited.size() <= input.size() + entries.size() * apt::transport_prefix.size(),
         "an edit only adds prefixes");
  if (!entries.empty() && !entries[0].suites.empty()) {
    const std::string pointed = apt::with_signed_by(std::string(input), {entries[0]}, "/k.gpg");
    ensure(pointed.find("/k.gpg") != std::string::npos, "Signed-By has a place within the file");
  }
}

Seeds source_seeds() {
  return {
      "deb [signed-by=/a arch=amd64 a=\"#]\"] \"http://example.org/$(ARCH)\" stable main # note\ndeb-src "
      "spx+file:/a ./\n",
      "Types: deb\nURIs: http://example.org\n# note\n file:/a\nSuites: stable\nComponents: main\nEnabled: "
      "no\n",
      "# mirrors\nhttp://example.org/\tpriority:1\n"};
}

void fuzz_enrolment(std::string_view input) {
  for (const apt::Enrolment& enrolment : apt::parse_enrolments(as_bytes(input))) {
    if (enrolment.problem) {
      throw Error(*enrolment.problem);
    }
    const std::string text = enrolment.text();
    const auto again = surely([&] { return apt::parse_enrolments(as_bytes(text)); });
    ensure(again.size() == 1 && again[0].enabled == enrolment.enabled &&
               (!enrolment.enabled ||
                (again[0].enforce == enrolment.enforce && again[0].trust == enrolment.trust &&
                 again[0].origin == enrolment.origin)),
           "an enrolment keeps its terms");
  }
}

Seeds enrolment_seeds() {
  return {"  spxsign-enrolment: 1\n  URI: https://example.org/debian\n  Suites: a b\n  Origin: Example\n"
          "  Trust: example\n  Signatures: file:/srv\n  Grace: 12h\n\n# off\n"
          "  spxsign-enrolment: 1\n  URI: file:/a\n  Enabled: no\n  X-Note: off\n"};
}

} // namespace

std::vector<Target> foreign_targets() {
  return {{"deb", fuzz_deb, deb_seeds},
          {"control", fuzz_control, [] { return Seeds{std::string(sample::control_text)}; }},
          {"tar", fuzz_tar, tar_seeds},
          {"release", fuzz_release, release_seeds},
          {"index", fuzz_index, index_seeds},
          {"checksums", fuzz_checksums, checksum_seeds},
          {"openpgp", fuzz_openpgp, openpgp_seeds},
          {"protocol", fuzz_protocol, protocol_seeds},
          {"sources", fuzz_sources, source_seeds},
          {"enrolment", fuzz_enrolment, enrolment_seeds}};
}

} // namespace spxsign::fuzz
