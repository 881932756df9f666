#include "core/base/text.hpp"
#include "repo/apt/state/enrolment.hpp"
#include "unit/catch.hpp"

using namespace spxsign;
using namespace spxsign::apt;
using test::outcome;

namespace {

constexpr std::string_view clean =
    "spxsign-enrolment: 1\nURI: https://example.org/debian/\nSuites: a b\n"
    "Origin: Example Ltd\nTrust: example\nSignatures: file:/srv/s/\nGrace: 6h\n";

Enrolment only_enrolment(std::string_view text) {
  const std::vector<Enrolment> enrolments = parse_enrolments(as_bytes(text));
  REQUIRE(enrolments.size() == 1);
  if (enrolments[0].problem) {
    throw Error(*enrolments[0].problem);
  }
  return enrolments[0];
}

std::string each_line(std::string_view before, std::string_view after) {
  std::string text;
  for (const std::string_view line : split(clean, "\n")) {
    text += concat(before, line, after);
  }
  return text;
}

std::string with(std::string_view old, std::string_view replacement) {
  return std::string(clean).replace(clean.find(old), old.size(), replacement);
}

} // namespace

TEST_CASE("an enrolment means the same however it was saved") {
  std::string utf16 = "\xff\xfe";
  for (const char c : each_line("", "\r\n")) {
    utf16 += {c, '\0'};
  }
  for (const std::string& text :
       {std::string(clean), std::string(trim(clean)), concat("\xef\xbb\xbf", clean), utf16,
        each_line("", "\r"), each_line("    ", " \t\n"),
        concat("\n# ours\n", each_line("", "\n  # note\n"), " \n"), concat(clean, "x-Note: 1\n"),
        with("URI: https://example.org/debian/", "uri:spx+https://example.org/debian"), with("a b", "a\n b"),
        with("6h", "360m")}) {
    CAPTURE(text);
    CHECK(only_enrolment(text).text() == clean);
  }
  CHECK(parse_enrolments(as_bytes(concat(clean, " \n", clean))).size() == 2);
  CHECK(only_enrolment(with(" Example Ltd", "")).origin.empty());
}

TEST_CASE("an enrolment that is unclear is not used") {
  for (const std::string& text :
       {with("spxsign-enrolment: 1\n", ""), with("Origin: Example Ltd\n", ""), with("Trust: example\n", ""),
        with("URI: https://example.org/debian/\n", ""), with("Trust", "Keyring: k\nTrust"),
        with("Grace", "Grase"), with("6h", "6"), with("https:", "ftp:"), with("file:/", "ftp:/"),
        with("file:/", "http://u:p@h/"), with("Ltd", "Ltd\n more"), concat(clean, clean),
        concat(clean, "Enabled: maybe"), std::string("<html>")}) {
    CAPTURE(text);
    CHECK(outcome([&] { return only_enrolment(text); }) == "malformed");
  }
  CHECK(outcome([] { return only_enrolment(with(": 1", ": 2")); }) == "unsupported");
}

TEST_CASE("an enrolment covers its own repository and suites") {
  const Enrolment enrolment = only_enrolment(clean);
  const auto covers = [&](const char* uri, const char* suite) {
    return enrolment.covers({Uri::parse(uri), suite});
  };
  CHECK(covers("http://example.org/debian", "b"));
  CHECK(covers("http://example.org/debian", "./"));
  CHECK_FALSE(covers("http://example.org/debian", "c"));
  CHECK_FALSE(covers("http://example.org/debian-security", "a"));
  CHECK_FALSE(covers("http://example.org/debian/more", "a"));
}

TEST_CASE("an enrolment can expect other fields of a release, one a line") {
  const std::string pinned = with("Trust:", "Expect: Label=Example Pro\n X-Tier=a=b\nTrust:");
  CHECK(only_enrolment(pinned).text() == pinned);
  CHECK(only_enrolment(with("Trust:", "expect:\n Label=Example Pro\n# why\n\tX-Tier=a=b\nTrust:")).text() ==
        pinned);
  for (const char* wrong : {"Label", "=Pro", "Label=", "Two words=x", "Label:=x", "Label= x"}) {
    CHECK(outcome([&] { return only_enrolment(concat(clean, "Expect: ", wrong, '\n')); }) == "malformed");
  }
}
