#include "core/base/text.hpp"
#include "repo/apt/admin/source_editing.hpp"
#include "unit/catch.hpp"

using namespace spxsign;
using namespace spxsign::apt;
using test::outcome;

namespace {

/// Checks that the prefix goes exactly where `marked` has a ^, and comes off again.
void check_editing(std::vector<SourceEntry> (*parse)(std::string_view, std::string_view),
                   std::string_view marked) {
  std::string unmarked;
  std::string prefixed;
  for (const char& c : marked) {
    unmarked += c == '^' ? "" : std::string(1, c);
    prefixed += c == '^' ? "spx+" : std::string(1, c);
  }
  CHECK(with_prefix(unmarked, parse(unmarked, "amd64"), true) == prefixed);
  CHECK(with_prefix(prefixed, parse(prefixed, "amd64"), true) == prefixed);
  CHECK(with_prefix(prefixed, parse(prefixed, "amd64"), false) == unmarked);
}

} // namespace

TEST_CASE("list names are those that apt gives") {
  // The expected names are what `apt-get update --print-uris` of apt 2.6 prints for these sources.
  const auto name = [](std::string_view line) {
    const SourceEntry entry = parse_one_line_sources(line, "amd64").at(0);
    return SuiteAddress{entry.uri, entry.suites.at(0)}.list_prefix() + "InRelease";
  };
  CHECK(name("deb spx+http://u:p@LocalHost:1/a~b+c%20d_e stable/up+d~ main") ==
        "LocalHost:1_a%7eb+c%20d%5fe_dists_stable_up%252bd%257e_InRelease");
  CHECK(name("deb \"file:///tmp/a b\" ./") == "_tmp_a%20b_._InRelease");
  CHECK(name("deb file:/tmp/c//d /") == "_tmp_c__d_InRelease");
  CHECK(name("deb http://[::1]:1/x sub+/dir/") == "::1:1_x_sub%252b_dir_InRelease");
}

TEST_CASE("the spellings of one repository have one identity") {
  for (const char* text :
       {"http://example.org/a b", "spx+https://user:p@ss@EXAMPLE.org/a%20b/", "http://example.org//./a b//",
        "http://example.org:080/a b", "https://example.org:443/a b", "http://example.org:/a b"}) {
    CHECK(Uri::parse(text).identity() == "example.org/a b/");
  }
  CHECK(Uri::parse("file:///srv/x").identity() == Uri::parse("copy:/srv/x/").identity());
  CHECK(Uri::parse("http://example.org:81").identity() == "example.org:81/");
  CHECK(Uri::parse("http://example.org:443").identity() == "example.org:443/");
  CHECK(Uri::parse("http://example.org:80x").identity_with_port() == "example.org:80/");
  CHECK(Uri::parse("https://u:p@[::1]:81/x").site() == "https://[::1]:81");
  CHECK(Uri::parse("cdrom:[Disc 1/2]/").text() == "cdrom://[Disc 1/2]/");
  CHECK((Uri::parse("spx+http://u:p@[::1]:81/x") / "y").text() == "http://u:p@[::1]:81/x/y");
  CHECK(Uri::parse("http://u:p@[::1]").shown() == "http://[::1]/");
  CHECK(outcome([] { return Uri::parse("example.org/debian"); }) == "malformed");
  CHECK(unquote("%41%4%zz%") == "A%4%zz%");
}

TEST_CASE("editing one-line sources changes only the scheme") {
  check_editing(parse_one_line_sources,
                "# deb http://a/ stable main\n"
                "deb ^http://a/ stable main # http://a/\r\n"
                "\n \t\n"
                "\tdeb-src\t[ arch=a,b  signed-by=\"/k#1 ]\" ]  ^https://a stable main\n"
                "deb [a=[b]c trusted=yes ]^file:/a ./\n"
                "deb \"^file:/a b\" /");
  const SourceEntry entry = parse_one_line_sources("\ndeb http://a/$(ARCH) $(ARCH)/ #x", "riscv64").at(0);
  CHECK(entry.uri.text() == "http://a/riscv64");
  CHECK(entry.suites == std::vector<std::string>{"riscv64/"});
  CHECK((entry.line == 2 && entry.components.empty()));
  for (const char* bad : {"deb http://a/", "deb [arch=a http://a/ b c", "deb a b c"}) {
    CHECK(outcome([&] { return parse_one_line_sources(bad, ""); }) == "malformed");
  }
}

TEST_CASE("a one-line source has the words that apt finds in it") {
  using namespace std::string_view_literals;
  const SourceEntry entry = parse_one_line_sources(R"(deb a:/%"41" $(ARCH) b "c d)", "all").at(0);
  CHECK(entry.uri.path == "/%41");
  CHECK(entry.suites == std::vector<std::string>{"$(ARCH)"});
  CHECK(entry.components == std::vector<std::string>{"b"});
  CHECK(parse_one_line_sources("deb a:/ b c\0 d\n\0\0"sv, "").at(0).components.size() == 1);
  const auto unprefixed = [](const std::string& text) {
    return with_prefix(text, parse_one_line_sources(text, ""), false);
  };
  CHECK(unprefixed("deb spx%2Bfile:/a ./") == "deb file:/a ./");
  CHECK(outcome([&] { return unprefixed("deb sp\"x+file:/a\" ./"); }) == "malformed");
}

TEST_CASE("a mirror list may have lines that are no URI") {
  CHECK(parse_mirror_list("our mirrors: two\n:\n#a:/\nhttp://a\tpriority:1\r\nfile:/b").size() == 2);
}

TEST_CASE("editing deb822 sources changes only the scheme") {
  check_editing(parse_deb822_sources,
                "Types: deb\r\n"
                "# URIs: http://a/\r\n"
                "uris:^http://a/   ^file:/b\r\n"
                "#  http://c/\r\n"
                "\t^https://d\r\n"
                "Suites: stable\r\n"
                "Signed-By:\r\n -----BEGIN PGP PUBLIC KEY BLOCK-----\r\n .\r\n http://e\r\n"
                "\r\n\r\n"
                "Enabled: no\n"
                "URIs:\n ^http://a");
  const std::vector<SourceEntry> entries =
      parse_deb822_sources("Types: deb\nURIs: a:/\nSuites: s t\nEnabled: 0x0\n", "");
  CHECK((entries.at(0).suites.size() == 2 && !entries.at(0).enabled));
  CHECK(configured_suites({{"file", "", entries}}).empty());
  CHECK(!parse_deb822_sources("Types:\nURIs: a:/\nSuites: s\n", "").at(0).enabled);
}

TEST_CASE("entries that share apt's lists are one suite") {
  const std::string text =
      "deb http://a/r stable main\ndeb-src spx+https://a/r/ stable more\ndeb http://a/r old main";
  const std::vector<ConfiguredSuite> suites =
      configured_suites({{"f", text, parse_one_line_sources(text, "")}});
  REQUIRE(suites.size() == 2);
  CHECK(suites[0].around_transport == std::vector<std::string>{"f:1"});
  CHECK(suites[0].through_transport == std::vector<std::string>{"f:2"});
  CHECK(suites[0].components == std::vector<std::string>{"main", "more"});
  CHECK(suites[1].address.title() == "http://a/r old");
}

TEST_CASE("Signed-By is replaced where it stands, or added, and nothing else changes") {
  const auto pointed = [](auto parse, const std::string& text) {
    std::string edited = with_signed_by(text, {parse(text, "all").at(0)}, "/k.gpg");
    CHECK(parse(edited, "all").at(0).signed_by.value == "/k.gpg");
    return edited;
  };
  for (const auto& [before, after] :
       std::vector<std::pair<std::string, std::string>>{{"", "[signed-by=/k.gpg] "},
                                                        {"[] ", "[signed-by=/k.gpg ] "},
                                                        {"[arch=all] ", "[signed-by=/k.gpg arch=all] "},
                                                        {"[signed-by=/a,/b] ", "[signed-by=/k.gpg] "},
                                                        {"[ signed-by=/a signed-by=\"/b c\" arch=all ] ",
                                                         "[ signed-by=/a signed-by=/k.gpg arch=all ] "}}) {
    const std::string rest = "\"http://h/r\" stable main # signed-by=/c\r\n";
    CHECK(pointed(parse_one_line_sources, concat("deb ", before, rest)) == concat("deb ", after, rest));
  }
  for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
           {"URIs: http://h/r\n", "Signed-By: /k.gpg\nURIs: http://h/r\n"},
           {"URIs: http://h/r\r\n", "Signed-By: /k.gpg\r\nURIs: http://h/r\r\n"},
           {"signed-by :/a \r\nURIs: http://h/r\n", "signed-by : /k.gpg \r\nURIs: http://h/r\n"},
           {"URIs: http://h/r\nSigned-By:\n", "URIs: http://h/r\nSigned-By: /k.gpg\n"},
           {"URIs: http://h/r\nSigned-By:\n one\n# note\n two\n",
            "URIs: http://h/r\nSigned-By: /k.gpg\n# Before:\n# one\n## note\n# two\n"}}) {
    CHECK(pointed(parse_deb822_sources, concat("Types: deb\n", before, "Suites: ./")) ==
          concat("Types: deb\n", after, "Suites: ./"));
  }
  CHECK(parse_one_line_sources("deb [trusted=yes] file:/r ./", "all").at(0).trusted);
  CHECK(parse_deb822_sources("Types: deb\nURIs: file:/r\nTrusted: yes\n", "all").at(0).trusted);
}
