#include "tool/cli/json.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace spxsign {
namespace {

std::string unicode_escape(char32_t unit) {
  return "\\u" + to_hex(std::array{static_cast<std::uint8_t>(unit >> 8), static_cast<std::uint8_t>(unit)});
}

} // namespace

Json& Json::put(std::string_view name, std::string spelled) {
  const auto found = std::ranges::find(members_, name, &std::pair<std::string, std::string>::first);
  if (found != members_.end()) {
    found->second = std::move(spelled);
  } else {
    members_.emplace_back(name, std::move(spelled));
  }
  return *this;
}

Json& Json::merge(const Json& other) {
  for (const auto& [name, spelled] : other.members_) {
    put(name, spelled);
  }
  return *this;
}

std::string Json::text() const {
  std::string list;
  for (const auto& [name, spelled] : members_) {
    list += concat(list.empty() ? "" : ",", spell(name), ':', spelled);
  }
  return '{' + list + '}';
}

std::string Json::spell(std::string_view text) {
  std::string spelled = "\"";
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const char32_t point = length == 0 ? 0xfffd : code_point(text.substr(0, length));
    if (point == '"' || point == '\\') {
      spelled += {'\\', text[0]};
    } else if (point >= ' ' && point <= '~') {
      spelled += text[0];
    } else if (point < 0x10000) {
      spelled += unicode_escape(point);
    } else {
      spelled +=
          unicode_escape(0xd800 + ((point - 0x10000) >> 10)) + unicode_escape(0xdc00 + (point & 0x3ff));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return spelled + '"';
}

std::string Json::spell(double number) {
  std::array<char, 32> digits{};
  return std::isfinite(number)
             ? std::string(digits.data(),
                           std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr)
             : "null";
}

} // namespace spxsign
