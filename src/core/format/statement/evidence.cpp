#include "core/format/statement/evidence.hpp"

#include "core/base/failure.hpp"

namespace spxsign {
namespace {

constexpr std::string_view evidence_type = "spxsign-evidence";

} // namespace

std::optional<Evidence> Evidence::take(std::string_view& rest) {
  const std::size_t end = rest.starts_with(evidence_type) ? rest.find("\n\n") : std::string_view::npos;
  if (end == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view text = rest.substr(0, end + 2);
  Evidence evidence;
  const std::optional<Error> problem = failure_among({Reason::garbled}, [&] {
    FieldReader fields(text, Reason::garbled, "evidence");
    fields.number(evidence_type, 1, 1);
    evidence = {fields.text("Type"), fields.base64("Data")};
  });
  if (problem ||
      evidence.type.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos ||
      evidence.text() != text) {
    return std::nullopt;
  }
  rest.remove_prefix(text.size());
  return evidence;
}

std::string Evidence::text() const {
  return FieldWriter().add(evidence_type, "1").add("Type", type).add_base64("Data", data).text() + '\n';
}

} // namespace spxsign
