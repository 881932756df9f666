// What the online machine remembers of a request until its response comes back. A response names nothing but
// the request's digest, so whoever handles the medium can choose neither what is signed nor where it is
// written.
#pragma once

#include "core/format/request/request.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "repo/publish/publication.hpp"

namespace spxsign {

inline constexpr Format pending_format{"spxsign-pending-request", "the record of a request", ""};

struct PendingRequest {
  /// Where a release came from.
  struct Suite {
    /// As it was given: a repository's root, a suite, or a release file.
    std::string operand;
    std::string folder;
  };

  static PendingRequest decode(ByteView bytes);
  [[nodiscard]] std::string text() const;

  /// Throws Reason::unexpected if `folder` has no request with that digest.
  static PendingRequest load(const std::string& folder, const RequestDigest& digest);
  /// Returns the path of the record.
  std::string save(const std::string& folder) const;

  Request request;
  PublicKey key;
  /// The working directory, which the other paths start from.
  std::string directory;
  /// One for each file of the request, and one for each release.
  std::vector<std::string> files;
  std::vector<Suite> suites;
  Armor armor = Armor::no;
  /// Its `append` holds for the files too.
  PublishOptions publishing;
};

} // namespace spxsign
