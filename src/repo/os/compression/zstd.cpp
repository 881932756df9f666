#include "repo/os/compression/decoder.hpp"
#include "repo/os/compression/formats.hpp"

#include <new>

#include <zstd.h>
#include <zstd_errors.h>

namespace spxsign {
namespace {

/// A window of 128 MiB. The zstd program has the same limit, unless it is told otherwise.
constexpr int zstd_window_bits = 27;

class ZstdDecoder final : public Decoder {
public:
  ZstdDecoder() : Decoder("zstd"), context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!context_) {
      throw std::bad_alloc();
    }
    check(ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, zstd_window_bits));
  }

  bool step(ByteView& in, MutableBytes& out) override {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t result = ZSTD_decompressStream(context_.get(), &to, &from);
    in = in.subspan(from.pos);
    out = out.subspan(to.pos);
    check(result);
    return result == 0;
  }

private:
  void check(std::size_t result) const {
    switch (ZSTD_getErrorCode(result)) {
    case ZSTD_error_no_error: return;
    case ZSTD_error_frameParameter_windowTooLarge:
      throw too_greedy("a zstd window", std::size_t{1} << zstd_window_bits);
    case ZSTD_error_memory_allocation: throw std::bad_alloc();
    default: throw broken("it is garbled");
    }
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_;
};

} // namespace

Source unzstd(Source input) { return decoded(std::move(input), std::make_unique<ZstdDecoder>()); }

} // namespace spxsign
