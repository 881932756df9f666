#include "core/trust/subject.hpp"

namespace spxsign {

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
