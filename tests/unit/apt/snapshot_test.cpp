#include "repo/apt/model/snapshot.hpp"
#include "unit/catch.hpp"

using namespace spxsign;
using namespace spxsign::apt;

TEST_CASE("a source's option goes before apt's --snapshot") {
  const Config config = Config::from_lines("APT::Snapshot=asked");
  const auto wanted = [&](const char* option) { return wanted_snapshot(config, {.snapshot = option}); };
  CHECK(wanted("") == "asked");
  CHECK(wanted("enable") == "asked");
  CHECK(wanted("own") == "own");
  CHECK(wanted("no").empty());
}

TEST_CASE("the snapshot server is looked for in apt's order") {
  const ConfiguredSuite suite{.address = {Uri::parse("http://a.b.c/debian/"), "stable"}, .snapshot = "7"};
  const auto server = [&](const std::string& setting, std::string_view release) {
    return snapshot_uri(Config::from_lines("Acquire::Snapshots::URI::" + setting), suite, release);
  };
  CHECK(server("Override::Label::L=http://o/", "Label: L\nSnapshots: http://r/\n") == "http://o/");
  CHECK(server("Label::L=http://l/", "Label: L\nSnapshots: http://r/@SNAPSHOTID@/\n") == "http://r/7/");
  CHECK(server("Origin::O=http://o/", "Origin: O\n") == "http://o/");
  CHECK(server("Host::.c=http://h/@PATH@/", "Origin: O\n") == "http://h/debian/");
  CHECK(server("Host::b.c=http://h/", "Origin: O\n").empty());
  // apt does not heed a release that has neither an Origin nor a Label.
  CHECK(server("Host::a.b.c=http://h/", "Snapshots: http://r/\n") == "http://h/");
}
