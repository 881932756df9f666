#include "repo/debian/deb.hpp"

#include "core/base/text.hpp"
#include "core/format/release/listing.hpp"
#include "repo/debian/control.hpp"
#include "repo/os/compression/formats.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// The ar container. libarchive's reader passes packages that dpkg refuses, such as one cut inside a header.
class Members {
public:
  explicit Members(const Source& input) : input_(input) {
    std::array<std::uint8_t, 8> magic{};
    read_fully(input_, magic);
    if (as_text(magic).starts_with("0.93")) {
      throw Error(Reason::unsupported, "is in the package format from before 1995",
                  "rebuild it with dpkg-deb");
    }
    if (as_text(magic) != "!<arch>\n") {
      throw not_a_package("it does not start as an ar archive");
    }
  }

  /// The next member's name. Nothing at the end, or where what follows is no member.
  std::optional<std::string> next() {
    drain(contents());
    std::array<std::uint8_t, 60> header{};
    read_fully(input_, std::span(header).first(padding_));
    read_fully(input_, header);
    const std::string_view text = as_text(header);
    std::string_view size = trim(text.substr(48, 10), " ");
    size = take_until(size, ' ');
    if (!text.ends_with("`\n") || !trim(size, "0123456789").empty()) {
      return std::nullopt;
    }
    left_ = parse_listed_size(size).value_or(0);
    padding_ = left_ % 2 == 0 ? 0 : 1;
    std::string_view name = text.substr(0, text.find_last_not_of(' ', 15) + 1);
    name.remove_suffix(name.ends_with('/') ? 1 : 0);
    return std::string(take_until(name, '\0'));
  }

  /// Moves to the next member that dpkg heeds, which must be `stem` with one of `endings`. Returns that.
  std::string expect(std::string_view stem, std::initializer_list<std::string_view> endings) {
    std::optional<std::string> name = next();
    while (name && name->starts_with('_')) {
      name = next();
    }
    if (std::ranges::none_of(endings,
                             [&](std::string_view ending) { return name == concat(stem, ending); })) {
      throw not_a_package(name ? concat("it has \"", *name, "\" where ", stem, " belongs")
                               : concat("it is cut short or garbled where ", stem, " belongs"));
    }
    return name->substr(stem.size());
  }

  Source contents() {
    return [this](MutableBytes out) -> std::size_t {
      const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(out.size(), left_));
      const std::size_t count = wanted > 0 ? input_(out.first(wanted)) : 0;
      if (wanted > 0 && count == 0) {
        throw not_a_package("it ends too soon");
      }
      left_ -= count;
      return count;
    };
  }

private:
  const Source& input_;
  std::uint64_t left_ = 0;
  std::size_t padding_ = 0;
};

/// "2.", a minor version and a line end. Later versions may add lines.
bool is_format_2(const Source& member) {
  std::array<std::uint8_t, 16> start{};
  const std::string_view text = as_text(start).substr(0, read_fully(member, start));
  const std::size_t end = text.find_first_not_of("0123456789", 2);
  return text.starts_with("2.") && end > 2 && end == text.find('\n') && end != std::string_view::npos;
}

PackageIdentity read_through_control(Members& members) {
  if (members.next() != "debian-binary" || !is_format_2(members.contents())) {
    throw not_a_package("it does not start with debian-binary in format 2");
  }
  // dpkg goes by the name, and one string of bytes can be both a tar archive and a compressed one.
  const std::string suffix = members.expect("control.tar", {"", ".gz", ".xz", ".zst"});
  const auto unpack = suffix == ".gz" ? gunzip_as_zlib : suffix == ".xz" ? unxz : unzstd;
  return parse_control(extract_control(suffix.empty() ? members.contents() : unpack(members.contents())));
}

} // namespace

PackageIdentity read_deb_identity(const Source& input) {
  Members members(input);
  return read_through_control(members);
}

PackageIdentity check_deb(const Source& input) {
  Members members(input);
  PackageIdentity identity = read_through_control(members);
  members.expect("data.tar", {"", ".gz", ".xz", ".zst", ".bz2", ".lzma"});
  // dpkg reads no further, and debsigs appends members here. One that another reader could take for the real
  // thing is refused.
  while (const std::optional<std::string> name = members.next()) {
    if (name->starts_with("control.tar") || name->starts_with("data.tar") || name == "debian-binary") {
      throw ambiguous_package(concat("it has a second \"", *name, '"'));
    }
  }
  drain(input);
  return identity;
}

} // namespace spxsign
