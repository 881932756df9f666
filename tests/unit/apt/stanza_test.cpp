#include "repo/debian/deb822.hpp"
#include "unit/catch.hpp"

using namespace spxsign;
using namespace spxsign::test;

TEST_CASE("a stanza is one paragraph in which the field asked for stands once") {
  CHECK(Stanza("\n  # note\nA:\n 1\n 2 \n\n").find("a") == "1\n 2");
  CHECK_FALSE(Stanza("# note\n").find("A"));
  CHECK(outcome([] { return Stanza("A: 1\na: 2\n").find("A"); }) == "malformed");
  CHECK(outcome([] { return Stanza("A: 1\n\nB: 2\n"); }) == "malformed");
  CHECK(outcome([] { return Stanza(" stray\nA: 1\n"); }) == "malformed");
}

TEST_CASE("a bad line of an index is named by its place in the whole index") {
  StanzaSplitter splitter([](const Stanza&) {});
  const std::optional<Error> fault =
      attempt([&] { splitter.feed(as_bytes("A: 1\n 2\n\n\nA: 3\nstray\n\n")); });
  REQUIRE(fault);
  CHECK(fault->cause().starts_with("line 6 "));
}
