#include "core/format/share/share_file.hpp"

#include "core/format/document/identify.hpp"
#include "core/format/document/secret_writer.hpp"

namespace spxsign {

ShareFile ShareFile::decode(ByteView bytes) {
  if (file_format(bytes).empty()) {
    return {std::nullopt, Share::parse(bytes)};
  }
  DocumentReader fields(bytes, share_format);
  ShareHeader header{.scheme = &read_algorithm(fields),
                     .key = fields.hex<Fingerprint>("Key"),
                     .rehearsal = fields.next_is("Rehearsal") && fields.one_of("Rehearsal", {"yes"}) == "yes",
                     .holder = fields.optional_text("Holder")};
  Share share = Share::parse(as_bytes(fields.spelled("Share")));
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
