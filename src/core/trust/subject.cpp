#include "core/trust/subject.hpp"

#include "core/base/text.hpp"

namespace spxsign {

std::optional<Expectation> Expectation::parse(std::string_view text) {
  const std::string_view field = take_until(text, '=');
  return field.empty() || text.empty() ? std::nullopt
                                       : std::optional(Expectation{std::string(field), std::string(text)});
}

Observed observe_release(const Release& release, const std::string& path) {
  std::vector<std::string> suites =
      path.empty() ? std::vector{release.suite, release.codename} : std::vector{path};
  std::erase(suites, "");
  return {.kind = Kind::release, .suites = [suites] { return suites; }};
}

Subject Subject::of_release(Release found, WantedRelease wanted) {
  Subject subject{observe_release(found, wanted.path), Digests::of(as_bytes(found.text))};
  subject.release = {std::move(found), std::move(wanted)};
  return subject;
}

} // namespace spxsign
