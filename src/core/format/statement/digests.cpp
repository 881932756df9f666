#include "core/format/statement/digests.hpp"

namespace spxsign {

Digests Digests::of(ByteView bytes, bool with_sha512) {
  Digester digester(with_sha512);
  digester.update(bytes);
  return digester.finish();
}

Digester::Digester(bool with_sha512) {
  if (with_sha512) {
    sha512_.emplace();
  }
}

void Digester::update(ByteView bytes) {
  size_ += bytes.size();
  sha256_.update(bytes);
  if (sha512_) {
    sha512_->update(bytes);
  }
}

Digests Digester::finish() const {
  return {size_, sha256_.finish(), sha512_ ? std::optional(sha512_->finish()) : std::nullopt};
}

} // namespace spxsign
