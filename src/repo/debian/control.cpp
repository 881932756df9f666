#include "repo/debian/control.hpp"

#include "core/base/text.hpp"
#include "repo/debian/deb822.hpp"
#include "repo/os/compression/reader.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <set>

namespace spxsign {
namespace {

constexpr std::size_t tar_block_size = 512;
/// Room for times, owners and extended attributes.
constexpr std::size_t pax_header_limit = 64 * kib;

/// One header of POSIX's ustar format. dpkg unpacks with GNU tar, which differs from libarchive about where
/// odd entries end, so libarchive is not used here.
class UstarHeader {
public:
  explicit UstarHeader(const Source& input) {
    if (read_fully(input, block_) < block_.size()) {
      throw not_a_package("its control archive ends too soon");
    }
    const unsigned sum = std::accumulate(block_.begin(), block_.end(), 0U);
    ends_archive_ = sum == 0;
    const ByteView stored = std::span(block_).subspan(148, 8);
    if (!ends_archive_ &&
        octal(148, 8) != sum - std::accumulate(stored.begin(), stored.end(), 0U) + 8 * ' ') {
      throw garbled();
    }
  }

  [[nodiscard]] bool ends_archive() const { return ends_archive_; }
  [[nodiscard]] std::string_view name() const { return field(0, 100); }
  [[nodiscard]] std::uint64_t size() const { return octal(124, 12); }
  [[nodiscard]] char type() const { return block_[156] == 0 ? '0' : static_cast<char>(block_[156]); }
  /// GNU's format keeps a time where POSIX's has the folder.
  [[nodiscard]] bool has_folder() const { return field(257, 6) != "ustar " && block_[345] != 0; }

private:
  static Error garbled() { return not_a_package("its control archive has a garbled header"); }

  [[nodiscard]] std::string_view field(std::size_t offset, std::size_t width) const {
    std::string_view text = as_text(block_).substr(offset, width);
    return take_until(text, '\0');
  }

  [[nodiscard]] std::uint64_t octal(std::size_t offset, std::size_t width) const {
    const std::string_view digits = trim(field(offset, width), " ");
    std::uint64_t number = 0;
    const auto [stop, problem] = std::from_chars(digits.begin(), digits.end(), number, 8);
    return problem == std::errc() && stop == digits.end() ? number : throw garbled();
  }

  std::array<std::uint8_t, tar_block_size> block_{};
  bool ends_archive_ = false;
};

/// Passes over an entry's data and padding, and returns the first `kept` bytes.
Buffer take_entry(const Source& input, std::uint64_t size, std::size_t kept) {
  std::uint64_t left = (size + tar_block_size - 1) / tar_block_size * tar_block_size;
  Buffer start;
  for (std::array<std::uint8_t, tar_block_size> block; left > 0; left -= block.size()) {
    if (read_fully(input, block) < block.size()) {
      throw not_a_package("its control archive ends too soon");
    }
    append(start, ByteView(block).first(std::min(block.size(), kept - start.size())));
  }
  return start;
}

Buffer keep_entry(const Source& input, std::uint64_t size, std::size_t limit, std::string_view what) {
  return size <= limit ? take_entry(input, size, static_cast<std::size_t>(size))
                       : throw over_limit(what, limit);
}

/// A pax header may give the entries after it another name or size.
void pass_pax_header(const Source& input, std::uint64_t size) {
  const Buffer records = keep_entry(input, size, pax_header_limit, "an extended header");
  for (const std::string_view keyword : {"path=", "size=", "GNU."}) {
    if (as_text(records).find(keyword) != std::string_view::npos) {
      throw not_a_package("its control archive renames or resizes an entry");
    }
  }
}

/// A file, or a link or folder without data. GNU tar would read the data of those as further entries.
bool is_ordinary(const UstarHeader& header) {
  const bool is_file = header.type() == '0' && !header.name().ends_with('/');
  return !header.has_folder() &&
         (is_file ||
          (header.size() == 0 && std::string_view("0125").find(header.type()) != std::string_view::npos));
}

/// dpkg unpacks the archive and then opens `control`, so no later entry may be able to land on it.
Buffer extract_control(const Source& input) {
  std::set<std::string, std::less<>> names;
  Buffer control;
  for (UstarHeader header(input); !header.ends_archive(); header = UstarHeader(input)) {
    if (header.type() == 'x' || header.type() == 'g') {
      pass_pax_header(input, header.size());
      continue;
    }
    const std::string_view name = header.name().substr(header.name().starts_with("./") ? 2 : 0);
    if (!is_ordinary(header) || name.find('/') != std::string_view::npos || !names.emplace(name).second ||
        (name == "control" && header.type() != '0')) {
      throw not_a_package(concat("its control archive has a stray or repeated entry \"", name, '"'));
    }
    if (name == "control") {
      control = keep_entry(input, header.size(), control_limit, "a control file");
    } else {
      take_entry(input, header.size(), 0);
    }
  }
  drain(input); // The compressor's checksum comes last.
  return control;
}

/// parse_stanza in dpkg's lib/dpkg/parse.c ends a line at Ctrl-Z too, continues one after any white space,
/// and knows no comments.
void require_plain_lines(std::string_view control) {
  bool plain = control.find_first_of(std::string_view("\0\x1a", 2)) == std::string_view::npos;
  while (plain && !control.empty()) {
    const std::string_view line = take_until(control, '\n');
    plain = line.substr(0, 1).find_first_of("#\r\v\f") == std::string_view::npos;
  }
  if (!plain) {
    throw not_a_package("its control file has a comment, or a control character that dpkg would act on");
  }
}

PackageIdentity identity_in(const Stanza& stanza) {
  for (const std::string_view obsolete : {"Revision", "Package-Revision", "Package_Revision"}) {
    if (stanza.find(obsolete)) {
      throw not_a_package(concat("its control file has the field ", obsolete, ", which changes its version"));
    }
  }
  const auto word = [&](std::string_view field) {
    const std::string_view value = stanza.find(field).value_or("");
    if (value.empty() || value.size() > kib ||
        !std::ranges::all_of(value, [](char c) { return c > ' ' && c <= '~' && c != '/'; })) {
      throw not_a_package(concat("its control file has no usable ", field, " field"));
    }
    return std::string(value);
  };
  // dpkg folds the case of a package's name.
  return {lower_case(word("Package")), word("Version"), word("Architecture")};
}

PackageIdentity parse_control(ByteView control) {
  require_plain_lines(as_text(control));
  std::optional<PackageIdentity> identity;
  StanzaSplitter splitter([&](const Stanza& stanza) {
    if (identity) {
      throw not_a_package("its control file describes more than one package");
    }
    identity = identity_in(stanza);
  });
  splitter.feed(control);
  splitter.finish();
  return identity ? *identity : throw not_a_package("it has no control file");
}

} // namespace

Error not_a_package(std::string_view why) {
  return damaged_archive(concat("is not a whole Debian package: ", why));
}

PackageIdentity read_control_archive(const Source& input) {
  std::size_t total = 0;
  const Buffer control = extract_control([&](MutableBytes out) {
    const std::size_t count = input(out);
    total += count;
    return total <= control_archive_limit ? count
                                          : throw over_limit("a control archive", control_archive_limit);
  });
  try {
    return parse_control(control);
  } catch (const Error& error) {
    throw error.reason() == Reason::malformed ? not_a_package("its control file " + error.cause()) : error;
  }
}

} // namespace spxsign
