#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/format/release/listed_files.hpp"
#include "core/format/release/release.hpp"
#include "unit/catch.hpp"

using namespace spxsign;
using test::outcome;

namespace {

constexpr std::string_view plain = "Origin: Example\nSuite: stable\nDate: Sun, 09 Sep 2001 01:46:40 UTC\n";
constexpr std::string_view opening = "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n";
constexpr std::string_view closing = "-----BEGIN PGP SIGNATURE-----\n\nAAAA\n-----END PGP SIGNATURE-----\n";

std::string replaced(std::string_view text, char old, std::string_view with) {
  std::string result;
  for (const char c : text) {
    result += c == old ? with : std::string_view(&c, 1);
  }
  return result;
}

} // namespace

TEST_CASE("every spelling of a release has one canonical text") {
  const std::string signed_text = concat(opening, plain, closing);
  for (const std::string& file :
       {std::string(plain), std::string(trim(plain)), concat(plain, "\n \n"), signed_text,
        std::string(trim(signed_text)), concat(signed_text, closing), concat(opening, plain, "\n", closing),
        concat(opening, "- ", plain, closing), replaced(signed_text, '\n', "\r\n"),
        replaced(signed_text, '\n', " \t\r\r\n")}) {
    CAPTURE(file);
    CHECK(canonical_release_text(file) == plain);
  }
  // What sha256sum prints for the text.
  CHECK(to_hex(Release::parse(signed_text).digest) ==
        "7e216077a57d2d78f6bdab89c56c27725124ae3c68fca2ae5b75fc8f2f9f4a01");
}

TEST_CASE("text that the signature would not cover is refused") {
  const std::string good = concat(opening, plain, closing);
  for (const std::string& file :
       {std::string(), std::string("\n\n"), concat("Suite: x\n", good), concat("\n", good),
        concat(good, "A: b\n"), concat(good, "\n"), concat(good, good), concat(opening, plain),
        concat(opening, closing), concat(opening, plain, "-----BEGIN PGP SIGNATURE-----\nAAAA\n"),
        concat(opening, plain, "-----BEGIN PGP SIGNATURE-----\n-A\n-----END PGP SIGNATURE-----\n"),
        concat("-----BEGIN PGP SIGNED MESSAGE-----\n-Hash: x\n\n", plain, closing),
        concat(opening, "- ", opening, plain, closing), concat(opening, "-A: b\n", closing),
        concat(plain, "A: b\rC: d\n"), concat(plain, "A: b\r \n"), concat(plain, '\0'),
        std::string("<html>Sign in</html>")}) {
    CAPTURE(file);
    CHECK(outcome([&] { return canonical_release_text(file); }) == "malformed");
  }
  CHECK(outcome([] { return canonical_release_text(std::string(release_size_limit, 'a')); }) == "ok");
  CHECK(outcome([] { return canonical_release_text(std::string(release_size_limit + 1, 'a')); }) == "limit");
}

TEST_CASE("a release's fields are read as apt reads them") {
  const Release release =
      Release::parse(concat(plain, "codename:  alpha\nValid-Until: Mon, 10 Sep 2001 1:46:40 GMT\n"));
  CHECK(release.origin == "Example");
  CHECK(release.date == Time{1'000'000'000});
  CHECK(release.valid_until == *release.date + day);
  CHECK(release.names() == "stable (alpha)");
  CHECK((release.is_called("stable") && release.is_called("alpha")));
  CHECK_FALSE(release.is_called("Stable"));
  CHECK_FALSE(Release::parse(plain).is_called(""));
  const auto suite_of = [](const std::string& text) {
    const Release read = Release::parse(text);
    CHECK(Release::parse(read.text).digest == read.digest);
    return read.suite;
  };
  CHECK(suite_of(concat(plain, "SUITE : testing\n")) == "testing");
  CHECK(suite_of(concat(plain, "words\nSuite: hidden\n")) == "stable");
  CHECK(suite_of(concat(plain, "#Suite: no comment\n")) == "stable");
  CHECK(suite_of(concat(plain, "\nSuite: second\n")) == "stable");
  CHECK(suite_of(concat(opening, plain, " \nSuite: second\n", closing)) == "stable");
  CHECK(suite_of(concat(opening, "- - A: b\n", plain, closing)) == "stable");
  CHECK(suite_of(concat(plain, "A: b\n\t \r\nSuite: same stanza\n")) == "same stanza");
  CHECK(suite_of(concat(" \n", plain)) == "stable");
  CHECK(canonical_release_text(concat("\r\n", plain)) == concat('\n', plain));
  const Release undated = Release::parse("Suite: stable\nValid-Until: soon\n");
  CHECK((!undated.date && !undated.valid_until));
}

TEST_CASE("dates are read as apt reads them") {
  constexpr Time moment{1'000'000'000};
  for (const char* text : {"Sun, 09 Sep 2001 01:46:40 +0000", "Sun, 9 Sep 2001  1:46:40 UTC",
                           "mon, 09 SEPTEMBER 2001 01:46:40 Z", "Sun, 09Sep 2001 01:46:40.5 -0",
                           "Sun Sep  9 01:46:40 2001", "Sunday, 09-Sep-101 01:46:40 GMT"}) {
    CAPTURE(text);
    CHECK(apt_reads_date(text));
    CHECK(parse_release_date(text) == moment);
  }
  CHECK(parse_release_date("Sun, 31 Sep 2001 01:46:40 UTC") == moment + 22 * day);
  int month = 0;
  for (const std::string_view name : split("Xyz Feb Mar Apr Mai Jun Jul Aug Sep Oct Nov Dez")) {
    ++month;
    CHECK(parse_release_date(concat("Sun, 1 ", name, " 2001 0:0:0 Z")) == make_time(2001, month, 1, 0, 0, 0));
  }
  for (const char* text : {"Sun, 09 SEP 2001 03:46:40 +0200", "Sat, 08 Sep 2001 20:16:40 -0530",
                           "dim, 09 Sep 2001 01:46:40 UTC"}) {
    CAPTURE(text);
    CHECK_FALSE(apt_reads_date(text));
    CHECK(parse_release_date(text) == moment);
  }
  for (const char* text :
       {"Sunday, 09-Sep-01 01:46:40 GMT", "Thu, 01 Jan 1970 00:00:00 UTC", "Fri, 31 Dec 9999 23:59:61 UTC"}) {
    CAPTURE(text);
    CHECK(apt_reads_date(text));
    CHECK_FALSE(parse_release_date(text));
  }
  for (const char* text : {"",
                           "2001-09-09 01:46:40 UTC",
                           "Sun Sep  9 01:46:40 UTC 2001",
                           "Sun, 09 Sep 2001 01:46:40",
                           "Sun, 09 Sep 2001 01:46 UTC",
                           "Sun, 09 Sep 2001 01:46:40 CEST",
                           "Sun, 09 Sep 2001 01:46:40 +2400",
                           "Sun, 09 Sep 2001 01:46:40 +0060",
                           "Sun, 09 Sep 2001 01:46:40 +02",
                           "Sun, 09 Sep 2001 01:46:40 +00:00",
                           "Sun, 09 Sep 2001 01:46:40 UTC x",
                           "Sun, 32 Sep 2001 01:46:40 UTC",
                           "Sun, 09 Sep 2001 24:46:40 UTC",
                           "Sun, 09 Sep 2001 01:60:40 UTC",
                           "Sun, 09 Sep 2001 01:46:62 UTC",
                           "Sun, 09 Sep 2001 1x:46:40 UTC",
                           "Sun, 09 Sep 12001 01:46:40 UTC",
                           "Thu, 01 Jan 1970 00:00:00 +0100",
                           "Sunday, 09-Sep 01:46:40 GMT",
                           "Sunday, 09-Sep-101 03:46:40 +0200",
                           "dim, 09 Okt 2001 01:46:40 UTC",
                           "Sun, 09 Sep 2001 013:46:40 UTC",
                           "Sunday, 09-Sep-101-1 01:46:40 GMT",
                           "Sun, 09 Sep 2001 01:46:40 ++0",
                           "Sun, 1x1 Sep 2001 01:46:40 UTC"}) {
    CAPTURE(text);
    CHECK_FALSE(apt_reads_date(text));
    CHECK_FALSE(parse_release_date(text));
  }
}

TEST_CASE("only indexes have to be as a release lists them") {
  for (const std::string_view path :
       split("Packages main/binary-all/Packages.xz main/source/Sources.lzma main/i18n/Translation-en.bz2 "
             "Contents-all.gz "
             "main/binary-all/Packages.diff/Index main/dep11/icons-48x48.tar.gz "
             "main/installer-amd64/current/images/SHA256SUMS")) {
    CHECK(listed_role(path) == ListedRole::index);
  }
  for (const std::string_view path :
       split("Release InRelease Release.gpg Release.new Release.keyring spxsig/00 updates/Release.spxsig")) {
    CHECK(listed_role(path) == ListedRole::signature);
  }
  for (const std::string_view path : split("README main/binary-all/Release /srv/Packages ../Packages "
                                           "Packages.old hello.deb main/dep11/by-hash/SHA256/00")) {
    CHECK(listed_role(path) == ListedRole::stray);
  }
}

TEST_CASE("listed files merge their strong digests") {
  const std::string short_sum(64, 'a');
  const std::string long_sum(128, 'b');
  const std::vector<Listing> files =
      Release::parse(concat(plain, "MD5Sum:\n ", std::string(32, 'c'), " 1 weak\nSHA256:\n ", short_sum,
                            "    7 b\nSHA512:\n ", long_sum, " 7 b\n ", long_sum, " 0 a\n"))
          .files();
  REQUIRE(files.size() == 2);
  CHECK((files[0].path == "a" && !files[0].sha256 && files[0].sha512));
  CHECK((files[1].size == 7 && to_hex(*files[1].sha256) == short_sum && files[1].sha512));
  for (const std::string& field :
       {concat(short_sum, " 7"), concat(short_sum, " x7 b"), concat("aa 7 b"), concat(short_sum, " 7 b c"),
        concat(short_sum, " 7 b\n", short_sum, " 8 b"),
        concat(short_sum, " 7 b\n", std::string(64, 'd'), " 7 b")}) {
    CHECK(outcome([&] { return parse_listed_files(field, ""); }) == "malformed");
  }
}
