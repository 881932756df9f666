#include "repo/os/compression/xz.hpp"

#include "repo/os/compression/library.hpp"
#include "repo/os/compression/reader.hpp"

#include <new>

#include <lzma.h>

namespace spxsign {
namespace {

class XzDecoder {
public:
  explicit XzDecoder(Source input) : input_(std::move(input)) {
    // The decoder's own state fits into the margin, and the next size of dictionary does not.
    check(LIBLZMA(lzma_stream_decoder)(&stream_, xz_dictionary_limit + mib,
                                       LZMA_CONCATENATED | LZMA_TELL_UNSUPPORTED_CHECK));
  }
  XzDecoder(const XzDecoder&) = delete;
  XzDecoder& operator=(const XzDecoder&) = delete;
  ~XzDecoder() { release_(&stream_); }

  std::size_t read(MutableBytes out) {
    stream_.next_out = out.data();
    stream_.avail_out = out.size();
    while (!out.empty() && stream_.avail_out == out.size() && !finished_) {
      if (stream_.avail_in == 0 && action_ == LZMA_RUN) {
        stream_.next_in = chunk_.data();
        stream_.avail_in = input_(chunk_);
        action_ = stream_.avail_in == 0 ? LZMA_FINISH : LZMA_RUN;
      }
      check(LIBLZMA(lzma_code)(&stream_, action_));
    }
    return out.size() - stream_.avail_out;
  }

private:
  void check(lzma_ret result) {
    switch (result) {
    case LZMA_OK: return;
    case LZMA_STREAM_END: finished_ = true; return;
    case LZMA_MEMLIMIT_ERROR: throw too_greedy("an xz dictionary", xz_dictionary_limit);
    case LZMA_MEM_ERROR: throw std::bad_alloc();
    case LZMA_BUF_ERROR: throw damaged_archive("is not a whole xz stream: it ends too soon");
    default: throw damaged_archive("is not a whole xz stream: it is garbled");
    }
  }

  Source input_;
  decltype(&lzma_end) release_ = LIBLZMA(lzma_end);
  lzma_stream stream_{};
  lzma_action action_ = LZMA_RUN;
  bool finished_ = false;
  std::array<std::uint8_t, 32 * kib> chunk_{};
};

} // namespace

Source unxz(Source input) {
  return [decoder = std::make_shared<XzDecoder>(std::move(input))](MutableBytes out) {
    return decoder->read(out);
  };
}

} // namespace spxsign
