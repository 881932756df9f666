// Which of our files are fetched for a release, from where and in what order, and whose fault a failure is.
//
// The files are opaque here. The caller judges them.
#pragma once

#include "core/crypto/hash/sha2.hpp"
#include "repo/apt/method/copies.hpp"

namespace spxsign::apt {

struct SignatureJudge {
  /// Takes what is new and genuine in a Release.keyring.
  std::function<void(ByteView)> take_keyring;
  /// Throws unless this signature file is enough for the release.
  std::function<void(ByteView)> check;
  /// Of the release's canonical text.
  std::function<Sha256Digest()> digest;
  std::function<void(const std::string&)> warn;
};

/// Where to look for the signature of a release that was asked for in the folder `asked`. The mirror that a
/// redirect chose goes first, as only its files are sure to be in step with the release.
std::vector<Uri> signature_folders(const Uri& asked, const Fetched& release);

/// The folder in which apt would go on to look for the indexes, if a redirect has taken the release to
/// another site. `path` leads from the repository's root to the release.
std::optional<Uri> chosen_mirror(const Config& config, const Uri& asked, const Fetched& release,
                                 std::string_view path);

/// Serves one release. It refers to its arguments.
class SignatureSearch {
public:
  /// `scratch` is a folder that apt's methods can write to. Without `copies`, every file is fetched whole.
  SignatureSearch(Fetcher& fetcher, const std::string& scratch, const SignatureJudge& judge,
                  Copies* copies = nullptr)
      : fetcher_(fetcher), scratch_(scratch), judge_(judge), copies_(copies) {}

  /// Tries each folder's keyring and signatures, until one signature is enough. If none is, it throws, unless
  /// a network fault that may pass is to blame: then it returns the fetch that failed.
  std::optional<Fetched> run(const std::vector<Uri>& folders);

  /// The first step of `run` alone. A keyring that is bad or out of reach earns only a warning, as a mirror
  /// could as well have withheld it.
  void offer_keyring(const Uri& folder);

private:
  /// Why one kind of file did not arrive, although the mirror may have it.
  struct Fault {
    Error error;
    /// Set if it may pass.
    std::optional<Fetched> outage;
  };

  std::optional<Buffer> fetch(const Uri& uri, std::size_t limit, std::string_view what,
                              std::optional<Fault>& fault);
  bool is_enough(const Uri& signature, std::optional<Error>& refusal);
  [[nodiscard]] Error explain(const std::optional<Error>& refusal) const;

  Fetcher& fetcher_;
  const std::string& scratch_;
  const SignatureJudge& judge_;
  Copies* copies_;
  std::optional<Fault> keyring_fault_;
  std::optional<Fault> signature_fault_;
  /// How a mirror first said that it has no signature.
  std::string absence_;
};

} // namespace spxsign::apt
