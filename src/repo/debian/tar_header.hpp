// The headers of a tar archive as GNU tar reads them (list.c and xheader.c), since dpkg unpacks with that.
#pragma once

#include "core/base/bytes.hpp"

#include <optional>
#include <vector>

namespace spxsign {

inline constexpr std::size_t tar_block_size = 512;

struct TarHeader {
  [[nodiscard]] bool ends_archive() const;
  /// Nothing if the header is garbled, which its checksum may also show.
  [[nodiscard]] std::optional<std::uint64_t> size() const;
  /// '0' for every kind of regular file.
  [[nodiscard]] char type() const;
  [[nodiscard]] std::string_view name() const;
  /// What POSIX's format puts before the name.
  [[nodiscard]] std::string_view folder() const;
  [[nodiscard]] std::string_view link_target() const;

  std::array<std::uint8_t, tar_block_size> block{};
};

struct PaxRecord {
  std::string_view keyword;
  std::string_view value;
};

/// The contents of an extended header. Nothing if they are garbled.
std::optional<std::vector<PaxRecord>> parse_pax_records(std::string_view text);

} // namespace spxsign
