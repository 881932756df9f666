#include "repo/os/compression/decoder.hpp"
#include "repo/os/compression/formats.hpp"

#include <new>

#define ZLIB_CONST
#include <zlib.h>

namespace spxsign {
namespace {

class GzipDecoder final : public Decoder {
public:
  explicit GzipDecoder(bool ignores_junk) : Decoder("gzip"), ignores_junk_(ignores_junk) {
    constexpr int gzip_only = 16;
    check(inflateInit2(&stream_, gzip_only + MAX_WBITS));
  }
  ~GzipDecoder() override { inflateEnd(&stream_); }

  bool step(ByteView& in, MutableBytes& out) override {
    stream_.next_in = in.data();
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = out.data();
    stream_.avail_out = static_cast<uInt>(out.size());
    const int result = inflate(&stream_, Z_NO_FLUSH);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    check(result == Z_STREAM_END ? inflateReset(&stream_) : result);
    return result == Z_STREAM_END;
  }

  [[nodiscard]] bool stops_at(std::uint8_t next) const override { return ignores_junk_ && next != 0x1f; }

private:
  void check(int result) const {
    switch (result) {
    case Z_OK:
    case Z_BUF_ERROR: return; // It only wants more input.
    case Z_MEM_ERROR: throw std::bad_alloc();
    default: throw broken("it is garbled");
    }
  }

  bool ignores_junk_;
  z_stream stream_{};
};

} // namespace

Source gunzip(Source input) { return decoded(std::move(input), std::make_unique<GzipDecoder>(false)); }

Source gunzip_as_zlib(Source input) {
  auto [start, whole] = peek(std::move(input), gzip_magic.size());
  return as_text(start) == gzip_magic ? decoded(std::move(whole), std::make_unique<GzipDecoder>(true))
                                      : std::move(whole);
}

} // namespace spxsign
