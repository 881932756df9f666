// Random histories of edits, thefts, replays and clock steps, against a model that knows only small numbers.
#include "core/format/keyring/following.hpp"
#include "unit/trust/cast.hpp"

#include <bit>
#include <random>

using namespace spxsign;
using namespace spxsign::test;

namespace {

/// One bit for each key. Keys 0 to 4 are only ever roots, and 5 to 9 only ever sign.
using KeySet = unsigned;
constexpr KeySet root_keys = 0x01f;
constexpr KeySet online_keys = 0x3e0;

struct ModelVersion {
  const ModelVersion* previous = nullptr;
  std::uint64_t serial = 1;
  int expires = 40;
  KeySet roots = 0b111;
  int threshold = 2;
  KeySet signers = 0b11 << 5;
  /// Those of the signers that may sign only the package libfoo, and those that lapse on `lapse`.
  KeySet confined = 0;
  KeySet lapsing = 0;
  int lapse = 0;
  int needed = 1;
  KeySet revoked = 0;
  KeySet signed_by = 0b011;

  [[nodiscard]] const ModelVersion* anchor() const {
    return previous != nullptr && previous->roots == roots && previous->threshold == threshold ? previous
                                                                                               : this;
  }
};

struct ModelClient {
  const ModelVersion* version = nullptr;
  KeySet revoked = 0;
  KeySet self_revoked = 0;
  int date = 0;

  /// The revocations gathered on the way from our roots to `next`, if there is a way.
  [[nodiscard]] std::optional<KeySet> descend(const ModelVersion& next, KeySet signed_later = 0) const {
    if (next.serial <= version->serial) {
      return &next == version->anchor() ? std::optional(revoked) : std::nullopt;
    }
    const ModelVersion& before = *next.previous;
    const KeySet backers = next.signed_by | signed_later;
    const std::optional<KeySet> known = descend(before, backers);
    bool approved = true;
    for (const KeySet votes : {next.signed_by, backers & ~self_revoked}) {
      for (const ModelVersion* by : {&before, &next}) {
        approved = approved && std::popcount(votes & by->roots & ~known.value_or(0)) >= by->threshold;
      }
    }
    return known && approved && next.serial - before.serial <= 1 << 20 ? std::optional(*known | next.revoked)
                                                                       : std::nullopt;
  }

  bool receive(const ModelVersion& next) {
    const std::optional<KeySet> gathered = next.serial > version->serial ? descend(next) : std::nullopt;
    if (gathered) {
      version = &next;
      revoked = *gathered;
    }
    return gathered.has_value();
  }

  [[nodiscard]] bool accepts_sudo(KeySet signed_by) const {
    const KeySet barred =
        revoked | self_revoked | version->confined | (date < version->lapse ? 0 : version->lapsing);
    return date < version->expires &&
           std::popcount(signed_by & version->signers & ~barred) >= version->needed;
  }
};

std::vector<std::size_t> members(KeySet set) {
  std::vector<std::size_t> all;
  for (; set != 0; set &= set - 1) {
    all.push_back(static_cast<std::size_t>(std::countr_zero(set)));
  }
  return all;
}

/// Plays one history to the model and to the real rules.
class History {
public:
  explicit History(unsigned seed)
      : random_(seed), latest_(&write({})), model_{latest_}, real_(adopt_keyring(files_.at(latest_))) {}

  void step() {
    const ModelVersion& any = versions_[below(versions_.size())];
    switch (below(12)) {
    case 0: stolen_ |= one_of(root_keys | online_keys); break;
    case 1: model_.date += static_cast<int>(below(15)); break;
    case 2: revoke_itself(below(3) == 0 ? one_of(stolen_) : 0); break;
    case 3: deliver(write(edited(any, stolen_))); break;
    case 4: deliver(write(edited(*model_.version, stolen_))); break;
    case 5: deliver(any); break;
    case 6:
    case 7: deliver(*latest_); break;
    default: publish();
    }
    for (int i = 0; i < 3; ++i) {
      offer_package(static_cast<KeySet>(random_()));
    }
  }

  /// How often each thing happened.
  std::map<std::string, int> tally;

private:
  std::size_t below(std::size_t bound) { return random_() % bound; }
  KeySet one_of(KeySet set) {
    return set == 0 ? 0 : 1U << members(set)[below(static_cast<std::size_t>(std::popcount(set)))];
  }
  static Time time_of(int date) { return today + date * day; }

  ModelVersion edited(const ModelVersion& base, KeySet holders) {
    ModelVersion next = base;
    next.previous = base.anchor();
    next.serial += below(20) == 0 ? (1 << 20) - 1 + below(3) : 1;
    next.expires = model_.date + static_cast<int>(below(60));
    switch (below(8)) {
    case 0: next.roots ^= one_of(root_keys); break;
    case 1: next.threshold = 1 + static_cast<int>(below(3)); break;
    case 2: next.revoked |= one_of(stolen_); break;
    case 3: next.revoked &= ~one_of(next.revoked); break;
    case 4: next.needed = 3 - next.needed; break;
    case 5: next.confined ^= one_of(online_keys); break;
    case 6:
      next.lapsing ^= one_of(online_keys);
      next.lapse = model_.date + static_cast<int>(below(20));
      break;
    default: next.signers ^= one_of(online_keys);
    }
    next.signers = (next.signers | one_of(online_keys)) & ~next.revoked;
    next.roots &= ~next.revoked;
    next.threshold = std::min(next.threshold, std::popcount(next.roots));
    next.signed_by = holders & (base.roots | next.roots);
    return next.roots != 0 ? next : edited(base, holders);
  }

  const ModelVersion& write(const ModelVersion& made) {
    const ModelVersion& model = versions_.emplace_back(made);
    KeyringFile file = model.previous != nullptr ? files_.at(model.previous) : KeyringFile();
    // The name tells apart two versions that are otherwise the same, as their addresses do in the model.
    KeyringVersion version{.name = concat("edit ", versions_.size()),
                           .serial = model.serial,
                           .expires = time_of(model.expires),
                           .threshold = static_cast<std::size_t>(model.threshold)};
    if (model.previous != nullptr) {
      version.previous = file.versions.back().version.fingerprint();
    }
    for (const std::size_t i : members(model.roots)) {
      version.roots.push_back(key(i));
    }
    for (const std::size_t i : members(model.signers)) {
      version.signers.push_back(
          {key(i),
           {.packages = {(model.confined >> i & 1) != 0 ? "libfoo" : "*"},
            .expires = (model.lapsing >> i & 1) != 0 ? std::optional(time_of(model.lapse)) : std::nullopt}});
    }
    for (const std::size_t i : members(model.revoked)) {
      version.revoked.insert(key(i).fingerprint());
    }
    if (model.needed > 1) {
      version.signers_needed[Kind::deb] = static_cast<std::size_t>(model.needed);
    }
    file.versions.push_back(signed_by(version, members(model.signed_by)));
    files_.emplace(&model, std::move(file));
    return model;
  }

  void publish() {
    const ModelVersion& next = write(edited(*latest_, below(5) == 0 ? ~one_of(root_keys) : root_keys));
    // The publisher builds only on what a client that had followed it would take.
    latest_ = ModelClient{latest_}.descend(next) ? &next : latest_;
  }

  void revoke_itself(KeySet keys) {
    model_.self_revoked |= keys;
    for (const std::size_t i : members(keys)) {
      self_revoked_.insert(key(i).fingerprint());
    }
  }

  void deliver(const ModelVersion& version) {
    std::optional<Keyring> next;
    const std::string reason =
        outcome([&] { return next = follow_keyring(real_, files_.at(&version), self_revoked_); });
    CAPTURE(reason);
    REQUIRE(next.has_value() == model_.receive(version));
    ++tally["keyring " + (next ? (next->anchor == real_.anchor ? "followed" : "rotated") : reason)];
    real_ = next.value_or(real_);
  }

  void offer_package(KeySet signed_by) {
    static const Subject sudo = subject_of(Kind::deb);
    static std::map<std::size_t, Block> signatures;
    std::vector<Block> blocks;
    for (const std::size_t i : members(signed_by & (online_keys | 1))) {
      if (!signatures.contains(i)) {
        signatures.emplace(i, block_about(sudo, signer(i)));
      }
      blocks.insert(blocks.end(), 1 + below(2), signatures.at(i));
    }
    Trust trust = trusting(real_);
    trust.revoked = self_revoked_;
    const std::string reason =
        outcome([&] { return decide(trust, sudo, {blocks, {}}, time_of(model_.date), &memo_); });
    CAPTURE(reason);
    REQUIRE((reason == "ok") == model_.accepts_sudo(signed_by));
    ++tally["package " + reason];
  }

  std::mt19937 random_;
  std::deque<ModelVersion> versions_;
  std::map<const ModelVersion*, KeyringFile> files_;
  const ModelVersion* latest_;
  KeySet stolen_ = 0;
  ModelClient model_;
  Keyring real_;
  Revoked self_revoked_;
  SignatureMemo memo_;
};

} // namespace

TEST_CASE("the rules and their model agree on random histories") {
  std::map<std::string, int> tally;
  for (unsigned seed = 1; seed <= 20; ++seed) {
    History history(seed);
    for (int step = 0; step < 60; ++step) {
      CAPTURE(seed, step);
      history.step();
    }
    for (const auto& [event, count] : history.tally) {
      tally[event] += count;
    }
  }
  // Agreement means little unless the histories reach every outcome.
  for (const char* event : {"keyring followed", "keyring rotated", "keyring ok", "keyring threshold",
                            "keyring conflict", "package ok", "package threshold", "package revoked",
                            "package expired", "package scope", "package unknown"}) {
    CAPTURE(event);
    CHECK(tally[event] >= 3);
  }
}
