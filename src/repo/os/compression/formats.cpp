#include "repo/os/compression/formats.hpp"

#include "core/crypto/hash/words.hpp"

#include <bit>

namespace spxsign {
namespace {

/// A name in a tar archive may start with bzip2's three letters, so its first block or its end must follow.
bool starts_as_bzip2(std::string_view start) {
  return start.starts_with("BZh") && (start.ends_with("1AY&SY") || start.ends_with("\x17rE8P\x90"));
}

/// This format has no magic. It starts with a byte of options and the size of its dictionary, which liblzma,
/// and so apt, wants to be 2^n or 3 * 2^n. That takes zero bytes where neither text nor tar has them.
bool starts_as_lzma(std::string_view start) {
  constexpr unsigned option_count = 9 * 5 * 5;
  if (start.size() < compression_magic_size || as_bytes(start).front() >= option_count) {
    return false;
  }
  const auto dictionary = load_word<std::endian::little, std::uint32_t>(as_bytes(start.substr(1)));
  return dictionary >= 4 * kib && std::has_single_bit(dictionary % 3 == 0 ? dictionary / 3 : dictionary);
}

} // namespace

std::string_view compression_suffix(ByteView start) {
  using namespace std::string_view_literals;
  const std::string_view text = as_text(start).substr(0, compression_magic_size);
  for (const auto& [magic, suffix] : {std::pair{gzip_magic, ".gz"},
                                      {"\xfd\x37zXZ\0"sv, ".xz"},
                                      {"\x28\xb5\x2f\xfd", ".zst"},
                                      {"\x50\x2a\x4d\x18", ".zst"}, // pzstd's skippable frame
                                      {"\x04\x22\x4d\x18", ".lz4"}}) {
    if (text.starts_with(magic)) {
      return suffix;
    }
  }
  return starts_as_bzip2(text) ? ".bz2" : starts_as_lzma(text) ? ".lzma" : "";
}

} // namespace spxsign
