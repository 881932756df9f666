#include "repo/debian/tar_header.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <charconv>

namespace spxsign {
namespace {

std::string_view before_zero_byte(std::string_view text) { return take_until(text, '\0'); }

/// Octal digits that end at a blank or a zero byte. Old programs put either before them too.
std::optional<std::uint64_t> tar_octal(std::string_view field) {
  const std::string_view digits = trim(before_zero_byte(field.substr(field.starts_with('\0') ? 1 : 0)));
  std::uint64_t number = 0;
  const char* const stop = std::from_chars(digits.begin(), digits.end(), number, 8).ptr;
  return stop == digits.end() || *stop == ' ' ? std::optional(number) : std::nullopt;
}

/// GNU's form for large sizes is a marker byte and a big-endian number.
std::optional<std::uint64_t> tar_size(std::string_view field) {
  if (!field.starts_with(std::string_view("\x80\0\0\0\0", 5))) {
    return tar_octal(field);
  }
  std::uint64_t number = 0;
  for (const std::uint8_t byte : as_bytes(field.substr(5))) {
    number = number << 8 | byte;
  }
  return number;
}

/// Some programs add the bytes up as signed numbers.
template <class Byte> bool has_tar_checksum(ByteView block) {
  constexpr std::size_t start = 148;
  constexpr std::size_t width = 8;
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < block.size(); ++i) {
    sum += i >= start && i < start + width ? ' ' : static_cast<Byte>(block[i]);
  }
  return tar_octal(as_text(block).substr(start, width)) == static_cast<std::uint64_t>(sum);
}

} // namespace

bool TarHeader::ends_archive() const {
  return std::ranges::all_of(block, [](std::uint8_t byte) { return byte == 0; });
}

std::optional<std::uint64_t> TarHeader::size() const {
  const bool whole = has_tar_checksum<std::uint8_t>(block) || has_tar_checksum<std::int8_t>(block);
  return whole ? tar_size(as_text(block).substr(124, 12)) : std::nullopt;
}

char TarHeader::type() const {
  const char flag = as_text(block)[156];
  return flag == '\0' || flag == '7' ? '0' : flag;
}

std::string_view TarHeader::name() const { return before_zero_byte(as_text(block).substr(0, 100)); }

std::string_view TarHeader::folder() const {
  // GNU's format has other magic, and keeps times in this place.
  const bool is_posix = before_zero_byte(as_text(block).substr(257, 6)) == "ustar";
  return is_posix ? before_zero_byte(as_text(block).substr(345, 155)) : "";
}

std::string_view TarHeader::link_target() const { return before_zero_byte(as_text(block).substr(157, 100)); }

/// Each record is "LENGTH KEYWORD=VALUE\n", where the length counts all of that.
std::optional<std::vector<PaxRecord>> parse_pax_records(std::string_view text) {
  std::vector<PaxRecord> records;
  while (!text.empty() && !text.starts_with('\0')) {
    std::size_t length = 0;
    const auto digits =
        static_cast<std::size_t>(std::from_chars(text.begin(), text.end(), length).ptr - text.begin());
    if (length <= digits || length > text.size()) {
      return std::nullopt;
    }
    std::string_view record = text.substr(digits, length - digits);
    if (!record.starts_with(' ') || !record.ends_with('\n') || record.find('=') == std::string_view::npos) {
      return std::nullopt;
    }
    record.remove_suffix(1);
    const std::string_view keyword = trim(take_until(record, '='), " \t");
    records.push_back({keyword, before_zero_byte(record)});
    text.remove_prefix(length);
  }
  return records;
}

} // namespace spxsign
