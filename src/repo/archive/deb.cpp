#include "repo/archive/deb.hpp"

#include "core/base/text.hpp"
#include "repo/archive/decompress.hpp"
#include "repo/archive/reader.hpp"
#include "repo/archive/tar.hpp"
#include "repo/debian/deb822.hpp"

#include <algorithm>
#include <set>

namespace spxsign {
namespace {

/// The control archive also holds scripts and a checksum for every file of the package.
constexpr std::size_t control_archive_limit = 128 * mib;

Error not_a_package(std::string_view why) {
  return damaged_archive(concat("is not a whole Debian package: ", why));
}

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

  /// The next member's name, or nothing at a clean end.
  std::optional<std::string> next() {
    drain(contents());
    std::array<std::uint8_t, 60> header{};
    if (padded_ && read_fully(input_, std::span(header).first(1)) == 0) {
      throw not_a_package("it ends too soon");
    }
    const std::size_t count = read_fully(input_, header);
    if (count == 0) {
      return std::nullopt;
    }
    const std::string_view text = as_text(header);
    const std::string_view digits = trim(text.substr(48, 10), " ");
    const std::optional<std::uint64_t> size = parse_number(
        digits.substr(std::min(digits.find_first_not_of('0'), digits.empty() ? 0 : digits.size() - 1)));
    if (count < header.size() || !text.ends_with("`\n") || !size) {
      throw not_a_package("a member's header is cut short or garbled");
    }
    left_ = *size;
    padded_ = *size % 2 != 0;
    std::string_view name = text.substr(0, text.find_last_not_of(' ', 15) + 1);
    name.remove_suffix(name.ends_with('/') ? 1 : 0);
    return std::string(name);
  }

  /// Moves to the next member that dpkg heeds, which must be `stem` with one of `endings`.
  void expect(std::string_view stem, std::initializer_list<std::string_view> endings) {
    std::optional<std::string> name = next();
    while (name && name->starts_with('_')) {
      name = next();
    }
    if (std::ranges::none_of(endings,
                             [&](std::string_view ending) { return name == concat(stem, ending); })) {
      throw not_a_package(name ? concat("it has \"", *name, "\" where ", stem, " belongs")
                               : concat("it has no ", stem));
    }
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
  bool padded_ = false;
};

Source bounded(Source input, std::size_t limit, std::string_view what) {
  return [input = std::move(input), limit, what, total = std::make_shared<std::size_t>()](MutableBytes out) {
    const std::size_t count = input(out);
    if ((*total += count) > limit) {
      throw over_limit(what, limit);
    }
    return count;
  };
}

/// dpkg unpacks the control archive and then opens `control`, so no later entry may be able to land on it.
Buffer extract_control(const Source& member) {
  std::set<std::string, std::less<>> names;
  Buffer control;
  read_tar(bounded(decompressed(member), control_archive_limit, "a control archive"),
           [&](const TarEntry& entry) {
             const std::string_view name = entry.name.substr(entry.name.starts_with("./") ? 2 : 0);
             if (name.find('/') != std::string_view::npos || name.size() > 255 ||
                 !names.emplace(name).second || (name == "control" && !entry.is_plain_file)) {
               throw not_a_package(
                   concat("its control archive has a stray or repeated entry \"", name.substr(0, 60), '"'));
             }
             if (name == "control") {
               drain(bounded(entry.contents, control_limit, "a control file"),
                     [&](ByteView part) { append(control, part); });
             }
           });
  return control;
}

PackageIdentity parse_control(ByteView control) {
  std::optional<PackageIdentity> identity;
  StanzaSplitter splitter([&](const Stanza& stanza) {
    const auto word = [&](std::string_view field) {
      const std::string_view value = stanza.find(field).value_or("");
      if (value.empty() || value.size() > kib ||
          !std::ranges::all_of(value, [](char c) { return c > ' ' && c <= '~' && c != '/'; })) {
        throw not_a_package(concat("its control file has no usable ", field, " field"));
      }
      return std::string(value);
    };
    if (identity) {
      throw not_a_package("its control file describes more than one package");
    }
    // dpkg folds the case of a package's name.
    identity = {lower_case(word("Package")), word("Version"), word("Architecture")};
  });
  splitter.feed(control);
  splitter.finish();
  if (!identity) {
    throw not_a_package("it has no control file");
  }
  return *identity;
}

PackageIdentity read_through_control(Members& members) {
  std::array<std::uint8_t, 2> version{};
  if (members.next() != "debian-binary" || read_fully(members.contents(), version) != version.size() ||
      as_text(version) != "2.") {
    throw not_a_package("it does not start with debian-binary in format 2");
  }
  members.expect("control.tar", {"", ".gz", ".xz", ".zst"});
  try {
    return parse_control(extract_control(members.contents()));
  } catch (const Error& error) {
    throw error.reason() == Reason::malformed ? not_a_package("its control file " + error.cause()) : error;
  }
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
  // debsigs appends members here. One that another reader could take for the real thing is refused.
  while (const std::optional<std::string> name = members.next()) {
    if (name->starts_with("control.tar") || name->starts_with("data.tar") || name == "debian-binary") {
      throw not_a_package(concat("it has a second \"", *name, '"'));
    }
  }
  return identity;
}

} // namespace spxsign
