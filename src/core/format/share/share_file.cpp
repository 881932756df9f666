#include "core/format/share/share_file.hpp"

#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/document/secret_writer.hpp"

namespace spxsign {
namespace {

/// The lines at the start of `text` that a share takes up.
ByteView share_lines(std::string_view text) {
  // Each further line has all of them read again, so hostile text must not be able to go on for long.
  constexpr std::size_t most_bytes = kib;
  text = text.substr(0, most_bytes);
  std::size_t end = text.find('\n');
  while (end != std::string_view::npos && Share::is_unfinished(as_bytes(text.substr(0, end)))) {
    end = text.find('\n', end + 1);
  }
  return as_bytes(text.substr(0, end));
}

/// The first place where the prefix stands, as it is typed. The search never reaches the secret.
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

Share decode_bare_share(ByteView bytes) {
  const PlainText plain(bytes);
  const std::string_view text = trim(plain.view(), " \t\n\"'");
  if (const std::size_t start = find_share_prefix(text); start != std::string_view::npos) {
    return Share::parse(share_lines(text.substr(start)));
  }
  // A share with a mistake in its first group has about the right length, and little but letters and digits.
  const bool share_like = text.size() >= codex32::text_size - codex32::group_size &&
                          text.size() <= 2 * codex32::text_size &&
                          text.find_first_of("<:/") == std::string_view::npos;
  return share_like ? Share::parse(as_bytes(text)) : throw wrong_file(bytes, share_format.noun);
}

} // namespace

ShareFile ShareFile::decode(ByteView bytes) {
  if (file_format(bytes).empty()) {
    return {std::nullopt, decode_bare_share(bytes)};
  }
  DocumentReader fields(bytes, share_format);
  ShareHeader header{.scheme = &read_algorithm(fields),
                     .key = fields.hex<Fingerprint>("Key"),
                     .rehearsal = fields.next_is("Rehearsal") && fields.one_of("Rehearsal", {"yes"}) == "yes",
                     .holder = fields.optional_text("Holder")};
  Share share = Share::parse(share_lines(fields.folded("Share")));
  fields.finish();
  return {std::move(header), std::move(share)};
}

SecretBuffer encode_share_file(const ShareHeader& header, const Share& share) {
  FieldWriter fields = share_format.start();
  fields.add("Algorithm", header.scheme->name).add("Key", header.key);
  if (header.rehearsal) {
    fields.add("Rehearsal", "yes");
  }
  const std::string start = fields.add("Holder", header.holder).text() + "Share: ";
  SecretWriter text(start.size() + codex32::text_size + 1);
  text.add(start);
  text.add(as_text(share.text().view()));
  text.add("\n");
  return text.finish();
}

} // namespace spxsign
