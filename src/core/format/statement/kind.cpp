#include "core/format/statement/kind.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr std::array<std::string_view, 8> kind_names{"deb",     "tar",        "file",       "release",
                                                     "keyring", "revocation", "transcript", "batch"};

/// dpkg still installs its format 0.93, which is a version, a line end, and a length.
bool is_old_deb(std::string_view start) {
  const std::size_t version_end = start.find_first_not_of("0123456789", 4);
  return start.starts_with("0.93") && version_end < start.size() - 1 && start[version_end] == '\n';
}

} // namespace

std::string_view kind_name(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

std::optional<Kind> parse_kind(std::string_view name) {
  const auto* const found = std::ranges::find(kind_names, name);
  return found == kind_names.end() ? std::nullopt
                                   : std::optional(static_cast<Kind>(found - kind_names.begin()));
}

void require_no_later_kind(std::string_view name) {
  constexpr std::size_t longest = 32;
  if (!parse_kind(name) && !name.empty() && name.size() <= longest &&
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos) {
    throw Error(Reason::unsupported, concat("names the kind ", name, ", which is newer than this program"),
                "upgrade spxsign");
  }
}

Kind kind_by_name(std::string_view file_name) {
  const auto ends_in = [name = lower_case(file_name)](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
  };
  if (ends_in({".deb", ".udeb", ".ddeb"})) {
    return Kind::deb;
  }
  return ends_in(
             {".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz", ".tbz2", ".tar.xz", ".txz", ".tar.zst", ".tzst"})
             ? Kind::tar
             : Kind::file;
}

Kind kind_by_magic(ByteView start) {
  using namespace std::string_view_literals;
  constexpr std::size_t ustar_offset = 257;
  const std::string_view text = as_text(start);
  // dpkg insists on this first member, so a static library, which is an ar archive too, stays a plain file.
  // `dpkg -i` also takes the parts that dpkg-split makes, and joins them.
  if (text.starts_with("!<arch>\ndebian-binary") || text.starts_with("!<arch>\ndebian-split") ||
      is_old_deb(text)) {
    return Kind::deb;
  }
  const std::string_view magic = text.substr(std::min(ustar_offset, text.size()), 8);
  return magic == "ustar\00000"sv || magic == "ustar  \0"sv ? Kind::tar : Kind::file;
}

} // namespace spxsign
