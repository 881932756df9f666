// A suite as a server offers it to clients, fetched with the code of the transport.
#pragma once

#include "core/trust/release_rules.hpp"
#include "repo/apt/live/download_folder.hpp"
#include "repo/apt/method/fetcher.hpp"
#include "repo/apt/model/address.hpp"
#include "repo/os/file/scratch_folder.hpp"
#include "repo/publish/contents.hpp"
#include "repo/publish/verification.hpp"

namespace spxsign::apt {

/// What a release is judged by.
struct LiveTerms {
  TrustLookup lookup;
  std::optional<std::string> origin;
  Time now;
  /// See WantedRelease::floors.
  std::vector<Floor> floors;
};

/// A release that has passed, with the files that it passed by.
struct SignedRelease {
  VerifiedRelease good;
  Buffer signatures;
  KeyringFile keyring;
};

/// The URI of a suite's folder, fit for a message.
std::string live_name(const SuiteAddress& address);

/// `verify`, `check_indexes` and `check_pool` are the steps of a check, to be called in that order.
class LiveSuite {
public:
  using Warn = std::function<void(const std::string&)>;
  /// Turns the keyring that the server offers, which may be empty, into the one to go by. Throws to ignore
  /// it.
  using KeyringMerge = std::function<KeyringFile(KeyringFile offered)>;
  using Report = std::function<void(const Error&)>;

  /// `signatures` is where our files are, if not in the repository.
  LiveSuite(const Config& config, SuiteAddress address, std::optional<Uri> signatures, Warn warn);

  [[nodiscard]] const SuiteAddress& address() const { return address_; }

  /// Downloads the release and its OpenPGP signature into `folder`, and verifies nothing.
  SuiteFolder copy_release(ScratchFolder& folder);
  /// As `verify`, for a release that the caller has, and that the server may since have replaced.
  SignedRelease verify_copy(const Release& release, const LiveTerms& terms, const KeyringMerge& merge);

  /// A keyring or a revocation beside the signatures counts, but is not stored.
  VerifiedRelease verify(const LiveTerms& terms);

  /// As their namesakes in contents.hpp, but each file is looked for only where apt would look.
  IndexFindings check_indexes(const Release& release);
  std::uint64_t check_pool(const std::vector<CheckedIndex>& indexes, const Report& fault,
                           const Report& passed_over);

private:
  Fetched fetch_release();
  SignedRelease find_signature(const Release& release, const std::vector<Uri>& folders,
                               const LiveTerms& terms, const KeyringMerge& merge);
  [[nodiscard]] std::vector<Uri> places_of(const Listing& index) const;
  /// Hands `use` the file from the first of `places` that has it, and returns that place.
  std::optional<Uri> download(const std::vector<Uri>& places, const Listing& listed, Caching caching,
                              const Fetcher::Use& use);

  SuiteAddress address_;
  std::optional<Uri> signatures_;
  Warn warn_;
  DownloadFolder scratch_;
  Fetcher fetcher_;
  /// Where the indexes are: on the mirror that a redirect chose, if any, and then below the address.
  std::vector<Uri> folders_;
  bool by_hash_ = false;
};

} // namespace spxsign::apt
