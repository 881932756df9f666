// dpkg has GNU tar unpack the archive, and then opens `control`. apt and other readers heed fewer of tar's
// extensions. So an entry may have several names, and passes if it is the control file under all or none.
#include "repo/debian/control_archive.hpp"

#include "core/base/text.hpp"
#include "core/format/release/listing.hpp"
#include "repo/debian/control.hpp"
#include "repo/debian/tar_header.hpp"

#include <algorithm>
#include <utility>

namespace spxsign {
namespace {

/// Room for times, owners and extended attributes.
constexpr std::size_t tar_extension_limit = 64 * kib;

Error garbled_control_archive() { return not_a_package("its control archive has a garbled header"); }

/// The steps of the path that tar unpacks an entry to.
std::vector<std::string_view> unpacked_steps(std::string_view name) {
  std::vector<std::string_view> steps = split(name, "/");
  std::erase(steps, ".");
  return steps;
}

bool names_control(std::string_view name) {
  return unpacked_steps(name) == std::vector<std::string_view>{"control"};
}

class ControlArchive {
public:
  explicit ControlArchive(const Source& input) : input_(input) {}

  std::string read() {
    // tar needs no end marker, nor all of one.
    for (TarHeader header; read_block(header.block), !header.ends_archive(); header = {}) {
      const std::optional<std::uint64_t> size = header.size();
      if (!size) {
        throw garbled_control_archive();
      }
      if (std::string_view("xXgLK").find(header.type()) != std::string_view::npos) {
        read_extension(header.type(), keep(*size, tar_extension_limit, "an extended header"));
      } else {
        read_entry(header, *size);
      }
    }
    for (TarHeader rest; read_block(rest.block) > 0;) { // The compressor's checksum comes last.
    }
    return control_.value_or("");
  }

private:
  std::size_t read_block(MutableBytes block) {
    const std::size_t count = read_fully(input_, block);
    total_ += count;
    return total_ <= control_archive_limit ? count
                                           : throw over_limit("a control archive", control_archive_limit);
  }

  /// Passes over an entry's data and padding, and returns the first `kept` bytes.
  std::string take(std::uint64_t size, std::size_t kept) {
    std::string start;
    std::array<std::uint8_t, tar_block_size> block{};
    for (std::uint64_t done = 0; done < size; done += block.size()) {
      if (read_block(block) < block.size()) {
        throw not_a_package("its control archive ends too soon");
      }
      start += as_text(block).substr(0, kept - start.size());
    }
    return start;
  }

  std::string keep(std::uint64_t size, std::size_t limit, std::string_view what) {
    return size <= limit ? take(size, static_cast<std::size_t>(size)) : throw over_limit(what, limit);
  }

  /// 'L' is a long name, 'K' a long link target, 'g' a pax header for all later entries, and the others pax
  /// headers for the next entry.
  void read_extension(char type, std::string_view text) {
    extension_size_ += tar_block_size + text.size();
    if (extension_size_ > 4 * tar_extension_limit) {
      throw over_limit("the extended headers of one entry", 4 * tar_extension_limit);
    }
    if (type == 'L' || type == 'K') {
      (type == 'L' ? other_names_ : other_targets_).emplace_back(take_until(text, '\0'));
      return;
    }
    const std::optional<std::vector<PaxRecord>> records = parse_pax_records(text);
    if (!records) {
      throw garbled_control_archive();
    }
    for (const auto& [keyword, value] : *records) {
      std::vector<std::string>* const claims = keyword == "path"       ? &other_names_
                                               : keyword == "linkpath" ? &other_targets_
                                               : keyword == "size"     ? &other_sizes_
                                                                       : nullptr;
      if (keyword.starts_with("GNU.sparse.") || (claims != nullptr && type == 'g')) {
        throw ambiguous_package(concat("its control archive uses ", keyword, ", which apt does not heed"));
      }
      if (claims != nullptr) {
        claims->emplace_back(value);
      }
    }
  }

  void read_entry(const TarHeader& header, std::uint64_t size) {
    const auto require = [&](bool holds, std::string_view otherwise) {
      if (!holds) {
        throw ambiguous_package(concat('"', header.name(), "\" in its control archive ", otherwise));
      }
    };
    extension_size_ = 0;
    const bool is_control = names_control(header.name());
    bool is_file = header.type() == '0';
    other_names_.push_back(concat(header.folder(), '/', header.name()));
    for (const std::string& name : std::exchange(other_names_, {})) {
      const std::vector<std::string_view> steps = unpacked_steps(name);
      require(names_control(name) == is_control, "has a second name, and one of the two is control");
      // With no subfolders, no entry can reach the control file by way of a link or "..".
      if (steps.size() > (header.type() == '5' || name.ends_with('/') ? 0U : 1U)) {
        throw Error(Reason::damaged,
                    concat("its control archive has a subfolder, which dpkg refuses: ", steps.front()),
                    "build the package again without it");
      }
      is_file = is_file && !name.ends_with('/');
    }
    for (const std::string& other : std::exchange(other_sizes_, {})) {
      require(parse_listed_size(other) == size, "has two sizes");
    }
    // Readers differ on whether the data of a link or a folder is there, or is further entries.
    require(is_file || (size == 0 && std::string_view("0125V").find(header.type()) != std::string_view::npos),
            "is neither a file nor a link or folder without data");

    // tar stores a file that it is given twice as a hard link to itself.
    other_targets_.emplace_back(header.link_target());
    const bool to_control = std::ranges::all_of(std::exchange(other_targets_, {}), names_control);
    if (!is_control || (control_ && header.type() == '1' && to_control)) {
      take(size, 0);
      return;
    }
    require(is_file, "is not a regular file");
    std::string text = keep(size, control_limit, "a control file");
    require(!control_ || control_ == text, "stands twice, with different contents");
    control_ = std::move(text);
  }

  const Source& input_;
  std::uint64_t total_ = 0;
  /// What extended headers say of the next entry.
  std::vector<std::string> other_names_;
  std::vector<std::string> other_targets_;
  std::vector<std::string> other_sizes_;
  std::size_t extension_size_ = 0;
  std::optional<std::string> control_;
};

} // namespace

std::string extract_control(const Source& input) { return ControlArchive(input).read(); }

} // namespace spxsign
