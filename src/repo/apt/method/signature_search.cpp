#include "repo/apt/method/signature_search.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/keyring/keyring_file.hpp"
#include "core/format/statement/signature_file.hpp"
#include "repo/publish/suite.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

/// Nothing if the redirects ended at a name of the server's own making.
std::optional<Uri> folder_of(const Fetched& file) {
  Uri folder = file.uri;
  if (!folder.path.ends_with('/' + file.name)) {
    return std::nullopt;
  }
  folder.path.resize(folder.path.size() - file.name.size());
  return folder;
}

bool newer_keyring_could_lift(Reason refusal) {
  constexpr std::array liftable{Reason::outdated,  Reason::unknown, Reason::expired, Reason::scope,
                                Reason::threshold, Reason::kind,    Reason::unlogged};
  return std::ranges::count(liftable, refusal) > 0;
}

} // namespace

std::vector<Uri> signature_folders(const Uri& asked, const Fetched& release) {
  // A mirror that copies only what a Release lists lacks our files, which the redirector may serve itself.
  const std::optional<Uri> found = folder_of(release);
  return found && found->text() != asked.text() ? std::vector{*found, asked} : std::vector{asked};
}

/// The rule is that of ChangeSiteIsMirrorChange in apt's acquire-worker.cc.
std::optional<Uri> chosen_mirror(const Config& config, const Uri& asked, const Fetched& release,
                                 std::string_view path) {
  const bool stays = parse_flag(config.get("Acquire::SameMirrorForAllIndexes")).value_or(true) &&
                     release.uri.site() != asked.site() && release.uri.path.ends_with(path);
  return stays ? folder_of(release) : std::nullopt;
}

std::optional<Fetched> SignatureSearch::run(const std::vector<Uri>& folders) {
  std::optional<Error> first_refusal;
  for (const Uri& folder : folders) {
    offer_keyring(folder);
    std::optional<Error> refusal;
    if (is_enough(folder / release_signature_name, refusal) ||
        is_enough(folder / digest_signature_name(judge_.digest()), refusal)) {
      return std::nullopt;
    }
    first_refusal = first_refusal ? first_refusal : refusal;
  }
  // A rollback is told only once a signature has held, so no other file could change it.
  if (first_refusal && first_refusal->reason() == Reason::rollback) {
    throw Error(*first_refusal);
  }
  // The file that did not arrive may be the very one that was needed.
  const bool needs_keyring = first_refusal && newer_keyring_could_lift(first_refusal->reason());
  const std::optional<Fault>& fault = !signature_fault_ && needs_keyring ? keyring_fault_ : signature_fault_;
  if (fault && fault->outage) {
    return fault->outage;
  }
  throw fault ? fault->error : explain(first_refusal);
}

void SignatureSearch::offer_keyring(const Uri& folder) {
  std::optional<Buffer> keyring;
  std::optional<Fault> fault;
  const std::optional<Error> unusable = input_failure_of(
      [&] { keyring = fetch(folder / release_keyring_name, keyring_file_limit, "a keyring", fault); });
  if (unusable) {
    judge_.warn(concat("spxsign ignores ", release_keyring_name, ": ", unusable->cause()));
  }
  if (fault) {
    judge_.warn("spxsign goes on with the keys that it has: " + fault->error.cause());
    keyring_fault_ = keyring_fault_ ? keyring_fault_ : fault;
  }
  if (keyring) {
    judge_.take_keyring(*keyring);
  }
}

/// Nothing if the file is absent, or if there was a fault. The first fault is the one kept.
std::optional<Buffer> SignatureSearch::fetch(const Uri& uri, std::size_t limit, std::string_view what,
                                             std::optional<Fault>& fault) {
  Fetched file;
  try {
    file = fetcher_.with_retries([&] {
      return copies_ != nullptr ? copies_->fetch(uri, scratch_, limit, what)
                                : fetcher_.fetch(uri, scratch_, limit, what);
    });
  } catch (const Error& error) {
    if (error.reason() != Reason::unreadable) {
      throw error.about(uri.shown());
    }
    fault = fault.value_or(Fault{error});
    return std::nullopt;
  }
  if (!file.failure) {
    return std::move(file.bytes);
  }
  if (!file.is_absent()) {
    fault = fault.value_or(Fault{file.fault(), file.failed_for_now() ? std::optional(file) : std::nullopt});
  } else if (absence_.empty() && file.name == release_signature_name) {
    absence_ = file.describe_failure();
  }
  return std::nullopt;
}

bool SignatureSearch::is_enough(const Uri& signature, std::optional<Error>& refusal) {
  std::optional<Buffer> file;
  const std::optional<Error> problem = input_failure_of([&] {
    file = fetch(signature, signature_file_limit, "a signature file", signature_fault_);
    if (file) {
      judge_.check(*file);
    }
  });
  refusal = problem ? problem : refusal;
  return file && !problem;
}

Error SignatureSearch::explain(const std::optional<Error>& refusal) const {
  if (refusal && refusal->reason() != Reason::altered) {
    return *refusal;
  }
  return {refusal ? Reason::altered : Reason::no_signature,
          refusal ? "the signature on offer is for another release"
                  : concat("it has no signature (", absence_, ')'),
          "try again once the mirror is in sync; if it stays so, use another and tell the publisher"};
}

} // namespace spxsign::apt
