#include "core/trust/release_rules.hpp"
#include "repo/apt/state/ledger.hpp"
#include "unit/trust/releases.hpp"

using namespace spxsign;
using namespace spxsign::apt;

namespace {

constexpr std::size_t owner = 5;
constexpr std::size_t thief = 6;

/// A store that does not exist is an empty one in memory.
TrustStore blank_store() { return TrustStore::read("/nonexistent/trust.db"); }

SuiteAddress address_of(const char* uri, const char* suite) { return {Uri::parse(uri), suite}; }

Sha256Digest digest(int day_of_month) { return test::release_of(day_of_month).digest; }

Verified verified(int day_of_month, const std::vector<std::size_t>& signers = {owner}) {
  const Release release = test::release_of(day_of_month);
  return decide(test::trusting_vendor(), Subject::of_release(release, {}),
                test::signatures_of(release, signers), test::today);
}

} // namespace

TEST_CASE("a floor belongs to one repository, suite and key") {
  const TrustStore store = blank_store();
  const Ledger ledger(store, address_of("http://a/r", "stable"));
  ledger.accept(verified(5), {}, Time{});
  ledger.accept(verified(9, {thief}), {}, Time{});
  for (const auto& [key, mark] : ledger.floors()) {
    const Release expected = test::release_of(key == test::key(thief).fingerprint() ? 9 : 5);
    CHECK((mark.date == expected.date && mark.digest == expected.digest));
  }
  CHECK(Ledger(store, address_of("https://a/r/", "stable")).floors().size() == 2);
  CHECK(Ledger(store, address_of("http://a/r", "testing")).floors().empty());
  CHECK(Ledger(store, address_of("http://a/other", "stable")).floors().empty());

  CHECK_FALSE(forget_ledgers(store, Uri::parse("http://a/other")));
  CHECK(forget_ledgers(store, Uri::parse("http://a/r")));
  CHECK(ledger.floors().empty());
  CHECK(ledger.acceptances(digest(9)).empty());
}

TEST_CASE("writing a source's default port neither drops its floor nor keeps it from being forgotten") {
  const TrustStore store = blank_store();
  Ledger(store, address_of("http://a:80/r", "stable")).accept(verified(5), {}, Time{});
  CHECK(store.database().number("SELECT count(*) FROM apt_floors WHERE source = 'a:80/r/'", {}) == 1);
  CHECK(Ledger(store, address_of("https://a/r", "stable")).floors().size() == 1);
  CHECK(Ledger(store, address_of("http://a:8080/r", "stable")).floors().empty());
  CHECK_FALSE(forget_ledgers(store, Uri::parse("file:/r")));
  CHECK(forget_ledgers(store, Uri::parse("http://a/r")));
  CHECK(Ledger(store, address_of("http://a:80/r", "stable")).floors().empty());
}

TEST_CASE("a release stays accepted for as long as apt's lists hold it") {
  const TrustStore store = blank_store();
  const Ledger ledger(store, address_of("http://a/r", "stable"));
  // apt takes the first release, and then fails every update after the transport has done its part.
  ledger.accept(verified(1), {}, Time{});
  ledger.accept(verified(2), digest(1), Time{});
  store.database().run("WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 200) "
                       "INSERT INTO apt_accepted SELECT source, suite, i, key, time "
                       "FROM n, (SELECT * FROM apt_accepted LIMIT 1)");
  ledger.accept(verified(3), digest(1), Time{});
  CHECK(ledger.has_accepted(verified(1)));
  CHECK(ledger.has_accepted(verified(3)));
  CHECK_FALSE(ledger.has_accepted(verified(3, {owner, thief})));
  CHECK_FALSE(ledger.has_accepted(verified(2)));
}

TEST_CASE("a lag runs from its first sighting until a release is accepted") {
  const TrustStore store = blank_store();
  const Ledger ledger(store, address_of("http://a/r", "stable"));
  ledger.start_lagging(Time{10});
  ledger.start_lagging(Time{20});
  CHECK(ledger.lagging_since() == Time{10});
  ledger.accept(verified(1), {}, Time{30});
  CHECK_FALSE(ledger.lagging_since());
}

TEST_CASE("a floor that has changed or gone is noticed, and gets no new checksum") {
  for (const char* const damage : {"UPDATE apt_floors SET date = 4", "UPDATE apt_floors SET suite = 'stablf'",
                                   "DELETE FROM apt_floors", "DELETE FROM checksums"}) {
    INFO(damage);
    const TrustStore store = blank_store();
    const Ledger ledger(store, address_of("http://a/r", "stable"));
    ledger.accept(verified(5), {}, Time{});
    store.database().run(damage);
    CHECK(test::outcome([&] { return ledger.floors(); }) == "store");
    CHECK(test::outcome([&] { ledger.accept(verified(6), {}, Time{}); }) == "store");
    CHECK(test::outcome([&] { return forget_ledgers(store, Uri::parse("http://a/other")); }) == "store");

    // Forgetting everything is the way out.
    forget_ledgers(store, std::nullopt);
    CHECK(ledger.floors().empty());
  }
}

TEST_CASE("a garbled record of an acceptance is damage, and not a key that signed") {
  const TrustStore store = blank_store();
  const Ledger ledger(store, address_of("http://a/r", "stable"));
  ledger.accept(verified(5), {}, Time{});
  store.database().run("UPDATE apt_accepted SET key = 'garbled'");
  CHECK(test::outcome([&] { return ledger.acceptances(digest(5)); }) == "store");
}
