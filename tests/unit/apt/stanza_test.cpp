// What these expect is what pkgTagFile in libapt-pkg gives for the same text.
#include "core/base/text.hpp"
#include "core/format/deb822/stanza.hpp"
#include "unit/catch.hpp"

#include <random>

using namespace spxsign;
using namespace spxsign::test;

namespace {

std::string spelled(const Stanza& stanza) {
  std::string text = "{";
  for (const auto& [name, value] : stanza.fields) {
    text += concat(name, '=', value, ';');
  }
  return concat(text, stanza.unfinished ? "...}" : "}");
}

std::string read_whole(std::string_view text, Comments comments = Comments::none) {
  std::string all;
  for (const Stanza& stanza : parse_stanzas(text, comments)) {
    all += spelled(stanza);
  }
  return all;
}

} // namespace

TEST_CASE("stanzas end where apt ends them") {
  CHECK(read_whole("").empty());
  CHECK(read_whole("\nA: 1\n\n\r\n\nB : 2") == "{A=1;}{B=2;}");
  CHECK(read_whole("A: 1\r\n\r\r\nB: 2\r\n") == "{A=1;}{B=2;}");
  CHECK(read_whole("A: 1\n \nB: 2\n") == "{A=1;B=2;}");
  CHECK(read_whole("\n\nA: 1\n") == "{}{A=1;}");
  CHECK(read_whole("\rA: 1\n\rB: 2\n") == "{B=2;}");
}

TEST_CASE("a line with no colon hides the next field, as in apt") {
  CHECK(read_whole("A: 1\nprose\nB: 2\nC: 3\n") == "{A=1;prose\nB=2;C=3;}");
  CHECK(read_whole("A: 1\nprose\n\n B: 2\nC: 3\n") == "{A=1;prose\n\n B=2;C=3;}");
  CHECK(read_whole("A: 1\nprose\n\n") == "{A=1;...}");
}

TEST_CASE("a value starts where apt starts it") {
  CHECK(read_whole("A:\n \n  1\n 2 \n \nB:\n") == "{A=1\n 2;B=;}");
  CHECK(read_whole("A:\n\t1\nB:\n\t\n 2\nC:\n\t\n") == "{A=\n\t1;B=\n\t\n 2;C=;}");
}

TEST_CASE("comments are passed over only where apt allows them") {
  const std::string_view text = "# top\n\n\n#A: 1\nB: #2\n# note\n 3\n";
  CHECK(read_whole(text) == "{# top\n\n\n#A=1;B=#2;...}");
  CHECK(parse_stanzas(text, Comments::skipped).at(0).words("b") == std::vector<std::string_view>{"#2", "3"});
}

TEST_CASE("a stanza knows its place in the text, and what is odd about it") {
  const std::vector<Stanza> stanzas = parse_stanzas(
      "# top\r\nA: 1\r\n# note\r\n  2\r\nB:\r\n\r\n\nC:\n x\n \nc: y\n\n stray\n\nD: 1\n: 2\nprose",
      Comments::skipped);
  REQUIRE(stanzas.size() == 4);
  CHECK(stanzas[0].text == "A: 1\r\n# note\r\n  2\r\nB:\r\n");
  CHECK(stanzas[0].find("B") == "");
  CHECK_FALSE(stanzas[0].find("C"));
  CHECK_FALSE(stanzas[0].repeated_name());
  CHECK(stanzas[1].line == 8);
  CHECK(stanzas[1].get("C") == "y");
  CHECK(stanzas[1].repeated_name() == "c");
  CHECK_NOTHROW(stanzas[1].require_plain_lines());
  CHECK(stanzas[2].odd_line == 13);
  CHECK(stanzas[3].odd_line == 16);
  CHECK(outcome([&] { stanzas[3].require_plain_lines(); }) == "malformed");
}

TEST_CASE("a stream gives the same stanzas however it is cut") {
  constexpr std::array<std::string_view, 9> pieces{"A", "b:", " ", "\t", "\n", "\n", "\n", "\r", "#"};
  std::minstd_rand next; // NOLINT(cert-msc32-c,cert-msc51-cpp): every run is to see the same texts.
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    std::string streamed;
    std::string whole;
    StanzaSplitter splitter([&](const Stanza& stanza) { streamed += concat(stanza.line, spelled(stanza)); });
    while (next() % 24 != 0) {
      const std::string_view piece = pieces.at(next() % pieces.size());
      splitter.feed(as_bytes(piece));
      text += piece;
    }
    splitter.finish();
    for (const Stanza& stanza : parse_stanzas(text, Comments::none)) {
      whole += concat(stanza.line, spelled(stanza));
    }
    CAPTURE(printable(text));
    REQUIRE(streamed == whole);
  }
}
