#include "repo/publish/verification.hpp"

#include "core/base/failure.hpp"
#include "core/format/release/place.hpp"
#include "core/trust/news.hpp"
#include "core/trust/release_rules.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "repo/publish/signature_folder.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// Adds the roots' signatures, so that the lookup also finds an entry whose keyring is too old to know the
/// release's signer.
Signatures with_root_signatures(Signatures signatures, const KeyringFile& keyring) {
  for (const SignedVersion& version : keyring.versions) {
    signatures.blocks.insert(signatures.blocks.end(), version.signatures.begin(), version.signatures.end());
  }
  return signatures;
}

/// The release's signature files. They are not pooled: one of them must be enough by itself, as it must be
/// for apt.
std::vector<Signatures> signatures_on_offer(const std::string& folder, const Release& release) {
  std::vector<Signatures> offers;
  for (const std::string& name :
       {digest_signature_name(release.digest), std::string(release_signature_name)}) {
    if (const std::string path = join_path(folder, name); exists(path)) {
      Signatures& found = offers.emplace_back();
      if (const auto problem =
              input_failure_of([&] { found = decode_signatures(read_published_signature(path)); })) {
        found.problems.push_back(*problem);
      }
    }
  }
  return offers;
}

bool is_dated_ahead(const Release& release, const Signatures& signatures, Time now) {
  return std::ranges::any_of(signatures.blocks, [&](const Block& block) {
    return std::max(release.date, block.statement.date) > now + clock_tolerance;
  });
}

} // namespace

VerifiedRelease verify_offer(Release release, const WantedRelease& wanted, const Signatures& signatures,
                             const KeyringFile& offered, const TrustLookup& lookup, Time now,
                             const std::function<void(const Error&)>& ignored) {
  const Trust trust = with_news(lookup(with_root_signatures(signatures, offered)), offered, ignored);
  const Verified verified = decide(trust, Subject::of_release(release, wanted), signatures, now);
  release.date = verified.signings().front().mark.value().date;
  return {std::move(release), wanted.path, verified};
}

VerifiedRelease verify_suite(const SuiteFolder& suite, const std::string& elsewhere,
                             const TrustLookup& lookup, Time now, const AheadLookup& most_ahead,
                             const std::function<void(const Error&)>& ignored) {
  const Release release = read_release(suite);
  const bool is_flat = suite.is_flat(release);
  std::optional<Error> refusal;
  // If the operand names one path under dists/, only that is tried, since a client that asks for it tries no
  // other.
  std::vector<std::string> paths =
      suite.named_path ? std::vector{*suite.named_path} : suite.ordered_paths(release);
  if (paths.empty()) {
    paths.emplace_back();
  }
  for (const std::string& path : paths) {
    const std::string folder = signature_folder(suite, is_flat ? "" : path, elsewhere);
    const auto ignore_keyring = [&](const Error& problem) {
      ignored(problem.about(join_path(folder, release_keyring_name)));
    };
    KeyringFile offered;
    if (const auto problem = input_failure_of([&] { offered = read_published_keyring(folder); })) {
      ignore_keyring(*problem);
    }
    for (const Signatures& signatures : signatures_on_offer(folder, release)) {
      // 0.1.0 named no path for a flat repository under dists/. It passes as flat, and its path is reported.
      const bool only_flat = is_flat && std::ranges::none_of(signatures.blocks, [](const Block& block) {
                               return ReleasePlace::of(block.statement).has_value();
                             });
      WantedRelease wanted{.path = only_flat ? "" : path};
      if (is_dated_ahead(release, signatures, now)) {
        wanted.most_ahead = most_ahead(release, wanted.path);
      }
      std::optional<VerifiedRelease> good;
      const std::optional<Error> problem = input_failure_of(
          [&] { good = verify_offer(release, wanted, signatures, offered, lookup, now, ignore_keyring); });
      if (good) {
        const Statement& statement = good->verified.signings().front().block.statement;
        std::ranges::copy_if(paths, std::back_inserter(good->unsigned_paths), [&](const std::string& other) {
          return other != good->path && !belongs_at(other, release, statement);
        });
        return std::move(*good);
      }
      refusal = refusal ? refusal : problem;
    }
  }
  throw refusal
      .value_or(Error(Reason::no_signature, "has no signature",
                      "sign it, or name its signatures with --signatures"))
      .about(suite.release_files.front());
}

} // namespace spxsign
