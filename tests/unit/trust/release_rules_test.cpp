// The rules of the decision that concern releases, pins and earlier acceptances.
#include "core/base/failure.hpp"
#include "core/trust/release_rules.hpp"
#include "unit/trust/releases.hpp"

using namespace spxsign;
using namespace spxsign::test;

namespace {

std::string judged(const WantedRelease& wanted, const Release& release = release_of(15), Time now = today,
                   const Trust& trust = trusting_vendor()) {
  return outcome(
      [&] { return decide(trust, Subject::of_release(release, wanted), signatures_of(release, {5}), now); });
}

Floor floor_of(std::size_t by, const Release& release) {
  return {key(by).fingerprint(), {release.date.value(), release.digest}};
}

} // namespace

TEST_CASE("a release must be the one that is wanted") {
  CHECK(judged({}) == "ok");
  CHECK(judged({.path = "stable", .origin = "Acme"}) == "ok");
  CHECK(judged({.path = "alpha"}) == "ok");
  CHECK(judged({.path = "testing"}) == "suite");
  CHECK(judged({.names = {"testing", "alpha"}}) == "ok");
  CHECK(judged({.names = {"testing"}}) == "suite");
  CHECK(judged({.origin = "acme"}) == "origin");
  CHECK(judged({.origin = ""}) == "origin");
  CHECK(judged({.fields = {{"codename", "alpha"}}}) == "ok");
  CHECK(judged({.fields = {{"Codename", "alpha"}, {"Suite", "alpha"}}}) == "unexpected");
  CHECK(judged({.fields = {{"Label", "Pro"}}}) == "unexpected");
}

TEST_CASE("a release passes for the paths that it or its signature names") {
  const Release release = release_of(15);
  const auto passing = [&](const std::vector<std::string>& signed_for) {
    std::vector<std::string> paths{"stable", "alpha", "devel", "stable/1 0%", "testing"};
    std::erase_if(paths, [&](const std::string& path) {
      return outcome([&] {
               return decide(trusting_vendor(), Subject::of_release(release, {.path = path}),
                             signatures_of(release, {5}, {.paths = signed_for}), today);
             }) == "suite";
    });
    return join(paths, ",");
  };
  CHECK(passing({}) == "stable,alpha");
  CHECK(passing({""}) == "stable,alpha");
  CHECK(passing({"devel"}) == "stable,alpha,devel");
  CHECK(passing({"alpha", "old/alpha"}) == "stable,alpha");
  // A link at the top does not make a release from further down pass for the suite above it.
  CHECK(passing({"devel", "stable/1 0%"}) == "devel,stable/1 0%");
  CHECK(passing({"alpha", "stable/1 0%"}) == "alpha,stable/1 0%");
  CHECK(passing({"stable/1 0%"}) == "stable/1 0%");

  const Subject subject = Subject::of_release(release, {});
  Statement lie = release_statement(release, key(5), {}, today);
  ReleasePlace{{"stable"}, "Other"}.add_to(lie);
  CHECK(verdict(trusting_vendor(), subject, {signer(5).sign(lie, Engine::preferred())}) == "invalid");
}

TEST_CASE("a flat repository and a suite do not stand in for each other") {
  const auto passing = [](std::string_view paths) {
    std::string listing = "SHA256:\n";
    for (const std::string_view path : split(paths)) {
      listing += concat(' ', std::string(64, '0'), " 1 ", path, '\n');
    }
    const Release release = release_of(15, listing);
    CHECK(judged({}, release) == "ok");
    return concat(judged({.layout = Layout::flat}, release), ' ',
                  judged({.path = "stable", .layout = Layout::components}, release));
  };
  CHECK(passing("Packages.xz") == "ok suite");
  CHECK(passing("Sources main/i18n/Translation-en") == "ok suite");
  CHECK(passing("main/binary-all/Packages Contents-all.gz Packages.old") == "suite ok");
  CHECK(passing("main/source/Sources.gz") == "suite ok");
  CHECK(passing("Packages main/binary-all/Packages") == "ok ok");
  CHECK(passing("Packages dists/stable/main/binary-all/Packages") == "ok suite");
  CHECK(passing("Contents-all.gz") == "suite ok");
}

TEST_CASE("a release without a Date goes by its signature's") {
  const Release release = Release::parse("Suite: stable\n");
  const auto mark_after = [&](const ReleaseMark& floor) {
    return decide(trusting_vendor(),
                  Subject::of_release(release, {.floors = {{key(6).fingerprint(), floor}}}),
                  signatures_of(release, {5}), today)
        .signings()
        .at(0)
        .mark.value()
        .date;
  };
  CHECK(mark_after({today - 1, {}}) == today);
  CHECK(mark_after({today + 1, release.digest}) == today + 1);
  CHECK(outcome([&] { return mark_after({today + 1, {}}); }) == "rollback");
  CHECK(judged({}, release, today - hour) == "future");

  Statement dateless = release_statement(release, key(5), {}, today);
  dateless.date.reset();
  CHECK(verdict(trusting_vendor(), Subject::of_release(release, {}),
                {signer(5).sign(dateless, Engine::preferred())}) == "rollback");
}

TEST_CASE("a release may be only so far ahead of the clock") {
  const Release release = release_of(15, "Valid-Until: Sat, 16 Jan 2027 08:00:00 UTC\n");
  CHECK(judged({}, release, today - clock_tolerance) == "ok");
  CHECK(judged({}, release, today - clock_tolerance - 1) == "future");
  CHECK(judged({.most_ahead = hour}, release, today - hour) == "ok");
  CHECK(judged({.most_ahead = hour}, release, today - hour - 1) == "future");
  CHECK(judged({.most_ahead = std::nullopt}, release, today - year) == "ok");
  CHECK(judged({.most_ahead = std::nullopt}, release, today + day) == "expired");
}

TEST_CASE("a release must follow the floor of every key that is not revoked") {
  CHECK(judged({.floors = {floor_of(5, release_of(14)), floor_of(6, release_of(15))}}) == "ok");
  CHECK(judged({.floors = {floor_of(6, release_of(15, "Label: other\n"))}}) == "conflict");
  const WantedRelease behind{.floors = {floor_of(5, release_of(14)), floor_of(6, release_of(16))}};
  CHECK(judged(behind) == "rollback");

  Trust revoking = trusting_vendor();
  revoking.revoked = {key(6).fingerprint()};
  CHECK(judged(behind, release_of(15), today, revoking) == "ok");
  CHECK(judged(behind, release_of(15), today, trusting_vendor(1, revoking.revoked)) == "ok");
}

TEST_CASE("a release that was accepted is judged again by today's keys, threshold and wishes") {
  const auto again = [](const Trust& trust, const std::vector<std::size_t>& signers,
                        const WantedRelease& wanted = {}, Time accepted = today) {
    std::vector<Acceptance> acceptances;
    acceptances.reserve(signers.size());
    for (const std::size_t by : signers) {
      acceptances.push_back({key(by).fingerprint(), accepted});
    }
    return outcome([&] { decide_again(trust, Subject::of_release(release_of(1), wanted), acceptances); });
  };
  CHECK(again(trusting_vendor(), {5}) == "ok");
  CHECK(again(trusting_vendor(), {}) == "unsigned");
  CHECK(again(trusting_vendor(), {7}) == "unknown");
  CHECK(again(trusting_vendor(), {0}) == "scope");
  CHECK(again(trusting_vendor(2), {5, 6}) == "ok");
  CHECK(again(trusting_vendor(2), {5, 5}) == "threshold");
  CHECK(again(trusting_vendor(1, {key(5).fingerprint()}), {5}) == "revoked");
  CHECK(again(trusting_vendor(2, {key(5).fingerprint()}), {5, 6}) == "threshold");
  CHECK(again(trusting_vendor(), {5}, {.origin = "Other"}) == "origin");
  CHECK(again(trusting_vendor(), {5}, {}, today + year) == "expired");
}

TEST_CASE("a pin picks the entry or the signer that it names, and nothing else passes") {
  Trust trust = trusting_vendor();
  trust.entries.insert(trust.entries.begin(),
                       std::make_shared<TrustEntry>(TrustEntry{.name = "bare", .key = key(5)}));
  const auto entry_under = [&](const Fingerprint& pin) {
    trust.pin = pin;
    std::string name;
    const std::string reason = outcome([&] {
      name = decide(trust, Subject::of_release(release_of(15), {}), signatures_of(release_of(15), {5}), today)
                 .entry()
                 .name;
    });
    return name.empty() ? reason : name;
  };
  CHECK(entry_under(key(5).fingerprint()) == "bare");
  CHECK(entry_under(trust.entries[1]->fingerprint()) == "vendor");
  CHECK(entry_under(key(6).fingerprint()) == "unexpected");
  trust.entries.erase(trust.entries.begin());
  CHECK(entry_under(key(5).fingerprint()) == "vendor");
}

TEST_CASE("a failure of our own is never taken for a refusal") {
  const auto fail = [](Reason reason) { return [reason] { throw Error(reason, "", ""); }; };
  CHECK(refusal_of(fail(Reason::altered)));
  CHECK(refusal_of(fail(Reason::revoked)));
  CHECK(outcome([&] { return refusal_of(fail(Reason::unreadable)); }) == "unreadable");
  CHECK(input_failure_of(fail(Reason::unreadable)));
  CHECK(outcome([&] { return failure_among({Reason::limit}, fail(Reason::store)); }) == "store");

  // Nor does the decision go on to an entry that would pass.
  Trust trust{{std::make_shared<TrustEntry>(TrustEntry{.key = key(5), .scope = {.packages = {"sudo"}}}),
               std::make_shared<TrustEntry>(TrustEntry{.key = key(5)})}};
  Subject package = subject_of(Kind::deb);
  const Block block = block_about(package, signer(5));
  for (const Reason reason : {Reason::store, Reason::memory, Reason::fault, Reason::internal}) {
    package.observed.package = [&]() -> PackageIdentity { throw Error(reason, "", ""); };
    CHECK(verdict(trust, package, {block}) == reason_word(reason));
  }
}
