#include "repo/os/compression/decoder.hpp"
#include "repo/os/compression/formats.hpp"

#include <new>

#include <bzlib.h>

namespace spxsign {
namespace {

/// Its memory needs no limit, since the format's largest block takes only 4 MB.
class Bzip2Decoder final : public Decoder {
public:
  Bzip2Decoder() : Decoder("bzip2") { start(); }
  ~Bzip2Decoder() override { BZ2_bzDecompressEnd(&stream_); }

  bool step(ByteView& in, MutableBytes& out) override {
    stream_.next_in = const_cast<char*>(as_text(in).data()); // libbz2 only reads it.
    stream_.avail_in = static_cast<unsigned>(in.size());
    stream_.next_out = reinterpret_cast<char*>(out.data());
    stream_.avail_out = static_cast<unsigned>(out.size());
    const int result = BZ2_bzDecompress(&stream_);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    if (result != BZ_STREAM_END) {
      check(result);
      return false;
    }
    BZ2_bzDecompressEnd(&stream_);
    start();
    return true;
  }

  [[nodiscard]] bool stops_at(std::uint8_t next) const override { return next != 'B'; }

private:
  void start() { check(BZ2_bzDecompressInit(&stream_, 0, 0)); }

  void check(int result) const {
    switch (result) {
    case BZ_OK: return;
    case BZ_MEM_ERROR: throw std::bad_alloc();
    default: throw broken("it is garbled");
    }
  }

  bz_stream stream_{};
};

} // namespace

Source bunzip2(Source input) { return decoded(std::move(input), std::make_unique<Bzip2Decoder>()); }

} // namespace spxsign
