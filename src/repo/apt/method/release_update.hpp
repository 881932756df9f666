// One request for a release file: from fetching it to recording what was accepted.
//
// This process may be root, and alone may write the store. It treats what a mirror sends as opaque bytes, and
// has unprivileged children parse and verify them. It reads only what a trusted key has signed, and decides
// on that again itself before it records anything.
#pragma once

#include "repo/apt/method/signature_search.hpp"
#include "repo/apt/model/lists.hpp"
#include "repo/apt/state/authority.hpp"

namespace spxsign::apt {

struct ReleaseRequest {
  SuiteAddress address;
  /// Where it is fetched from, which for a mirror list is not below the address.
  Uri folder;
  /// "InRelease" or "Release".
  std::string name;
  /// A folder that apt's methods can write to.
  std::string scratch;
  std::size_t size_limit = release_size_limit;
};

struct ReleaseAnswer {
  /// The file to give to apt, or the failure to hand on.
  Fetched file;
  /// Why the mirror's release was passed over. Unless another is `verified`, apt is to keep the one it has.
  std::optional<Error> lag;
  /// The folder for its indexes, if a redirect has led to a mirror that apt would stay on.
  std::optional<Uri> mirror;
  /// Set if the file is a release that has passed.
  std::optional<Verified> verified;
  /// Whether apt has that very file already.
  bool is_stored = false;
};

class ReleaseUpdate {
public:
  using Warn = std::function<void(const std::string&)>;

  ReleaseUpdate(Fetcher& fetcher, KeyringChanges& changes, ReleaseRequest request, Warn warn, Time now);

  /// Throws to refuse.
  ReleaseAnswer run();

private:
  /// What a child has verified and written anew: the signed text, and just the signatures and proofs that
  /// counted.
  struct Approval {
    Release release;
    Signatures signatures;
  };

  [[nodiscard]] Authority authority(const TrustStore& store) const {
    return {config_, enrolment_, request_.address, store};
  }
  [[nodiscard]] std::string in_child(const std::function<std::string()>& work) const;

  /// It refers to both arguments, and sets `approval` once a signature is enough.
  [[nodiscard]] SignatureJudge judge_of(std::string_view file, std::optional<Approval>& approval) const;
  void take_keyring(ByteView offered) const;
  [[nodiscard]] Approval verify(std::string_view file, ByteView signature) const;
  [[nodiscard]] Sha256Digest digest_of(std::string_view file) const;
  [[nodiscard]] Verified accept(const Approval& approval) const;
  /// Why the release in apt's lists does not count, if it does not.
  [[nodiscard]] std::optional<Error> refusal_of_lists() const;
  /// Whether apt has a file of the name that it asks for, and so can be told to keep that.
  [[nodiscard]] bool has_stored_copy() const;
  [[nodiscard]] bool excuse_lagging_mirror(const Error& refusal, const Uri& mirror) const;
  /// Records that a lag began then, unless one is recorded already. Returns the time that counts.
  [[nodiscard]] Time start_lagging(Time began) const;
  [[nodiscard]] bool grant_grace(const Error& refusal) const;
  [[nodiscard]] std::optional<ReleaseAnswer> take_kept_release(const Error& refusal,
                                                               const std::optional<Uri>& mirror) const;

  Fetcher& fetcher_;
  const Config& config_;
  ReleaseRequest request_;
  Warn warn_;
  Time now_;
  Enrolment enrolment_;
  Lists lists_;
  Copies copies_;
};

} // namespace spxsign::apt
