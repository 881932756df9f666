#include "repo/log/private_files.hpp"

#include "core/base/text.hpp"
#include "core/format/document/secret_writer.hpp"
#include "repo/log/tiles.hpp"

namespace spxsign {

SecretBuffer encode_log_key(std::string_view origin, ByteView seed) {
  SecretWriter text(log_key_limit);
  text.add(log_key_format.start().add("Origin", origin).text() + "Secret:\n");
  text.add_base64_lines(seed, " ");
  return text.finish();
}

LogKey decode_log_key(ByteView bytes) {
  DocumentReader fields(bytes, log_key_format);
  std::string origin = fields.text("Origin");
  if (!is_log_origin(origin) || origin.size() > longest_log_origin) {
    throw fields.bad_value("Origin");
  }
  SecretBuffer seed(log_seed_size);
  if (decode_base64(fields.folded("Secret"), seed.span()) != seed.size()) {
    throw fields.bad_value("Secret");
  }
  fields.finish();
  return {std::move(origin), seed.view()};
}

LogIntent LogIntent::decode(ByteView bytes) {
  const std::size_t gap = as_text(bytes).find("\n\n");
  if (gap == std::string_view::npos) {
    throw Error(Reason::garbled, "is damaged: it has no empty line", "put it back from a backup");
  }
  const Checkpoint head = Checkpoint::parse(as_text(bytes).substr(0, gap + 1));
  const auto most = static_cast<std::size_t>(std::min<std::uint64_t>(head.size, bytes.size()));
  return {head, decode_bundle(bytes.subspan(gap + 2), most)};
}

Buffer LogIntent::bytes() const {
  Buffer all = to_buffer(as_bytes(checkpoint_text(head) + '\n'));
  append(all, encode_bundle(entries));
  if (all.size() > log_intent_limit) {
    throw Error(
        Reason::limit,
        concat("the statements exceed the limit of ", size_text(log_intent_limit), " for one checkpoint"),
        "sign fewer files at a time");
  }
  return all;
}

} // namespace spxsign
