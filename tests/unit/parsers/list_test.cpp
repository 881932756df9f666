// Lists of files: checksum lists, Release files and indexes.
#include "core/format/release/listed_files.hpp"
#include "repo/debian/checksum_list.hpp"
#include "repo/debian/index.hpp"
#include "unit/formats/check.hpp"

namespace {

const Digests& hello() {
  static const Digests digests = Digests::of(as_bytes("hello\n"));
  return digests;
}

/// Puts the digests of "hello\n" in place of %1 (weak), %2 and %5.
std::string with_digests(std::string_view text) {
  std::string filled = replaced(concat(text, "%1%2%5"), "%1", std::string(32, '0'));
  filled = replaced(replaced(filled, "%2", to_hex(hello().sha256)), "%5", to_hex(*hello().sha512));
  return filled.erase(filled.size() - 32 - 64 - 128);
}

std::string listed_paths(std::string_view list) {
  std::vector<std::string> paths;
  for (const Listing& entry : parse_checksum_list(as_bytes(with_digests(list))).files) {
    require_as_listed(entry, hello());
    paths.push_back(entry.path);
  }
  return join(paths, "|");
}

} // namespace

TEST_CASE("checksum lists are read as coreutils, BSD, OpenSSL and dpkg write them") {
  CHECK(listed_paths("# sums\r\n%2  a b\r\n\r\n  %5 *c/d\n%2 e\n%2\tf") == "a b|c/d|e|f");
  CHECK(listed_paths("\\%2  a\\nb\\\\c\\rd\\\n%2  e\\n\n") == "a\nb\\c\rd\\|e\\n");
  CHECK(listed_paths(
            "SHA256 (a (1)) = %2\nMD5 (b) = %1\nSHA512 (b) = %5\nSHA2-256(c)= %2\nSHA2-512(d)= %5\n") ==
        "a (1)|b|c|d");
  const std::string changes =
      "Format: 1.8\nChecksums-Sha256:\n %2 6 a.deb\nFiles:\n %1 6 misc optional a.deb\n";
  CHECK(listed_paths(changes) == "a.deb");
  CHECK(listed_paths("-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n- " + changes +
                     "\n-----BEGIN PGP SIGNATURE-----\n%2  hidden\n") == "a.deb");
}

TEST_CASE("a checksum list leaves no file unchecked in silence, and reaches outside its folder for none") {
  const Reader read = [](ByteView list) { listed_paths(as_text(list)); };
  for (const char* path : {"/etc/passwd", "../a", "a/../../b", "//", ""}) {
    check_verdict(read, concat("SHA256 (", path, ") = %2"), "malformed: not a path below its own folder");
  }
  check_verdict(read, "%2  a\0b"s, "malformed: not a path below its own folder");
  check_verdict(read, "Checksums-Sha256:\n %2 6 a\nFiles:\n %1 6 b\n",
                "malformed: has no SHA-256 or SHA-512 for \"b\"");
  check_verdict(read, "SHA3-256 (a) = %2", "malformed: has no SHA-256 or SHA-512");
  check_verdict(read, "%2  a\n%1%1  a\n", "malformed: twice, with different contents");
  check_verdict(read, "%2  a\n%2  a\n", "ok");
  check_verdict(read, "# nothing\n", "malformed: lists no files");
  check_verdict(read, "-----BEGIN PGP SIGNED MESSAGE-----\n", "malformed: lists no files");
  check_verdict(read, "<html>", "malformed: is an HTML page");
  for (const char* line :
       {"%2", "%2 ", "%1x  b", "(b) = %2", ") SHA256 ( = %2", "SHA256 (b) %2", "%1  /b", "SIZE (a) = 6"}) {
    const ChecksumList list =
        parse_checksum_list(as_bytes(with_digests(concat("MD5 (a) = %1\n%2  a\n", line, "\nend"))));
    CHECK((list.files.size() == 1 && list.other_lines == 2 && list.first_other_line == 3));
  }
  check_verdict(read, "Checksums-Sha256:\n %2 6 a\n\nFiles:\n", "malformed: a second paragraph");
  check_verdict(read, "Checksums-Sha256:\n %2 6 a\nChecksums-Sha256:\n", "malformed: a field twice");
  check_verdict(read, "Checksums-Sha1:\nFiles:\n %1 6\n", "malformed: a line in Files");
  check_verdict(read, "Checksums-Sha1:\nFiles:\n %1 six a\n", "malformed: a line in Files");
  for (const char* list : {"%1%1  a", "%2%2  a", "Checksums-Sha256:\n %2 7 a"}) {
    check_verdict(read, list, "altered: contents do not match");
  }
}

TEST_CASE("a Release has one reading") {
  const Reader read = [](ByteView text) {
    static_cast<void>(Release::parse(with_digests(as_text(text))).files());
  };
  check_edits(read, sample::release_text,
              {{"Origin", "#Origin", "ok"},
               {"Origin", "\n\nOrigin", "malformed: does not start with a field"},
               {"Suite", " \nSuite", "ok"},
               {"Suite", "-----BEGIN PGP SIGNATURE-----\nSuite", "malformed: armor within its text"},
               {"Origin", "<Origin", "malformed: web page"},
               {"stable", "a\rb", "malformed: carriage return"},
               {"stable", "a\0b"s, "malformed: zero byte"},
               {" 0 main", " 0 0 main", "malformed: not a digest, a size and a path"},
               {" 0 main", " x main", "malformed: not a digest, a size and a path"},
               {"SHA256:\n", "SHA256:\n %2 6 Packages\n %2 7 Packages\n",
                "malformed: twice, with different contents"},
               {"SHA256:\n", "SHA256:\n %2 6 Release\n %2 7 Release\n", "ok"},
               {"SHA256:\n", "SHA256:\n %1 6 README\n %2 - Release.gpg\n", "ok"},
               {"SHA256:\n", "SHA256:\n %1 6 Packages\n", "malformed: not a digest, a size and a path"},
               {"SHA256:\n", "SHA256:\n %1 6 read me\n %2 a\n", "malformed: not a digest, a size and a path"},
               {"SHA256:\n", "SHA256:\n %2 6 Sources\n %1%1 6 Sources\n",
                "malformed: twice, with different contents"}});
  check_verdict(read, "\v\n", "malformed: does not start with a field");
  CHECK(Release{.suite = "a", .codename = "b"}.names() == "a (b)");
  CHECK(Release{.suite = "a", .codename = "a"}.names() + Release{.suite = "b"}.names() +
            Release{.codename = "c"}.names() ==
        "abc");
  CHECK(Release{}.names() == "no named suite");
  CHECK_FALSE(Release{}.is_called(""));
  const Release named{.suite = "a", .codename = "b"};
  CHECK((named.is_called("a") && named.is_called("b") && !named.is_called("c")));
  for (const char* lines : {"%5 6 a\n%5 7 a", "%5 6 a\n%2%2 6 a"}) {
    CHECK(outcome([&] { return parse_listed_files("", with_digests(lines)); }) == "malformed");
  }
}

TEST_CASE("an index vouches for a file by its size and every strong digest") {
  const Reader read = [](ByteView text) {
    const std::string filled = with_digests(as_text(text));
    const Stanza stanza = parse_stanzas(filled, Comments::none).at(0);
    const auto listed = stanza.find("Directory") ? listed_sources(stanza).at(0) : listed_package(stanza);
    CHECK(listed.path == "pool/a");
    ListedCheck check(listed);
    check.update(as_bytes("hello\n"));
    check.finish();
  };
  check_edits(read, "Package: a\n#Note: a\nFilename: pool/a\nSize: 6\nSHA256: %2\nSHA512: %5\n",
              {{"SHA256", "MD5sum", "ok"},
               {"SHA512", "MD5sum", "ok"},
               {"SHA", "MD", "altered: without a usable SHA-256 or SHA-512"},
               {"%2", "%1%1", "altered: its digest"},
               {"%5", "%2%2", "altered: its digest"},
               {"Size: 6", "Size: 5", "altered: its size"},
               {"Size: 6", "Size: 7", "altered: its size"},
               {"Size: 6", "Size: 5\nsize: +006 bytes", "ok"},
               {"Size: 6", "Size: six", "ok"},
               {"Size: 6", "Size: 0", "ok"},
               {"%2", "", "ok"},
               {"%2", "%1", "altered: without a usable"},
               {"%5", "%1", "altered: without a usable"}});
  check_edits(read, "Directory: pool\nChecksums-Sha256:\n\t%2 6 a\n",
              {{"Sha256", "Sha1", "malformed: no usable Checksums-Sha256"}});
  CHECK(index_type("main/source/Sources.xz") == IndexType::sources);
  CHECK(index_type("Packages") == IndexType::packages);
  CHECK(index_type("Packages.diff") == IndexType::other);
  check_verdict([](ByteView text) { StanzaSplitter([](const Stanza&) {}).feed(text); },
                std::string(StanzaSplitter::stanza_limit + 1, 'a'), "limit: 16 MiB");
}
