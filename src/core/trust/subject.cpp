#include "core/trust/subject.hpp"

#include "core/base/text.hpp"

namespace spxsign {

std::optional<Expectation> Expectation::parse(std::string_view text) {
  const std::string_view field = take_until(text, '=');
  return field.empty() || text.empty() ? std::nullopt
                                       : std::optional(Expectation{std::string(field), std::string(text)});
}

} // namespace spxsign
