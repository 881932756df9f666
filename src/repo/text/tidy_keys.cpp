// The two kinds of file that only the signing program reads: shares, and other programs' keys.
#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/share/share_file.hpp"
#include "repo/text/plain_text.hpp"
#include "repo/text/tidy.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// The lines at the start of `text` that a share takes up.
std::string_view share_lines(std::string_view text) {
  // Each further line has all of them read again, so hostile text must not be able to go on for long.
  text = text.substr(0, kib);
  std::size_t end = text.find('\n');
  while (end != std::string_view::npos && Share::is_unfinished(as_bytes(text.substr(0, end)))) {
    end = text.find('\n', end + 1);
  }
  return text.substr(0, end);
}

/// The first place where the prefix stands, as people type it. The search never reaches the secret.
std::size_t find_share_prefix(std::string_view text) {
  for (std::size_t at = 0; at + codex32::prefix.size() < text.size(); ++at) {
    if (equal_ignoring_case(text.substr(at, 2), codex32::prefix.substr(0, 2)) &&
        std::string_view("1IiLl").find(text[at + 2]) != std::string_view::npos &&
        std::string_view("023456789").find(text[at + 3]) != std::string_view::npos) {
      return at;
    }
  }
  return std::string_view::npos;
}

std::string_view bare_share_in(std::string_view text) {
  const std::string_view inner = trim(text, " \t\n\"'");
  if (const std::size_t start = find_share_prefix(inner); start != std::string_view::npos) {
    return share_lines(inner.substr(start));
  }
  // A share with a mistake in its first group has about the right length, and little but letters and digits.
  const bool share_like = inner.size() >= codex32::text_size - codex32::group_size &&
                          inner.size() <= 2 * codex32::text_size &&
                          inner.find_first_of("<:/") == std::string_view::npos;
  return share_like ? inner : throw wrong_file(as_bytes(text), share_format.noun);
}

} // namespace

SecretBuffer tidy_share(ByteView saved) {
  const PlainText plain(saved);
  const std::string_view text = plain.view();
  if (file_format(as_bytes(text)).empty()) {
    return SecretBuffer::copy_of(as_bytes(bare_share_in(text)));
  }
  // A share that was wrapped, or written in rows, goes back onto the line of its field.
  constexpr std::string_view field = "Share:";
  SecretBuffer joined = SecretBuffer::copy_of(as_bytes(text));
  if (const std::size_t at = text.rfind(field); at != std::string_view::npos) {
    const std::size_t start = at + field.size();
    std::ranges::replace(joined.span().subspan(start, share_lines(text.substr(start)).size()), '\n', ' ');
  }
  return tidy_document(joined.view(), {share_format});
}

SecretBuffer tidy_foreign_key(ByteView saved) {
  const PlainText plain = PlainText::as_far_as_valid(saved);
  const std::string_view text = plain.view();
  if (text.find("-----BEGIN ") == std::string_view::npos) {
    return SecretBuffer::copy_of(saved);
  }
  // PEM allows white space anywhere, so line ends that a CI variable spelled out can become that.
  SecretBuffer tidied = SecretBuffer::copy_of(as_bytes(text));
  for (const std::string_view spelled : {"\\n", "\\r"}) {
    for (std::size_t at = 0; (at = text.find(spelled, at)) != std::string_view::npos; at += spelled.size()) {
      std::ranges::fill(tidied.span().subspan(at, spelled.size()), ' ');
    }
  }
  return tidied;
}

} // namespace spxsign
