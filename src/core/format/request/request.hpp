// What an online machine asks an offline key to sign. It holds facts, never bytes to be signed.
#pragma once

#include "core/format/release/signing.hpp"

namespace spxsign {

inline constexpr Format request_format{
    "spxsign-request", "a request",
    "Algorithm Key Nonce Batch Expires Comment Kind Name Size SHA256 SHA512 "
    "Package Version Architecture Release Keyring Keyring-Serial Path Date Checksum"};
inline constexpr std::size_t request_limit = 64 * mib;

using RequestDigest = Bytes<32, struct RequestDigestTag>;

/// The first 80 bits, to be read aloud: "3f9a-61c2-d4e5-f607-1a2b".
std::string request_code(const RequestDigest& digest);
/// Whether `typed` is that code, in either case and with any spaces, dashes or colons.
bool is_request_code(std::string_view typed, const RequestDigest& digest);

struct RequestedFile {
  Kind kind = Kind::file;
  std::string name;
  Digests digests;
  std::optional<PackageIdentity> package;
};

struct RequestedRelease {
  Release release;
  std::optional<KeyringReference> keyring;
  /// Under dists/. Given only where its Suite and Codename do not name them all, so that an offline machine
  /// with 0.1.0 can answer every other request.
  std::vector<std::string> paths;
  /// For a release that has no date of its own. The default is the time of signing.
  std::optional<Time> date;
};

struct Request {
  static Request decode(ByteView bytes);
  /// The fields after the first line. Throws Reason::altered if they do not match their checksum.
  static Request read(FieldReader& fields);

  /// The whole file.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] RequestDigest digest() const;

  const Scheme* scheme = nullptr;
  Fingerprint key;
  /// Random, so that whoever supplies the files cannot prepare two requests with one code.
  Bytes<16, struct RequestNonceTag> nonce;
  /// Whether one signature covers all the files. Releases always get their own.
  bool batch = false;
  std::optional<Time> expires;
  std::optional<std::string> comment;
  std::vector<RequestedFile> files;
  std::vector<RequestedRelease> releases;
};

} // namespace spxsign
