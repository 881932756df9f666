#include "repo/apt/method/release_update.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "core/trust/news.hpp"
#include "repo/apt/state/certificate_file.hpp"
#include "repo/apt/state/enrolments.hpp"
#include "repo/apt/state/shipped.hpp"
#include "repo/apt/state/survey.hpp"
#include "repo/os/process/unprivileged.hpp"
#include "repo/publish/suite.hpp"
#include "repo/store/update.hpp"
#include "repo/text/tidy.hpp"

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

/// Whether the signer may just not have seen the release yet.
bool is_lag(const Error& refusal) {
  return refusal.reason() == Reason::no_signature || refusal.reason() == Reason::altered;
}

bool is_dated_for_apt(const Release& release) {
  const std::string_view date = release.fields().get("Date");
  return apt_reads_date(date) && parse_release_date(date);
}

} // namespace

ReleaseUpdate::ReleaseUpdate(Fetcher& fetcher, KeyringChanges& changes, ReleaseRequest request, Warn warn,
                             Time now)
    : fetcher_(fetcher), config_(fetcher.config()), request_(std::move(request)), warn_(std::move(warn)),
      now_(now), enrolment_(Enrolments(config_).require(request_.address)), lists_(config_),
      copies_(fetcher, request_.address, changes, now) {}

ReleaseAnswer ReleaseUpdate::run() {
  import_shipped(config_, enrolment_, now_);
  renew_certificate_file(config_, authority(TrustStore::read(config_.store_path())).entry());
  // Deleting the lists is how people get apt past a file with a wrong date, so it must get us past it too.
  if (lists_.release_path(request_.address).empty()) {
    copies_.stop_using();
  }
  Fetched file =
      copies_.fetch(request_.folder / request_.name, request_.scratch, request_.size_limit, "a Release file");
  const std::string_view text = as_text(file.bytes);
  std::optional<Approval> approval;
  const SignatureJudge judge = judge_of(text, approval);
  SignatureSearch search(fetcher_, request_.scratch, judge, &copies_);
  const std::vector<Uri> folders = enrolment_.signatures
                                       ? std::vector{*enrolment_.signatures / request_.address.folder()}
                                       : signature_folders(request_.folder, file);
  if (file.failure) {
    // A revocation counts even if the release is withheld.
    if (!file.failed_for_now()) {
      search.offer_keyring(folders.front());
    }
    return {std::move(file)};
  }
  const std::optional<Uri> mirror =
      chosen_mirror(config_, request_.folder, file, request_.address.folder() + request_.name);
  std::optional<Fetched> outage;
  if (const std::optional<Error> refusal = refusal_of([&] { outage = search.run(folders); })) {
    // A mirror may call a file unchanged that is not, so no refusal rests on a copy.
    if (copies_.stop_using()) {
      return run();
    }
    const bool keep_old = (mirror && excuse_lagging_mirror(*refusal, *mirror)) || grant_grace(*refusal);
    if (keep_old) {
      return {.lag = refusal};
    }
    std::optional<ReleaseAnswer> kept = take_kept_release(*refusal, mirror);
    return kept ? std::move(*kept) : throw Error(*refusal);
  }
  if (outage) {
    return {std::move(*outage)};
  }
  Verified verified = accept(approval.value());
  copies_.save();
  const bool is_stored = has_stored_copy() && lists_.release_file(request_.address) == text;
  return {.file = std::move(file), .mirror = mirror, .verified = std::move(verified), .is_stored = is_stored};
}

SignatureJudge ReleaseUpdate::judge_of(std::string_view file, std::optional<Approval>& approval) const {
  return {.take_keyring = [this](ByteView keyring) { take_keyring(keyring); },
          .check = [this, file, &approval](ByteView signature) { approval = verify(file, signature); },
          .digest = [this, file] { return digest_of(file); },
          .warn = warn_};
}

/// A machine with no lists has nothing to keep while a countersigner lags. The release that the countersigner
/// kept is judged like any other, and apt finds its indexes on the mirror by their hashes.
std::optional<ReleaseAnswer> ReleaseUpdate::take_kept_release(const Error& refusal,
                                                              const std::optional<Uri>& mirror) const {
  if (!enrolment_.signatures || !enrolment_.enforce || !is_lag(refusal) || request_.name != "InRelease" ||
      !(lists_.release_path(request_.address).empty() || refusal_of_lists())) {
    return std::nullopt;
  }
  const Uri folder = *enrolment_.signatures / request_.address.folder();
  Fetched file;
  std::optional<Approval> approval;
  const std::optional<Error> problem = input_failure_of([&] {
    file = fetcher_.with_retries([&] {
      return fetcher_.fetch(folder / kept_release_name, request_.scratch, request_.size_limit,
                            "a Release file");
    });
    const SignatureJudge judge = judge_of(as_text(file.bytes), approval);
    const std::optional<Fetched> failed =
        file.failure ? file : SignatureSearch(fetcher_, request_.scratch, judge).run({folder});
    if (failed && !failed->is_absent()) {
      throw failed->fault();
    }
  });
  if (problem) {
    warn_(concat("spxsign cannot use ", kept_release_name, " either: ", problem->cause()));
  }
  if (!approval) {
    return std::nullopt;
  }
  // Accepting a release ends a lag, but taking the same one again is no progress.
  const TrustStore before = TrustStore::read(config_.store_path());
  const Ledger ledger(before, request_.address);
  const Time began =
      ledger.acceptances(approval->release.digest).empty() ? now_ : ledger.lagging_since().value_or(now_);
  Verified verified = accept(*approval);
  static_cast<void>(start_lagging(began));
  warn_("spxsign takes the last release that was countersigned, as the mirror's has no signature yet");
  return ReleaseAnswer{
      .file = std::move(file), .lag = refusal, .mirror = mirror, .verified = std::move(verified)};
}

std::string ReleaseUpdate::in_child(const std::function<std::string()>& work) const {
  return run_unprivileged(config_.sandbox_user(), answer_limit, work);
}

void ReleaseUpdate::take_keyring(ByteView offered) const {
  const TrustStore before = TrustStore::read(config_.store_path());
  const Authority known = authority(before);
  std::string answer;
  const std::optional<Error> unusable = input_failure_of([&] {
    answer = in_child([&] {
      const auto news = KeyringNews::sift(known.entry(), known.revoked(),
                                          KeyringFile::decode(tidy_trust_file(offered).view()));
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
    return;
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
  // apt checks the release's OpenPGP signature as soon as we answer.
  renew_certificate_file(config_, authority(TrustStore::read(config_.store_path())).entry());
}

ReleaseUpdate::Approval ReleaseUpdate::verify(std::string_view file, ByteView signature) const {
  const TrustStore store = TrustStore::read(config_.store_path());
  const Authority known = authority(store);
  const Authority::DateLimits limits = known.date_limits();
  const std::string answer = in_child([&] {
    const Release release = Release::parse(file);
    const Verified verified =
        known.verify(release, decode_signatures(tidy_signatures(signature)), limits, now_);
    std::string text = release.text + '\0';
    for (const Verified::Signing& signing : verified.signings()) {
      text += as_text(encode_signature(checked_block(verified, signing)));
    }
    return text;
  });
  std::string_view rest = answer;
  Release release = Release::parse(take_until(rest, '\0'));
  return {std::move(release), decode_signatures(as_bytes(rest))};
}

Sha256Digest ReleaseUpdate::digest_of(std::string_view file) const {
  return answered(parse_hex<Sha256Digest>(in_child([&] { return to_hex(Release::parse(file).digest); })));
}

Verified ReleaseUpdate::accept(const Approval& approval) const {
  const auto decided_by = [&](const Authority& state) {
    return state.verify(approval.release, approval.signatures, state.date_limits(), now_);
  };
  const std::string stored_file = lists_.release_file(request_.address);
  const std::optional<Sha256Digest> stored = parse_hex<Sha256Digest>(in_child([&] {
    const std::optional<Sha256Digest> digest = release_digest(stored_file);
    return digest ? to_hex(*digest) : "";
  }));
  const TrustStore before = TrustStore::read(config_.store_path());
  const Authority known = authority(before);
  Verified verified = decided_by(known);
  if (!known.ledger().has_accepted(verified)) {
    // Under the lock, because a revocation or a later release may have come in meanwhile.
    TrustStore::modify(config_.store_path(), [&](TrustStore& store) {
      const Authority locked = authority(store);
      locked.ledger().accept(decided_by(locked), stored, now_);
    });
  }
  // apt silently prefers a stored release with a later date, even a forger's or a thief's. It also prefers
  // any dated one to a release whose Date it cannot read.
  const auto date_was_lost = [&] {
    return !is_dated_for_apt(approval.release) &&
           !in_child([&] { return is_dated_for_apt(Release::parse(stored_file)) ? "dated" : ""; }).empty();
  };
  if (!lists_.release_path(request_.address).empty() && stored != approval.release.digest &&
      (refusal_of_lists() || date_was_lost())) {
    lists_.purge(request_.address);
  }
  return verified;
}

std::optional<Error> ReleaseUpdate::refusal_of_lists() const {
  return refusal_of([&] { return Survey(config_).accepted_release({{request_.address}, true}); });
}

bool ReleaseUpdate::has_stored_copy() const {
  return lists_.release_path(request_.address).ends_with('_' + request_.name);
}

/// apt itself passes over a release that is older than its own. Behind a redirector that happens every day.
bool ReleaseUpdate::excuse_lagging_mirror(const Error& refusal, const Uri& mirror) const {
  if (refusal.reason() != Reason::rollback || !has_stored_copy() || refusal_of_lists()) {
    return false;
  }
  warn_(concat("spxsign keeps the lists, as the mirror ", mirror.site(), " is behind them"));
  return true;
}

Time ReleaseUpdate::start_lagging(Time began) const {
  std::optional<Time> since;
  TrustStore::modify(config_.store_path(), [&](TrustStore& store) {
    const Authority known = authority(store);
    known.ledger().start_lagging(began);
    since = known.ledger().lagging_since();
  });
  return since.value();
}

bool ReleaseUpdate::grant_grace(const Error& refusal) const {
  const bool is_behind = refusal.reason() == Reason::rollback;
  // For a report-only source apt takes the new release, so the lists that grace would have kept are gone. A
  // lag that was recorded earlier shows that there were some.
  const auto would_have_lists = [&] {
    return !enrolment_.enforce &&
           Ledger(TrustStore::read(config_.store_path()), request_.address).lagging_since();
  };
  if (enrolment_.grace == 0 || !(is_behind || is_lag(refusal)) || !has_stored_copy() ||
      (refusal_of_lists() && !would_have_lists())) {
    return false;
  }
  const Time since = start_lagging(now_);
  if (now_ >= since + enrolment_.grace) {
    return false;
  }
  warn_(concat(enrolment_.enforce ? "spxsign keeps" : "spxsign would keep",
               is_behind ? " the lists, as the mirror is behind them"
                         : " the old lists, as the new release has no signature yet",
               "; that is an error from ", format_time(since + enrolment_.grace)));
  return true;
}

} // namespace spxsign::apt
