#include "repo/apt/method/release_update.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/trust/news.hpp"
#include "repo/apt/state/enrolments.hpp"
#include "repo/apt/state/shipped.hpp"
#include "repo/publish/suite.hpp"
#include "repo/store/update.hpp"

namespace spxsign::apt {
namespace {

/// A child's largest answer is a keyring.
constexpr std::size_t answer_limit = keyring_file_limit + mib;

template <class Value> Value answered(std::optional<Value> value) {
  if (!value) {
    throw Error(Reason::internal, "the process that checks signatures gave a garbled answer",
                "please report this as a bug");
  }
  return *value;
}

} // namespace

ReleaseUpdate::ReleaseUpdate(Fetcher& fetcher, ReleaseRequest request, Warn warn, Time now)
    : fetcher_(fetcher), config_(fetcher.config()), request_(std::move(request)), warn_(std::move(warn)),
      now_(now), enrolment_(Enrolments(config_).require(request_.address)), lists_(config_) {}

ReleaseAnswer ReleaseUpdate::run() {
  import_shipped(config_, enrolment_, now_);
  take_keyring();
  Fetched file = fetcher_.fetch(request_.folder / request_.name, request_.scratch, request_.size_limit,
                                "a Release file");
  if (file.failure) {
    return {std::move(file)};
  }
  std::optional<Approval> approval;
  const auto seek = [&] { approval = find_approval(as_text(file.bytes)); };
  std::optional<Error> refusal = refusal_of(seek);
  // The publisher may have published between our fetching the keyring and the release.
  if (refusal && (refusal->reason() == Reason::outdated || refusal->reason() == Reason::unknown) &&
      take_keyring()) {
    refusal = refusal_of(seek);
  }
  if (refusal) {
    return grant_grace(*refusal) ? ReleaseAnswer{.keep_old = true} : throw Error(*refusal);
  }
  if (!approval) {
    return {outage_};
  }
  accept(*approval);
  return {std::move(file)};
}

std::string ReleaseUpdate::in_child(const std::function<std::string()>& work) const {
  return run_unprivileged(config_.sandbox_user(), answer_limit, work);
}

Fetched ReleaseUpdate::fetch_signed_file(std::string_view name, std::size_t limit, std::string_view what) {
  const Uri folder =
      enrolment_.signatures ? *enrolment_.signatures / request_.address.folder() : request_.folder;
  return concerning(name, [&] { return fetcher_.fetch(folder / name, request_.scratch, limit, what); });
}

bool ReleaseUpdate::take_keyring() {
  const TrustStore before = TrustStore::read(config_.store_path());
  const Authority known = authority(before);
  std::string answer;
  const std::optional<Error> unusable = attempt([&] {
    const Fetched fetched = fetch_signed_file(release_keyring_name, keyring_file_limit, "a keyring");
    answer = fetched.failure ? "" : in_child([&] {
      const auto news = KeyringNews::sift(known.entry(), known.revoked(), KeyringFile::decode(fetched.bytes));
      return concat(news.problem ? printable(news.problem->cause()) : "", '\n', news.file.text());
    });
  });
  std::string_view news = answer;
  // A mirror could as well have withheld the file, so a bad one is no reason to refuse.
  if (const std::string problem = unusable ? unusable->cause() : std::string(take_until(news, '\n'));
      !problem.empty()) {
    warn_(concat("spxsign ignores ", release_keyring_name, ": ", problem));
  }
  if (news.empty()) {
    return false;
  }
  // By now this is what trusted keys signed, written anew by our own code. The store checks it once more.
  const KeyringFile file = KeyringFile::decode(as_bytes(news));
  TrustStore::modify(config_.store_path(), [&](TrustStore& store) {
    for (const EntryUpdate& update : update_entries(store, file, now_)) {
      if (update.problem && update.name == known.entry().name) {
        throw Error(*update.problem);
      }
      if (update.problem) {
        warn_("spxsign could not update the entry " + update.problem->about(update.name).message());
      }
    }
    for (const Revocation& revocation : file.revocations) {
      apply_revocation(store, revocation, now_);
    }
  });
  return true;
}

ReleaseUpdate::Approval ReleaseUpdate::verify(std::string_view file, ByteView signature) const {
  const TrustStore store = TrustStore::read(config_.store_path());
  const Authority known = authority(store);
  const std::vector<Floor> floors = known.ledger().floors();
  const std::string answer = in_child([&] {
    const Release release = Release::parse(file);
    const Verified verified = known.verify(release, decode_signatures(signature), floors, now_);
    std::string text = release.text + '\0';
    for (const Verified::Signing& signing : verified.signings()) {
      text += as_text(encode_signature(signing.block));
    }
    return text;
  });
  std::string_view rest = answer;
  Release release = Release::parse(take_until(rest, '\0'));
  return {std::move(release), decode_signatures(as_bytes(rest))};
}

std::optional<ReleaseUpdate::Approval> ReleaseUpdate::find_approval(std::string_view file) {
  std::optional<Approval> approval;
  std::optional<Error> refusal;
  const auto try_signature = [&](std::string_view name) {
    Fetched signature;
    const std::optional<Error> problem = input_failure_of([&] {
      signature = fetch_signed_file(name, signature_file_limit, "a signature file");
      approval = signature.failure ? std::nullopt : std::optional(verify(file, signature.bytes));
    });
    refusal = problem ? problem : refusal;
    return signature;
  };
  outage_ = try_signature(release_signature_name);
  if (approval || outage_.failed_for_now()) {
    return approval;
  }
  const std::string digest = in_child([&] { return to_hex(Release::parse(file).digest); });
  try_signature(digest_signature_name(answered(parse_hex<Sha256Digest>(digest))));
  if (approval) {
    return approval;
  }
  if (refusal && refusal->reason() != Reason::altered) {
    throw Error(*refusal);
  }
  throw Error(refusal ? Reason::altered : Reason::no_signature,
              refusal ? "the signature on offer is for another release"
                      : concat("it has no signature (", release_signature_name, ": ",
                               outage_.failure->get("Message"), ')'),
              "try again once the mirror is in sync; if it stays so, use another and tell the publisher");
}

void ReleaseUpdate::accept(const Approval& approval) const {
  const auto decided_by = [&](const Authority& state) {
    return state.verify(approval.release, approval.signatures, state.ledger().floors(), now_);
  };
  const std::optional<Sha256Digest> stored = release_digest(lists_.release_file(request_.address));
  const TrustStore before = TrustStore::read(config_.store_path());
  const Authority known = authority(before);
  if (!known.ledger().has_accepted(decided_by(known))) {
    // Under the lock, because a revocation or a later release may have come in meanwhile.
    TrustStore::modify(config_.store_path(), [&](TrustStore& store) {
      const Authority locked = authority(store);
      locked.ledger().accept(decided_by(locked), stored, now_);
    });
  }
  // apt silently prefers a stored release with a later date, even a forger's or a thief's.
  if (!lists_.release_path(request_.address).empty() && stored != approval.release.digest &&
      refusal_of_lists(known)) {
    lists_.purge(request_.address);
  }
}

std::optional<Error> ReleaseUpdate::refusal_of_lists(const Authority& known) const {
  return refusal_of([&] { return known.stored_release(lists_.release_file(request_.address)); });
}

bool ReleaseUpdate::grant_grace(const Error& refusal) const {
  const bool lags = refusal.reason() == Reason::no_signature || refusal.reason() == Reason::altered;
  if (enrolment_.grace == 0 || !lags ||
      !lists_.release_path(request_.address).ends_with('_' + request_.name)) {
    return false;
  }
  std::optional<Time> since;
  TrustStore::modify(config_.store_path(), [&](TrustStore& store) {
    const Authority known = authority(store);
    if (!refusal_of_lists(known)) {
      known.ledger().start_lagging(now_);
      since = known.ledger().lagging_since();
    }
  });
  if (!since || now_ >= *since + enrolment_.grace) {
    return false;
  }
  warn_(concat("spxsign keeps the old lists, as the new release has no signature yet; that is an error from ",
               format_time(*since + enrolment_.grace)));
  return true;
}

} // namespace spxsign::apt
