#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/statement/statement.hpp"
#include "repo/text/plain_text.hpp"
#include "repo/text/tidy.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// What stands between the first and the last line of an armor, as we write it. If it is not base64, it
/// stays.
std::string tidy_armored(std::string_view body) {
  // A mail quotes with ">", and a CI variable spells its line ends out.
  std::string encoded;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body.substr(i, 2) == "\\n" || body.substr(i, 2) == "\\r") {
      ++i;
    } else if (body[i] != '>') {
      encoded += body[i];
    }
  }
  const std::optional<Buffer> bytes = from_base64(encoded);
  return bytes ? '\n' + fold_base64(*bytes, "") : std::string(body);
}

/// How much of `text` comes before its first armored base64. A binary signature's statement may quote an
/// armor, and must not be touched.
std::size_t length_before_armored(std::string_view text) {
  std::size_t armor = text.find(armor_begin);
  for (std::size_t at = 0;
       armor != std::string_view::npos &&
       (at = text.substr(0, armor).find(statement_start, at)) != std::string_view::npos;) {
    at = text.find("\n\n", at);
    armor = armor < at ? text.find(armor_begin, at) : armor;
  }
  return armor == std::string_view::npos ? text.size() : armor + armor_begin.size();
}

} // namespace

Buffer tidy_signatures(ByteView saved) {
  const PlainText decoded = PlainText::as_far_as_valid(is_utf16(saved) ? saved : ByteView());
  std::string_view rest = is_utf16(saved) ? decoded.view() : as_text(saved);
  Buffer tidied;
  while (!rest.empty()) {
    const std::string_view kept = rest.substr(0, length_before_armored(rest));
    rest.remove_prefix(kept.size());
    const std::string_view body = rest.substr(0, rest.find("-----"));
    rest.remove_prefix(body.size());
    append(tidied, as_bytes(kept));
    append(tidied, as_bytes(rest.starts_with(armor_end) ? tidy_armored(body) : std::string(body)));
  }
  return tidied;
}

} // namespace spxsign
