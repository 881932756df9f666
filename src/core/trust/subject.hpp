// What the trust decision is asked about: some bytes, and what the caller wants them to be.
#pragma once

#include "core/format/statement/statement.hpp"

#include <functional>
#include <memory>

namespace spxsign {

struct Release;
struct Trust;
struct TrustEntry;
struct WantedRelease;

/// What a file's text says, if it is read as a .changes, .dsc or .buildinfo.
struct UploadText {
  /// Nothing if it has no Source field, or several that differ.
  std::optional<std::string> source;
  bool has_checksums = false;
};

/// What the verifier itself finds some bytes to be. A signer may lie, so scopes are held against this.
struct Observed {
  Kind kind = Kind::file;
  /// Kind deb: parses the package. Called only after a signature holds, and only if the answer matters.
  std::function<PackageIdentity()> package;
  /// Kind release, likewise: the path under dists/ that was asked for, or else both Suite and Codename.
  /// A scope must allow them all.
  std::function<std::vector<std::string>()> suites;
  /// The file's name without its folder; empty for standard input. Only files have one that is checked.
  std::string name;
  /// Like `package`, but for any file.
  std::function<UploadText()> upload_text = [] { return UploadText(); };

  // The decision fills these in.
  std::string signed_name;
  /// The checksum list that vouches for the file, if one does.
  const Observed* list = nullptr;
};

/// A field, and the value that it must have.
struct Expectation {
  /// From "FIELD=VALUE". Nothing if either is empty.
  static std::optional<Expectation> parse(std::string_view text);

  std::string field;
  std::string value;
};

/// A release's place in the history of its suite.
struct ReleaseMark {
  Time date;
  Sha256Digest digest;
};

/// A release with what is wanted of it. The one implementation is in release_rules.cpp; this interface only
/// keeps that code out of spxsignv, which verifies no release.
class ReleaseRules {
public:
  virtual ~ReleaseRules() = default;

  /// What the release says of itself must be what the caller wants.
  virtual void require_wanted() const = 0;
  /// It must belong at the path that was asked for, and the statement must be true of it.
  virtual void require_place(const Statement& statement) const = 0;
  /// It may be neither ahead of the clock nor behind a floor. Returns its place in the history.
  [[nodiscard]] virtual ReleaseMark require_timely(const Trust& trust, const TrustEntry& entry,
                                                   const Statement& statement, Time now) const = 0;
};

struct Subject {
  static Subject of_release(Release found, WantedRelease wanted);

  Observed observed;
  Digests digests;
  bool any_name = false;
  /// About fields of the statement.
  std::vector<Expectation> expectations;
  /// If the subject is a checksum list: one file in it, for which the list's signers must be enough too.
  std::optional<Observed> listed;
  /// Kind release.
  std::shared_ptr<const ReleaseRules> release;
};

} // namespace spxsign
