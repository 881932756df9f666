// dpkg reads a control file with parse_stanza in lib/dpkg/parse.c. That has no comments either: to both dpkg
// and apt, "#Depends: a" is a field called "#Depends".
#include "repo/debian/control.hpp"

#include "core/base/text.hpp"
#include "core/format/deb822/stanza.hpp"

#include <algorithm>

namespace spxsign {
namespace {

Error bad_control(std::string_view fault) {
  return {Reason::damaged, concat("its control file ", fault),
          "correct that file and build the package again"};
}

/// Without what dpkg passes over at either end. Between the ends, dpkg and apt must see the same lines.
std::string_view agreed_lines(std::string_view control) {
  constexpr char ctrl_z = '\x1a';
  control = trim(control, std::string{'\n', ctrl_z});
  if (control.find(ctrl_z) != std::string_view::npos) {
    throw ambiguous_package("its control file has a Ctrl-Z, which ends a line for dpkg but not for apt");
  }
  if (control.find("\n\r") != std::string_view::npos) {
    throw ambiguous_package("a line of its control file starts with a carriage return, which continues a "
                            "field for dpkg but not for apt");
  }
  return control;
}

PackageIdentity identity_in(const Stanza& stanza) {
  for (const std::string_view obsolete : {"Revision", "Package-Revision", "Package_Revision"}) {
    if (!stanza.get(obsolete).empty()) {
      throw ambiguous_package(concat("dpkg adds its field ", obsolete, " to its version, and apt does not"));
    }
  }
  const auto word = [&](std::string_view field) {
    const std::string_view value = stanza.get(field);
    if (value.empty() || value.size() > kib ||
        !std::ranges::all_of(value, [](char c) { return c > ' ' && c <= '~' && c != '/'; })) {
      throw bad_control(concat("has no usable ", field, " field"));
    }
    return std::string(value);
  };
  // dpkg folds the case of a package's name.
  return {lower_case(word("Package")), word("Version"), word("Architecture")};
}

} // namespace

Error not_a_package(std::string_view why) {
  return {Reason::damaged, concat("is not a whole Debian package: ", why), "build or download it again"};
}

Error ambiguous_package(std::string_view why) {
  return {Reason::damaged, concat("can be read in two ways: ", why),
          "whoever made the package has to build it without that"};
}

PackageIdentity parse_control(std::string_view control) {
  std::optional<PackageIdentity> identity;
  StanzaSplitter splitter([&](const Stanza& stanza) {
    if (stanza.odd_line) {
      throw bad_control(
          concat("has a line that is not of the form \"Name: value\": line ", *stanza.odd_line));
    }
    if (const auto name = stanza.repeated_name()) {
      throw bad_control(concat("has the field ", name->substr(0, 80), " twice"));
    }
    if (identity) {
      throw bad_control("describes more than one package");
    }
    identity = identity_in(stanza);
  });
  splitter.feed(as_bytes(agreed_lines(control)));
  splitter.finish();
  return identity ? *identity : throw not_a_package("it has no control file");
}

} // namespace spxsign
