// A keyring's log policy: in the keyring's text, in the decision, and in what apt remembers.
#include "core/format/keyring/log_changes.hpp"
#include "core/trust/release_rules.hpp"
#include "fuzz/sample_log.hpp"
#include "repo/apt/state/history.hpp"
#include "repo/apt/state/ledger.hpp"
#include "repo/text/tidy.hpp"
#include "unit/formats/check.hpp"
#include "unit/trust/releases.hpp"

namespace {

KeyringVersion version_with(const std::string& policy) {
  KeyringVersion version = first_version();
  version.log_policy = LogPolicy::parse(policy);
  return version;
}

Trust demanding(const std::string& policy = sample::log_policy(), std::size_t needed = 1) {
  Keyring keyring{.current = version_with(policy)};
  keyring.current.signers_needed[Kind::file] = needed;
  return trusting(keyring);
}

/// Witness 4 in place of witness 1.
std::string replaced_witness() {
  return replaced(sample::log_policy(), sample::witness_key(1).text(), sample::witness_key(4).text());
}

Subject release_subject(int day_of_month) { return Subject::of_release(release_of(day_of_month), {}); }

Verified logged_release(int day_of_month, const Trust& trust,
                        const std::vector<std::uint8_t>& witnesses = {1, 2}) {
  const Block block = sample::logged(signatures_of(release_of(day_of_month), {5}).blocks[0], witnesses);
  return decide(trust, release_subject(day_of_month), {{block}, {}}, today);
}

apt::SuiteAddress stable_suite() { return {apt::Uri::parse("http://a/r"), "stable"}; }

} // namespace

TEST_CASE("a log policy is a field of keyring format 2, in one spelling") {
  const std::string text = version_with("# ours\n" + sample::log_policy()).text();
  CHECK(text.starts_with("spxsign-keyring: 2\n"));
  CHECK(text.ends_with("Log-Policy: group g 2 a b c\nLog-Policy: quorum g\n"));
  CHECK(KeyringVersion::parse(text).text() == text);
  CHECK(as_text(tidy_trust_file(as_bytes(replaced(text, "\n", " "))).view()) == text);
  check_edits([](ByteView bytes) { KeyringVersion::parse(as_text(bytes)); }, text,
              {{"keyring: 2", "keyring: 1", "malformed"},
               {"quorum g", "quorum  g", "malformed: Log-Policy"},
               {"quorum g", "quorum g%0A#", "malformed: Log-Policy"},
               {"quorum g", "quorum h", "malformed: log policy"},
               {sample::witness_key(2).text(), "pq+00000000+BgYG", "unsupported"}});
}

TEST_CASE("the roots are told of each change to the policy") {
  const auto told = [](const std::string& before, const std::string& after) {
    const auto version = [](const std::string& policy) {
      return policy.empty() ? first_version() : version_with(policy);
    };
    const KeyringVersion earlier = version(before);
    const KeyringChanges found = compare_versions(&earlier, version(after), today);
    return join(found.changes, "\n") + join(found.warnings, "\n");
  };
  const auto has = [](const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
  };
  const std::string policy = sample::log_policy();
  CHECK(told(policy, policy).empty());
  CHECK((has(told("", policy), "Adds the policy line: quorum g") && has(told("", policy), "0.1.0") &&
         has(told("", policy), "log add")));
  const std::string swap = told(policy, replaced_witness());
  CHECK(has(swap, "Adds the policy line: witness a " + sample::witness_key(4).text()));
  CHECK(has(swap, "Removes the policy line: witness a " + sample::witness_key(1).text()));
  CHECK((has(swap, "Keeps the policy line: quorum g") && !has(swap, "needs no witness")));
  CHECK(has(told(policy, replaced(policy, "quorum g", "quorum none")), "needs no witness"));
  CHECK(has(told(policy, ""), "Removes the log policy"));
}

TEST_CASE("under a log policy each signature that counts needs its own proof") {
  const Subject subject = subject_of(Kind::file);
  const Block first = block_about(subject, signer(5));
  const Block second = block_about(subject, signer(6));
  const Block good = sample::logged(first);
  CHECK(verdict(demanding(), subject, {good}) == "ok");
  CHECK(verdict(demanding(), subject, {first}) == "unlogged");
  CHECK(verdict(demanding(), subject, {first, good}) == "ok");
  CHECK(verdict(demanding(), subject, {sample::logged(first, {1})}) == "unlogged");
  CHECK(verdict(demanding(), subject, {sample::logged(first, {1, 2}, sample::log_key(1))}) == "unlogged");
  CHECK(verdict(demanding(replaced_witness()), subject, {good}) == "unlogged");

  Block borrowed = second;
  borrowed.evidence = good.evidence;
  const Trust two = demanding(sample::log_policy(), 2);
  CHECK(verdict(two, subject, {good}) == "threshold");
  CHECK(verdict(two, subject, {good, second}) == "unlogged");
  CHECK(verdict(two, subject, {good, borrowed}) == "unlogged");
  CHECK(verdict(two, subject, {good, sample::logged(second)}) == "ok");

  // A proof only ever adds a condition.
  Block forged = good;
  forged.proof[0] ^= 1;
  CHECK(verdict(demanding(), subject, {forged}) == "invalid");
  CHECK(verdict(demanding(), subject, {sample::logged(block_about(subject, signer(7)))}) == "unknown");

  // A policy binds its own entry, and no other.
  Trust both = demanding();
  both.entries.push_back(std::make_shared<TrustEntry>(TrustEntry{.name = "bare", .key = key(5)}));
  CHECK(decide(both, subject, {{first}, {}}, today).entry().name == "bare");
  CHECK_FALSE(decide(trusting_vendor(), subject, {{good}, {}}, today).signings()[0].inclusion);
}

TEST_CASE("only what was checked of a proof is passed on") {
  Block block = sample::logged(signatures_of(release_of(1), {5}).blocks[0], {9, 2, 1, 1});
  block.evidence[0].data =
      to_buffer(as_bytes(replaced(as_text(block.evidence[0].data), "index", "extra AAAA\nindex")));
  block.evidence.push_back({"other", {1}});
  const Verified strict = decide(demanding(), release_subject(1), {{block}, {}}, today);
  CHECK(apt::checked_block(strict, strict.signings()[0]).evidence ==
        sample::logged(block.without_evidence()).evidence);
  const Verified lax = decide(trusting_vendor(), release_subject(1), {{block}, {}}, today);
  CHECK(apt::checked_block(lax, lax.signings()[0]).evidence.empty());
}

TEST_CASE("a release in apt's lists is held to the policy as it is now") {
  const TrustStore store = TrustStore::read("/nonexistent/trust.db");
  const apt::Ledger ledger(store, stable_suite());
  const auto judged = [&](const Trust& trust) {
    return outcome(
        [&] { decide_again(trust, release_subject(1), ledger.acceptances(release_of(1).digest)); });
  };
  ledger.accept(logged_release(1, trusting_vendor()), {}, today);
  CHECK((judged(trusting_vendor()) == "ok" && judged(demanding()) == "unlogged"));

  CHECK_FALSE(ledger.has_accepted(logged_release(1, demanding())));
  ledger.accept(logged_release(1, demanding()), {}, today);
  CHECK(ledger.has_accepted(logged_release(1, demanding())));
  CHECK((judged(demanding()) == "ok" && judged(demanding(replaced_witness())) == "unlogged"));

  const Verified renewed = logged_release(1, demanding(replaced_witness()), {1, 2, 4});
  CHECK_FALSE(ledger.has_accepted(renewed));
  ledger.accept(renewed, {}, today);
  CHECK((judged(demanding(replaced_witness())) == "ok" && judged(trusting_vendor()) == "ok"));

  // The history has the release once without a place and once with one, and outlives the ledger.
  CHECK(apt::forget_ledgers(store, std::nullopt));
  CHECK(store.database().number("SELECT count(*) FROM apt_proofs") == 0);
  const std::vector<apt::HistoryItem> items = apt::read_history(store);
  REQUIRE(items.size() == 2);
  CHECK((!items[0].place && items[1].place == LogPlace{std::string(sample::log_origin), 2, 5}));
  CHECK(items[1].entry == to_hex(log_leaf_hash(as_bytes(renewed.signings()[0].block.text))));
}

TEST_CASE("the history starts with what 0.1.0 accepted, and keeps the latest of each suite") {
  const TrustStore store = TrustStore::read("/nonexistent/trust.db");
  store.database().run(
      "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i <= ?) "
      "INSERT INTO apt_accepted SELECT 'a/r/', iif(i = 1, 'testing', 'stable'), i, '', i FROM n",
      {apt::history_kept});
  CHECK(std::ssize(apt::read_history(store)) == apt::history_kept + 1);
  apt::Ledger(store, stable_suite()).accept(logged_release(1, demanding()), {}, today);
  const std::vector<apt::HistoryItem> items = apt::read_history(store);
  REQUIRE(std::ssize(items) == apt::history_kept + 1);
  CHECK((items[0].suite == "testing" && items[1].digest == "3" && items.back().accepted == today));
}
