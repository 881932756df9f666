#include "repo/debian/checksum_list.hpp"

#include "core/base/encoding.hpp"
#include "core/base/file_name.hpp"
#include "core/base/text.hpp"
#include "core/format/deb822/clearsign.hpp"
#include "core/format/deb822/stanza.hpp"
#include "core/format/document/identify.hpp"
#include "repo/os/file/path.hpp"
#include "repo/text/plain_text.hpp"

#include <algorithm>
#include <map>

namespace spxsign {
namespace {

Error bad_list(std::string cause) {
  return {Reason::malformed, std::move(cause), "make the list with sha256sum, from the folder that it is in"};
}

Error no_strong_digest(std::string_view path) {
  return bad_list(concat("has no SHA-256 or SHA-512 for \"", path, '"'));
}

/// `algorithm` is empty if only the digest's length tells. A weak digest is left out.
Listing listing_of(std::string path, std::string_view algorithm, std::string_view digest) {
  const auto is = [&](std::string_view name) {
    return algorithm.empty() || equal_ignoring_case(algorithm, name);
  };
  return {std::move(path), std::nullopt,
          is("SHA256") || is("SHA2-256") ? parse_hex<Sha256Digest>(digest) : std::nullopt,
          is("SHA512") || is("SHA2-512") ? parse_hex<Sha512Digest>(digest) : std::nullopt};
}

/// Gathers what the lines say about each file, in the order of first mention.
class ListBuilder {
public:
  void add(const Listing& file) {
    if (!is_path_below(file.path)) {
      throw bad_list(concat("lists \"", file.path, "\", which is not a path below its own folder"));
    }
    const auto [position, is_new] = positions_.try_emplace(file.path, files_.size());
    if (is_new) {
      files_.push_back(file);
    } else if (!files_[position->second].merge(file)) {
      throw bad_list(concat("lists \"", file.path, "\" twice, with different contents"));
    }
  }

  [[nodiscard]] bool has(const std::string& path) const { return positions_.contains(path); }

  std::vector<Listing> finish() {
    for (const Listing& file : files_) {
      if (!file.has_digest()) {
        throw no_strong_digest(file.path);
      }
    }
    return files_.empty() ? throw bad_list("lists no files") : std::move(files_);
  }

private:
  std::vector<Listing> files_;
  std::map<std::string, std::size_t> positions_;
};

/// An OpenPGP clear signature is not checked: ours covers the whole file.
Cleartext without_clear_signature(std::string_view text) {
  return is_clearsigned(trim(text)) ? Cleartext::of(trim(text)) : Cleartext{.text = std::string(text)};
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
std::optional<Listing> parse_sum_line(std::string_view line) {
  const bool escaped = line.starts_with('\\');
  line.remove_prefix(escaped ? 1 : 0);
  const auto name_of = [&](std::string_view name) {
    return escaped ? unescape_listed_name(name) : std::string(name);
  };
  if (const std::size_t gap = line.find_first_of(" \t");
      gap < line.size() - 1 && is_hex_digest(line.substr(0, gap))) {
    const bool has_mode = line[gap + 1] == ' ' || line[gap + 1] == '*';
    return listing_of(name_of(line.substr(gap + (has_mode ? 2 : 1))), "", line.substr(0, gap));
  }
  const std::size_t open = line.find('(');
  const std::size_t close = line.rfind(')');
  if (close == std::string_view::npos || open == 0 || open > close ||
      !trim(line.substr(close + 1)).starts_with('=')) {
    return std::nullopt;
  }
  const std::string_view digest = trim(line.substr(close + 1), " \t=");
  return is_hex_digest(digest) ? std::optional(listing_of(name_of(line.substr(open + 1, close - open - 1)),
                                                          trim(line.substr(0, open)), digest))
                               : std::nullopt;
}

/// Shows each line that is neither empty nor a comment, with its number, as a listing if it is one.
void for_each_sum_line(std::string_view text, char line_end,
                       const std::function<void(std::size_t, const std::optional<Listing>&)>& visit) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_until(text, line_end);
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.empty() && !line.starts_with('#')) {
      visit(number, parse_sum_line(line));
    }
  }
}

ChecksumList parse_sum_lines(std::string_view text, char line_end) {
  ListBuilder strong;
  bool all_strong = true;
  bool any_strong = false;
  for_each_sum_line(text, line_end, [&](std::size_t, const std::optional<Listing>& file) {
    const bool is_strong = file && file->has_digest();
    all_strong = all_strong && is_strong;
    any_strong = any_strong || is_strong;
    if (is_strong) {
      strong.add(*file);
    }
  });
  ChecksumList list;
  // A weak digest is worth no warning if its file has a strong one too, which may stand further down.
  for_each_sum_line(
      all_strong ? "" : text, line_end, [&](std::size_t number, const std::optional<Listing>& file) {
        if (!any_strong) {
          throw file ? no_strong_digest(file->path) : wrong_file(as_bytes(text), "a checksum list");
        }
        if (!file || !strong.has(file->path)) {
          list.first_other_line = list.other_lines++ == 0 ? number : list.first_other_line;
        }
      });
  list.files = strong.finish();
  return list;
}

/// Files and Checksums-Sha1 only make sure that what they name has a stronger digest too.
ChecksumList parse_debian_fields(std::string_view text) {
  const std::vector<Stanza> stanzas = parse_stanzas(text, Comments::skipped);
  const Stanza& stanza = stanzas.front();
  stanza.require_plain_lines();
  if (stanzas.size() > 1 || stanza.repeated_name()) {
    throw bad_list("has a second paragraph, or a field twice");
  }
  ListBuilder list;
  for (const auto& [field, algorithm] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{{"Checksums-Sha256", "SHA256"},
                                                                            {"Checksums-Sha512", "SHA512"},
                                                                            {"Checksums-Sha1", "SHA1"},
                                                                            {"Files", "MD5"}}) {
    for (const std::string_view line : split(stanza.get(field), "\n")) {
      const std::vector<std::string_view> words = split(line);
      if (words.size() < 3 || !parse_listed_size(words[1])) {
        throw bad_list(concat("has a line in ", field, " that is not a digest, a size and a name"));
      }
      Listing file = listing_of(std::string(words.back()), algorithm, words[0]);
      file.size = parse_listed_size(words[1]);
      list.add(file);
    }
  }
  return {list.finish()};
}

/// Other lists may start with lines such as "Version: 1.0" too.
bool has_debian_checksums(std::string_view text) {
  while (!text.empty()) {
    if (equal_ignoring_case(take_until(text, '\n').substr(0, 13), "Checksums-Sha")) {
      return true;
    }
  }
  return false;
}

} // namespace

ChecksumList parse_checksum_list(ByteView bytes) {
  // `sha256sum --zero` escapes nothing, so a line end there is part of a name.
  if (as_text(bytes).ends_with('\0') && !is_utf16(bytes)) {
    return parse_sum_lines(as_text(bytes), '\0');
  }
  const PlainText plain(bytes);
  const Cleartext list = without_clear_signature(plain.view());
  // sha256sum knows nothing of OpenPGP, and reads on after the signature.
  return has_debian_checksums(list.text) ? parse_debian_fields(list.text)
                                         : parse_sum_lines(concat(list.text, list.rest), '\n');
}

void require_as_listed(const Listing& entry, const Digests& found) {
  if (!entry.fits(found)) {
    throw Error(Reason::altered, "contents do not match the signed list",
                "download it again; if it stays so, do not use it");
  }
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
