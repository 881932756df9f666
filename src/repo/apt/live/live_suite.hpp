// A suite as a server offers it to clients, fetched with the code of the transport.
#pragma once

#include "repo/apt/live/download_folder.hpp"
#include "repo/apt/method/fetcher.hpp"
#include "repo/apt/model/address.hpp"
#include "repo/publish/contents.hpp"
#include "repo/publish/verification.hpp"

namespace spxsign::apt {

/// Its functions are the steps of a check, to be called in their order.
class LiveSuite {
public:
  using Warn = std::function<void(const std::string&)>;
  using Report = std::function<void(const Error&)>;

  /// `signatures` is where our files are, if not in the repository.
  LiveSuite(const Config& config, SuiteAddress address, std::optional<Uri> signatures, Warn warn);

  /// A keyring or a revocation beside the signatures counts, but is not stored.
  VerifiedRelease verify(const TrustLookup& lookup, const std::optional<std::string>& origin, Time now);

  /// As their namesakes in contents.hpp, but each file is looked for only where apt would look.
  IndexFindings check_indexes(const Release& release);
  std::uint64_t check_pool(const std::vector<CheckedIndex>& indexes, const Report& fault,
                           const Report& passed_over);

private:
  Fetched fetch_release();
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
