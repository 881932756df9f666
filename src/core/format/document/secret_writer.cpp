#include "core/format/document/secret_writer.hpp"

#include "core/format/document/fields.hpp"

#include <algorithm>

namespace spxsign {

void SecretWriter::add(std::string_view piece) {
  if (piece.size() > text_.size() - size_) {
    throw over_limit("a secret", text_.size());
  }
  std::ranges::copy(as_bytes(piece), text_.span().subspan(size_).begin());
  size_ += piece.size();
}

void SecretWriter::add_base64_lines(ByteView bytes, std::string_view indent) {
  SecretBuffer room(base64_size(bytes.size()) + 1);
  const std::string_view encoded = encode_base64(bytes, room.span());
  for (std::size_t i = 0; i < encoded.size(); i += fold_width) {
    add(indent);
    add(encoded.substr(i, fold_width));
    add("\n");
  }
}

SecretBuffer SecretWriter::finish() {
  text_.truncate(size_);
  return std::move(text_);
}

} // namespace spxsign
