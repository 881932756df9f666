#include "repo/text/plain_text.hpp"

#include "core/base/error.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <iconv.h>

namespace spxsign {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// Replaces `text` by the same in another encoding, which may take twice the room. Returns false if it had to
/// stop at an invalid character.
bool recode(SecretBuffer& text, const char* from, const char* to) {
  if (text.empty()) {
    return true; // glibc aborts if it is given no buffer.
  }
  SecretBuffer recoded(2 * text.size());
  const iconv_t converter = ::iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw Error(Reason::unsupported, "is UTF-16, for which this system's C library has no converter",
                "save it as UTF-8");
  }
  auto* in = reinterpret_cast<char*>(text.span().data());
  auto* out = reinterpret_cast<char*>(recoded.span().data());
  std::size_t unread = text.size();
  std::size_t room = recoded.size();
  const bool valid = ::iconv(converter, &in, &unread, &out, &room) == 0 || errno == EINVAL;
  ::iconv_close(converter);
  recoded.truncate(recoded.size() - room);
  text = std::move(recoded);
  return valid;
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

/// This only ever shortens the text, so it works in place.
void unify_line_ends(SecretBuffer& text) {
  std::string_view rest = as_text(text.view());
  const MutableBytes out = text.span();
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
  text.truncate(size);
}

} // namespace

bool is_utf16(ByteView bytes) {
  return as_text(bytes).starts_with("\xff\xfe") || as_text(bytes).starts_with("\xfe\xff");
}

PlainText::PlainText(ByteView bytes) {
  if (!take(bytes)) {
    throw Error(Reason::malformed, "starts as UTF-16, but has a character that is not valid there",
                "save it again, as UTF-8");
  }
}

PlainText PlainText::as_far_as_valid(ByteView bytes) {
  PlainText text;
  text.take(bytes);
  return text;
}

bool PlainText::take(ByteView bytes) {
  text_ = SecretBuffer::copy_of(bytes);
  bool valid = true;
  if (is_utf16(bytes)) {
    // glibc converts by way of wide characters. Asked for UTF-8 at once, it would keep those in a buffer of
    // its own, which it frees without wiping. Asking for each half keeps them in ours.
    valid = recode(text_, "UTF-16", "WCHAR_T");
    recode(text_, "WCHAR_T", "UTF-8");
  }
  unify_line_ends(text_);
  return valid;
}

} // namespace spxsign
