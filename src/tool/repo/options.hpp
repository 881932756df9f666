// What the commands that handle releases share: their operands, options and results.
#pragma once

#include "repo/os/file/scratch_folder.hpp"
#include "repo/publish/publication.hpp"
#include "tool/cli/invocation.hpp"

#include <list>

namespace spxsign {

namespace publish_option {
inline constexpr Option expires{"--expires", "TIME",
                                "When the signature expires, or \"never\" (default: Valid-Until)"};
inline constexpr Option keyring{"--keyring", "FILE", "Publish this keyring, and sign under it"};
inline constexpr Option revocation{"--revocation", "FILE", "Publish a key's own revocation", repeatable};
inline constexpr Option append{"--append", "", "Keep other keys' signatures of the same release"};
inline constexpr Option keep{"--keep", "TIME", "How long signatures of replaced releases stay (default: 7d)"};
inline constexpr Option output{"--output", "DIR", "Write the signatures below DIR, not into the repository"};
inline constexpr Option openpgp_keyring{"--openpgp-keyring", "FILE",
                                        "Sign only what a key in FILE has signed", repeatable};
} // namespace publish_option

/// Reads the files that the options name.
PublishOptions publish_options(const Invocation& call);

/// Throws if neither the release nor the command line says when the signature expires.
ReleaseTerms release_terms(const Invocation& call, Publication& publication);

/// The suites of all operands. An operand that has none is reported, and stops none of the others.
/// For a URI, each is a download of its release.
struct OperandSuites {
  explicit OperandSuites(const Invocation& call, bool recursive = false);

  /// A failure is reported, and stops none of the others.
  void for_each(const std::function<void(const SuiteFolder&)>& work) const;

  Console& console;
  std::vector<SuiteFolder> suites;
  /// Whether each operand had some.
  bool complete = true;
  /// The roots of repositories further down that no operand stands for.
  std::vector<std::string> passed_over;
  std::list<ScratchFolder> downloads;
};

/// What every result about a release starts with.
Json release_details(const Release& release, const std::string& path, std::optional<Time> date);

} // namespace spxsign
