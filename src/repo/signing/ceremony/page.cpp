#include "repo/signing/ceremony/page.hpp"

#include <charconv>

namespace spxsign {

void Page::emit_part(std::string_view text) {
  file_.add(text);
  size_ += text.size();
}

void Page::emit_number(long number) {
  std::array<char, 20> digits{};
  emit_part({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

} // namespace spxsign
