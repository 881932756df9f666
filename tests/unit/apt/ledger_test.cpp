#include "repo/apt/state/ledger.hpp"
#include "unit/catch.hpp"

using namespace spxsign;
using namespace spxsign::apt;

namespace {

const Fingerprint owner{{1}};
const Fingerprint thief{{2}};

/// A store that does not exist is an empty one in memory.
TrustStore blank_store() { return TrustStore::read("/nonexistent/trust.db"); }

SuiteAddress address_of(const char* uri, const char* suite) { return {Uri::parse(uri), suite}; }

ReleaseMark mark(std::uint8_t number) { return {Time{number}, Sha256Digest{{number}}}; }

} // namespace

TEST_CASE("a floor belongs to one repository, suite and key") {
  const TrustStore store = blank_store();
  const Ledger ledger(store, address_of("http://a/r", "stable"));
  ledger.accept(mark(5), {owner}, {}, Time{});
  ledger.accept(mark(9), {thief}, {}, Time{});
  CHECK(ledger.floors({}).at(0).date == Time{9});
  CHECK(ledger.floors({thief}).at(0).date == Time{5});
  CHECK(Ledger(store, address_of("https://a/r/", "stable")).floors({}).size() == 2);
  CHECK(Ledger(store, address_of("http://a/r", "testing")).floors({}).empty());
  CHECK(Ledger(store, address_of("http://a/other", "stable")).floors({}).empty());

  CHECK_FALSE(forget_ledgers(store, Uri::parse("http://a/other")));
  CHECK(forget_ledgers(store, Uri::parse("http://a/r")));
  CHECK(ledger.floors({}).empty());
  CHECK(ledger.acceptances(mark(9).digest).empty());
}

TEST_CASE("a release stays accepted for as long as apt's lists hold it") {
  const TrustStore store = blank_store();
  const Ledger ledger(store, address_of("http://a/r", "stable"));
  // apt takes the first release, and then fails every update after the transport has done its part.
  for (std::uint8_t number = 1; number <= 200; ++number) {
    ledger.accept(mark(number), {owner}, mark(1).digest, Time{});
  }
  CHECK(ledger.has_accepted(mark(1), {owner}));
  CHECK(ledger.has_accepted(mark(200), {owner}));
  CHECK_FALSE(ledger.has_accepted(mark(200), {owner, thief}));
  CHECK_FALSE(ledger.has_accepted(mark(2), {owner}));
}

TEST_CASE("a lag runs from its first sighting until a release is accepted") {
  const TrustStore store = blank_store();
  const Ledger ledger(store, address_of("http://a/r", "stable"));
  ledger.start_lagging(Time{10});
  ledger.start_lagging(Time{20});
  CHECK(ledger.lagging_since() == Time{10});
  ledger.accept(mark(1), {owner}, {}, Time{30});
  CHECK_FALSE(ledger.lagging_since());
}

TEST_CASE("a floor that has changed or gone is noticed, and gets no new checksum") {
  for (const char* const damage : {"UPDATE apt_floors SET date = 4", "UPDATE apt_floors SET suite = 'stablf'",
                                   "DELETE FROM apt_floors", "DELETE FROM checksums"}) {
    INFO(damage);
    const TrustStore store = blank_store();
    const Ledger ledger(store, address_of("http://a/r", "stable"));
    ledger.accept(mark(5), {owner}, {}, Time{});
    store.database().run(damage);
    CHECK(test::outcome([&] { return ledger.floors({}); }) == "store");
    CHECK(test::outcome([&] { ledger.accept(mark(6), {owner}, {}, Time{}); }) == "store");
    CHECK(test::outcome([&] { return forget_ledgers(store, Uri::parse("http://a/other")); }) == "store");

    // Forgetting everything is the way out.
    forget_ledgers(store, std::nullopt);
    CHECK(ledger.floors({}).empty());
  }
}
