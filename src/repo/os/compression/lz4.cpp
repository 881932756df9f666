#include "repo/os/compression/decoder.hpp"
#include "repo/os/compression/formats.hpp"

#include <new>

#include <lz4frame.h>

namespace spxsign {
namespace {

/// Its memory needs no limit, since the format's largest block has only 4 MiB.
class Lz4Decoder final : public Decoder {
public:
  Lz4Decoder() : Decoder("lz4") { check(LZ4F_createDecompressionContext(&context_, LZ4F_VERSION)); }
  ~Lz4Decoder() override { LZ4F_freeDecompressionContext(context_); }

  bool step(ByteView& in, MutableBytes& out) override {
    std::size_t taken = in.size();
    std::size_t given = out.size();
    const std::size_t result = LZ4F_decompress(context_, out.data(), &given, in.data(), &taken, nullptr);
    check(result);
    in = in.subspan(taken);
    out = out.subspan(given);
    return result == 0;
  }

private:
  void check(std::size_t result) const {
    // liblz4 keeps the numbers of its errors out of its stable interface.
    if (std::string_view(LZ4F_getErrorName(result)) == "ERROR_allocation_failed") {
      throw std::bad_alloc();
    }
    if (LZ4F_isError(result) != 0) {
      throw broken("it is garbled");
    }
  }

  LZ4F_dctx* context_ = nullptr;
};

} // namespace

Source unlz4(Source input) { return decoded(std::move(input), std::make_unique<Lz4Decoder>()); }

} // namespace spxsign
