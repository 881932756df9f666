// A release's names: all that the decision needs of it, so that spxsignv can do without its parser.
#include "core/base/text.hpp"
#include "core/format/release/release.hpp"

namespace spxsign {

Stanza Release::fields() const { return parse_stanzas(text, Comments::none).at(0); }

bool Release::is_called(std::string_view name) const {
  return !name.empty() && (name == suite || name == codename);
}

std::string Release::names() const {
  if (suite.empty() || codename.empty() || suite == codename) {
    const std::string& only = suite.empty() ? codename : suite;
    return only.empty() ? "no named suite" : only;
  }
  return concat(suite, " (", codename, ')');
}

} // namespace spxsign
