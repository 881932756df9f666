#include "repo/os/compression/decoder.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {
namespace {

class Decoding {
public:
  Decoding(Source input, std::unique_ptr<Decoder> decoder)
      : input_(std::move(input)), decoder_(std::move(decoder)) {}

  std::size_t read(MutableBytes out) {
    // zlib and libbz2 count in 32 bits.
    const std::size_t wanted = std::min(out.size(), mib);
    MutableBytes room = out.first(wanted);
    while (wanted > 0 && room.size() == wanted && (inside_stream_ || find_next_stream())) {
      const bool has_input = refill();
      inside_stream_ = !decoder_->step(pending_, room);
      if (inside_stream_ && !has_input && room.size() == wanted) {
        throw decoder_->broken("it ends too soon");
      }
    }
    return wanted - room.size();
  }

private:
  /// False at the end of the input.
  bool refill() {
    if (pending_.empty()) {
      pending_ = ByteView(chunk_).first(input_(chunk_));
    }
    return !pending_.empty();
  }

  bool find_next_stream() {
    while (refill() && pending_.front() == 0) {
      pending_ = pending_.subspan(1);
    }
    if (!pending_.empty() && decoder_->stops_at(pending_.front())) {
      pending_ = {};
      drain(input_);
    }
    return !pending_.empty();
  }

  Source input_;
  std::unique_ptr<Decoder> decoder_;
  bool inside_stream_ = true;
  std::array<std::uint8_t, 32 * kib> chunk_{};
  ByteView pending_;
};

} // namespace

Error Decoder::broken(std::string_view detail) const {
  return damaged_archive(concat("is not a whole ", format_, " stream: ", detail));
}

Source decoded(Source input, std::unique_ptr<Decoder> decoder) {
  return [decoding = std::make_shared<Decoding>(std::move(input), std::move(decoder))](MutableBytes out) {
    return decoding->read(out);
  };
}

} // namespace spxsign
