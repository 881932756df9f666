#include "core/format/document/plain_text.hpp"

#include <algorithm>
#include <cstring>

namespace spxsign {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// Writes UTF-8 to `out`, which has room for three bytes for every two, and returns its length.
std::size_t utf16_to_utf8(ByteView bytes, MutableBytes out) {
  const std::size_t high = bytes[0] == 0xfe || bytes[0] == 0 ? 0 : 1;
  const auto unit_at = [&](std::size_t i) {
    return static_cast<char32_t>(bytes[i + high] << 8 | bytes[i + 1 - high]);
  };
  std::size_t size = 0;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    char32_t point = unit_at(i);
    if ((point & 0xfc00) == 0xd800 && i + 3 < bytes.size() && (unit_at(i + 2) & 0xfc00) == 0xdc00) {
      i += 2;
      point = 0x10000 + ((point & 0x3ff) << 10 | (unit_at(i) & 0x3ff));
    }
    unsigned more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    const unsigned lead = more == 0 ? 0 : 0xff80U >> more;
    out[size++] = static_cast<std::uint8_t>(lead | point >> 6 * more);
    while (more-- > 0) {
      out[size++] = static_cast<std::uint8_t>(0x80 | (point >> 6 * more & 0x3f));
    }
  }
  return size;
}

/// Copies a line without its marks, and with LF for any CR inside. `out` may overlap it. Returns the length.
std::size_t copy_line(std::string_view line, MutableBytes out) {
  // `cat` carries a later file's mark to the start of a line.
  while (line.starts_with(utf8_mark)) {
    line.remove_prefix(utf8_mark.size());
  }
  if (!line.empty()) {
    std::memmove(out.data(), line.data(), line.size());
  }
  const std::string_view copy = as_text(out.first(line.size()));
  for (std::size_t at = 0; (at = copy.find('\r', at)) != std::string_view::npos;) {
    out[at] = '\n';
  }
  return copy.size();
}

} // namespace

bool is_utf16(ByteView bytes) {
  if (as_text(bytes).starts_with("\xff\xfe") || as_text(bytes).starts_with("\xfe\xff")) {
    return true;
  }
  return bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0) &&
         (bytes[1] == 0) == (bytes[3] == 0);
}

PlainText::PlainText(ByteView bytes) : text_(is_utf16(bytes) ? bytes.size() / 2 * 3 : bytes.size()) {
  std::string_view rest =
      is_utf16(bytes) ? view().substr(0, utf16_to_utf8(bytes, text_.span())) : as_text(bytes);
  // What follows only shortens the text, so it can work in place.
  const MutableBytes out = text_.span();
  std::size_t size = 0;
  while (!rest.empty()) {
    const std::size_t to_line_feed = std::min(rest.find('\n'), rest.size());
    const bool has_line_feed = to_line_feed < rest.size();
    std::string_view line = rest.substr(0, to_line_feed);
    rest.remove_prefix(to_line_feed + (has_line_feed ? 1 : 0));
    line.remove_suffix(has_line_feed && line.ends_with('\r') ? 1 : 0);
    size += copy_line(line, out.subspan(size));
    if (has_line_feed) {
      out[size++] = '\n';
    }
  }
  text_.truncate(size);
}

} // namespace spxsign
