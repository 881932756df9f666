#include "repo/os/compression/decoder.hpp"
#include "repo/os/compression/formats.hpp"

#include <new>

#include <lzma.h>

namespace spxsign {
namespace {

/// Four times that of `xz -9`.
constexpr std::size_t xz_dictionary_limit = 256 * mib;

/// For xz and for lzma, the format before it. liblzma itself goes on from one stream to the next.
class XzDecoder final : public Decoder {
public:
  explicit XzDecoder(std::string_view format) : Decoder(format) {
    // liblzma's limit covers its own state as well as the dictionary. One more MiB is enough for that state,
    // and too little for the next larger size of dictionary.
    check(lzma_auto_decoder(&stream_, xz_dictionary_limit + mib,
                            LZMA_CONCATENATED | LZMA_TELL_UNSUPPORTED_CHECK));
  }
  ~XzDecoder() override { lzma_end(&stream_); }

  bool step(ByteView& in, MutableBytes& out) override {
    stream_.next_in = in.data();
    stream_.avail_in = in.size();
    stream_.next_out = out.data();
    stream_.avail_out = out.size();
    const lzma_ret result = lzma_code(&stream_, in.empty() ? LZMA_FINISH : LZMA_RUN);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    check(result);
    return result == LZMA_STREAM_END;
  }

private:
  void check(lzma_ret result) const {
    switch (result) {
    case LZMA_OK:
    case LZMA_STREAM_END: return;
    case LZMA_MEMLIMIT_ERROR: throw too_greedy("an xz dictionary", xz_dictionary_limit);
    case LZMA_MEM_ERROR: throw std::bad_alloc();
    default: throw broken("it is garbled");
    }
  }

  lzma_stream stream_{};
};

} // namespace

Source unxz(Source input) { return decoded(std::move(input), std::make_unique<XzDecoder>("xz")); }

Source unlzma(Source input) { return decoded(std::move(input), std::make_unique<XzDecoder>("lzma")); }

} // namespace spxsign
