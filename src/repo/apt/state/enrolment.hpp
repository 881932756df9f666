// The format of an enrolment: which key a source must be signed by, and what its releases must say.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/error.hpp"
#include "core/base/time.hpp"
#include "core/trust/subject.hpp"
#include "repo/apt/model/address.hpp"
#include "repo/apt/model/config.hpp"

namespace spxsign::apt {

inline constexpr std::string_view enrolment_type = "spxsign-enrolment";
inline constexpr std::string_view enrolment_suffix = ".enrolment";

struct Enrolment {
  /// Throws unless the fields make sense together, and would read back as they are.
  void validate() const;
  /// Its stanza. Two enrolments that mean the same have the same one.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool covers(const SuiteAddress& address) const;

  Uri repository;
  /// Empty for all. A flat repository has no path to tell its suite by, so its Release must name one of
  /// these.
  std::vector<std::string> suites;
  std::string origin;
  /// Either the name of a trust entry, or the path of a keyring or public key.
  std::string trust;
  std::string keyring;
  /// About other fields of its releases, to tell them from those of a repository with the same origin.
  std::vector<Expectation> expectations;
  /// Where the signatures are, if not in the repository.
  std::optional<Uri> signatures;
  Seconds grace = 0;
  /// If not, it only overrides a vendor's enrolment.
  bool enabled = true;
  /// If not, the source is checked and the outcome recorded, but nothing is refused.
  bool enforce = true;

  std::string file;
  bool from_vendor = false;
  /// If set, only Enforce and the fields that say what it covers were read, and its source is refused.
  std::optional<Error> problem;
};

/// LF line ends, no blanks before them, and none of the indentation that a YAML block leaves.
std::string tidy_enrolment_text(ByteView file);

/// Takes a file as editors save it. Throws if it cannot even tell which repositories are meant.
std::vector<Enrolment> parse_enrolments(ByteView file);

} // namespace spxsign::apt
