#include "repo/debian/checksum_list.hpp"

#include "core/base/encoding.hpp"
#include "core/base/file_name.hpp"
#include "core/base/text.hpp"
#include "core/format/deb822/stanza.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/document/plain_text.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <map>

namespace spxsign {
namespace {

Error bad_list(std::string cause) {
  return {Reason::malformed, std::move(cause), "make the list with sha256sum, from the folder that it is in"};
}

/// Gathers what the lines say about each file, in the order of first mention.
class ListBuilder {
public:
  /// `algorithm` is empty if only the digest's length tells.
  void add(std::string path, std::string_view algorithm, std::string_view digest,
           std::optional<std::uint64_t> size) {
    if (!is_path_below(path)) {
      throw bad_list(concat("lists \"", path, "\", which is not a path below its own folder"));
    }
    const auto is = [&](std::string_view name) {
      return algorithm.empty() || equal_ignoring_case(algorithm, name);
    };
    const Listing file{path, size,
                       is("SHA256") || is("SHA2-256") ? parse_hex<Sha256Digest>(digest) : std::nullopt,
                       is("SHA512") || is("SHA2-512") ? parse_hex<Sha512Digest>(digest) : std::nullopt};
    const auto [position, is_new] = positions_.try_emplace(std::move(path), files_.size());
    if (is_new) {
      files_.push_back({file});
    } else if (!files_[position->second].merge(file)) {
      throw bad_list(concat("lists \"", file.path, "\" twice, with different contents"));
    }
  }

  std::vector<ChecksumEntry> finish() {
    for (const Listing& file : files_) {
      if (!file.has_digest()) {
        throw bad_list(concat("has no SHA-256 or SHA-512 for \"", file.path, '"'));
      }
    }
    return files_.empty() ? throw bad_list("lists no files") : std::move(files_);
  }

private:
  std::vector<ChecksumEntry> files_;
  std::map<std::string, std::size_t> positions_;
};

/// The text inside an OpenPGP clear signature, which is not checked: ours covers the whole file.
std::string without_clear_signature(std::string_view text) {
  if (!trim(text).starts_with("-----BEGIN PGP SIGNED MESSAGE-----")) {
    return std::string(text);
  }
  text = trim(text);
  while (!trim(take_until(text, '\n')).empty()) {
  }
  std::string body;
  for (std::string_view line;
       !text.empty() && !(line = take_until(text, '\n')).starts_with("-----BEGIN PGP SIGNATURE");) {
    body += concat(line.substr(line.starts_with("- ") ? 2 : 0), '\n');
  }
  return body;
}

/// coreutils marks a line with a backslash when its name has one, or a line end.
std::string unescape_listed_name(std::string_view spelled) {
  std::string name;
  for (std::size_t i = 0; i < spelled.size(); ++i) {
    const bool escape = spelled[i] == '\\' && i + 1 < spelled.size();
    const char c = spelled[escape ? ++i : i];
    name += escape && c == 'n' ? '\n' : escape && c == 'r' ? '\r' : c;
  }
  return name;
}

bool is_hex_digest(std::string_view word) {
  constexpr std::size_t md5_digits = 32;
  return word.size() >= md5_digits &&
         word.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

/// "DIGEST  NAME", "DIGEST *NAME", or "SHA256 (NAME) = DIGEST".
bool add_sum_line(ListBuilder& list, std::string_view line) {
  const bool escaped = line.starts_with('\\');
  line.remove_prefix(escaped ? 1 : 0);
  const auto name_of = [&](std::string_view name) {
    return escaped ? unescape_listed_name(name) : std::string(name);
  };
  if (const std::size_t gap = line.find_first_of(" \t");
      gap < line.size() - 1 && is_hex_digest(line.substr(0, gap))) {
    const bool has_mode = line[gap + 1] == ' ' || line[gap + 1] == '*';
    list.add(name_of(line.substr(gap + (has_mode ? 2 : 1))), "", line.substr(0, gap), {});
    return true;
  }
  const std::size_t open = line.find('(');
  const std::size_t close = line.rfind(')');
  if (close == std::string_view::npos || open == 0 || open > close ||
      !trim(line.substr(close + 1)).starts_with('=')) {
    return false;
  }
  list.add(name_of(line.substr(open + 1, close - open - 1)), trim(line.substr(0, open)),
           trim(line.substr(close + 1), " \t="), {});
  return true;
}

void add_sum_lines(ListBuilder& list, std::string_view text, char line_end) {
  const std::string_view whole = text;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_until(text, line_end);
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.empty() && !line.starts_with('#') && !add_sum_line(list, line)) {
      throw number == 1 ? wrong_file(as_bytes(whole), "a checksum list")
                        : bad_list(concat("line ", number, " is not a digest and a name"));
    }
  }
}

/// Files and Checksums-Sha1 only make sure that what they name has a stronger digest too.
void add_debian_fields(ListBuilder& list, std::string_view text) {
  const std::vector<Stanza> stanzas = parse_stanzas(text, Comments::skipped);
  const Stanza& stanza = stanzas.front();
  stanza.require_plain_lines();
  if (stanzas.size() > 1 || stanza.repeated_name()) {
    throw bad_list("has a second paragraph, or a field twice");
  }
  for (const auto& [field, algorithm] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{{"Checksums-Sha256", "SHA256"},
                                                                            {"Checksums-Sha512", "SHA512"},
                                                                            {"Checksums-Sha1", "SHA1"},
                                                                            {"Files", "MD5"}}) {
    for (const std::string_view line : split(stanza.get(field), "\n")) {
      const std::vector<std::string_view> words = split(line);
      if (words.size() < 3 || !parse_number(words[1])) {
        throw bad_list(concat("has a line in ", field, " that is not a digest, a size and a name"));
      }
      list.add(std::string(words.back()), algorithm, words[0], parse_number(words[1]));
    }
  }
}

} // namespace

void ChecksumEntry::require_match(const Digests& found) const {
  if (!fits(found)) {
    throw Error(Reason::altered, "contents do not match the signed list",
                "download it again; if it stays so, do not use it");
  }
}

std::vector<ChecksumEntry> parse_checksum_list(ByteView bytes) {
  ListBuilder list;
  // `sha256sum --zero` escapes nothing, so a line end there is part of a name.
  if (as_text(bytes).ends_with('\0') && !is_utf16(bytes)) {
    add_sum_lines(list, as_text(bytes), '\0');
    return list.finish();
  }
  const std::string text = without_clear_signature(PlainText(bytes).view());
  std::string_view start = trim(text);
  const std::string_view first_word = take_until(start, ':');
  const bool is_stanza = !start.empty() && first_word.find_first_of(" \t\n(#<") == std::string_view::npos;
  is_stanza ? add_debian_fields(list, text) : add_sum_lines(list, text, '\n');
  return list.finish();
}

InputFile open_listed(const std::string& directory, const Listing& entry) {
  InputFile file = InputFile::regular(join_path(directory, entry.path));
  if (!real_path(file.path()).starts_with(join_path(real_path(directory), ""))) {
    throw Error(Reason::unreadable, "is a link that leads out of the list's folder",
                "put the real file in its place")
        .about(file.path());
  }
  return file;
}

} // namespace spxsign
