#include "repo/os/compression/decompress.hpp"

#include "repo/os/compression/library.hpp"
#include "repo/os/compression/reader.hpp"
#include "repo/os/compression/xz.hpp"

#include <algorithm>
#include <new>

#include <zlib.h>

namespace spxsign {
namespace {

using namespace std::string_view_literals;

/// zlib itself, because libarchive's gzip filter does not check the CRC.
class Gunzip {
public:
  explicit Gunzip(Source input) : input_(std::move(input)) {
    constexpr int gzip_only = 16;
    if (inflateInit2(&stream_, gzip_only + MAX_WBITS) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&stream_); }

  std::size_t read(MutableBytes out) {
    const auto room = static_cast<uInt>(std::min(out.size(), mib));
    stream_.next_out = out.data();
    stream_.avail_out = room;
    while (room > 0 && stream_.avail_out == room) {
      if (stream_.avail_in == 0) {
        stream_.next_in = chunk_.data();
        stream_.avail_in = static_cast<uInt>(input_(chunk_));
      }
      if (!inside_member_ && stream_.avail_in == 0) {
        break;
      }
      step();
    }
    return room - stream_.avail_out;
  }

private:
  void step() {
    if (!inside_member_ && *stream_.next_in == 0) { // Padding up to a tape block.
      ++stream_.next_in;
      --stream_.avail_in;
      return;
    }
    const int result = inflate(&stream_, Z_NO_FLUSH);
    inside_member_ = result != Z_STREAM_END;
    if (result == Z_STREAM_END) {
      inflateReset(&stream_);
    } else if (result != Z_OK) {
      throw damaged_archive(std::string("is not a whole gzip stream: ") +
                            (stream_.msg != nullptr ? stream_.msg : "it ends too soon"));
    }
  }

  Source input_;
  z_stream stream_{};
  bool inside_member_ = true;
  std::array<std::uint8_t, 32 * kib> chunk_{};
};

Source gunzip(Source input) {
  return
      [decoder = std::make_shared<Gunzip>(std::move(input))](MutableBytes out) { return decoder->read(out); };
}

/// The filter is named outright. Left to guess, libarchive would unpack layer within layer, each with memory
/// of its own.
template <int Code> Source unfilter(Source input, ArchiveReader::Support filter) {
  const ArchiveReader::Support once = [](archive* to) {
    return LIBARCHIVE(archive_read_append_filter)(to, Code);
  };
  const auto reader = std::make_shared<ArchiveReader>(
      std::move(input), std::initializer_list{filter, once, LIBARCHIVE(archive_read_support_format_raw),
                                              LIBARCHIVE(archive_read_support_format_empty)});
  const bool empty = reader->next_entry() == nullptr;
  return [reader, empty](MutableBytes out) { return empty ? 0 : reader->read(out); };
}

Source unzstd(Source input) {
  return unfilter<ARCHIVE_FILTER_ZSTD>(std::move(input), LIBARCHIVE(archive_read_support_filter_zstd));
}

Source unlz4(Source input) {
  return unfilter<ARCHIVE_FILTER_LZ4>(std::move(input), LIBARCHIVE(archive_read_support_filter_lz4));
}

Source bunzip2(Source input) {
  return unfilter<ARCHIVE_FILTER_BZIP2>(std::move(input), LIBARCHIVE(archive_read_support_filter_bzip2));
}

struct Compression {
  std::string_view magic;
  std::string_view suffix;
  Source (*unpack)(Source);
};

constexpr std::array compressions{
    Compression{"\x1f\x8b", ".gz", gunzip},
    Compression{"\xfd\x37zXZ\0"sv, ".xz", unxz},
    Compression{"\x28\xb5\x2f\xfd", ".zst", unzstd},
    Compression{"\x50\x2a\x4d\x18", ".zst", unzstd}, // pzstd's skippable frame
    Compression{"\x04\x22\x4d\x18", ".lz4", unlz4},
    Compression{"BZh", ".bz2", bunzip2},
};

const Compression* compression_of(std::string_view start) {
  // A name in a tar archive may start with bzip2's three letters, so its first block must follow.
  if (start.starts_with("BZh") && !start.ends_with("1AY&SY") && !start.ends_with("\x17rE8P\x90")) {
    return nullptr;
  }
  const auto* const found = std::ranges::find_if(
      compressions, [&](const Compression& each) { return start.starts_with(each.magic); });
  return found == compressions.end() ? nullptr : found;
}

} // namespace

std::string_view compression_suffix(ByteView start) {
  const Compression* const compression = compression_of(as_text(start).substr(0, compression_magic_size));
  return compression == nullptr ? "" : compression->suffix;
}

Source decompressed(Source input) {
  auto [start, whole] = peek(std::move(input), compression_magic_size);
  const Compression* const compression = compression_of(as_text(start));
  return compression == nullptr ? std::move(whole) : compression->unpack(std::move(whole));
}

} // namespace spxsign
