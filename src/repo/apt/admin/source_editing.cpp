#include "repo/apt/admin/source_editing.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "repo/os/compression/compress.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <set>

namespace spxsign::apt {
namespace {

/// A tool that escapes URIs writes the prefix as spx%2b, which apt takes in a one-line source.
std::size_t written_prefix_size(std::string_view uri) {
  for (std::size_t size = transport_prefix.size(); size <= 3 * transport_prefix.size(); ++size) {
    if (unquote(uri.substr(0, size)) == transport_prefix) {
      return size;
    }
  }
  throw Error(Reason::malformed, "a source has a quote inside its spx+", "take the prefix off by hand");
}

std::string_view line_around(std::string_view text, std::size_t offset) {
  text.remove_prefix(text.rfind('\n', offset) + 1);
  return text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
}

/// Configuration management puts a plain line back after each enrolment. If the file has that very line with
/// the prefix already, the plain one goes, and does not become one more copy.
std::string with_prefix_once(std::string text, std::vector<SourceEntry> entries) {
  std::set<std::string, std::less<>> prefixed_lines;
  for (const SourceEntry& entry : entries) {
    if (entry.uri.prefixed) {
      prefixed_lines.emplace(trim(line_around(text, entry.offset)));
    }
  }
  std::ranges::sort(entries, std::greater{}, &SourceEntry::offset);
  for (const SourceEntry& entry : entries) {
    text = with_prefix(std::move(text), {entry}, true);
    if (const std::string_view line = line_around(text, entry.offset);
        !entry.uri.prefixed && prefixed_lines.contains(trim(line))) {
      text.erase(static_cast<std::size_t>(line.data() - text.data()), line.size());
    }
  }
  return text;
}

} // namespace

std::string with_prefix(std::string text, std::vector<SourceEntry> entries, bool wanted) {
  // From the end, so that no edit moves a later one.
  std::ranges::sort(entries, std::greater{}, &SourceEntry::offset);
  for (const SourceEntry& entry : entries) {
    if (entry.uri.prefixed != wanted) {
      const std::size_t old_size =
          wanted ? 0 : written_prefix_size(std::string_view(text).substr(entry.offset));
      text.replace(entry.offset, old_size, wanted ? transport_prefix : "");
    }
  }
  return text;
}

std::string with_signed_by(std::string text, std::vector<SourceEntry> entries, const std::string& path) {
  std::ranges::sort(entries, std::greater{}, &SourceEntry::offset);
  for (const SourceEntry& entry : entries) {
    const SignedBy& option = entry.signed_by;
    const std::string old = text.substr(option.offset, option.size);
    const std::string comment =
        old.find('\n') == std::string::npos ? "" : "\n# Before:" + substituted(old, "\n", "\n#");
    text.replace(option.offset, option.size, concat(option.before, path, option.after, comment));
  }
  return text;
}

bool rewrite_source_file(const SourceFile& file, const std::vector<SourceEntry>& chosen, bool prefixed) {
  const std::string edited = prefixed && !file.path.ends_with(".sources")
                                 ? with_prefix_once(file.text, chosen)
                                 : with_prefix(file.text, chosen, prefixed);
  if (edited != file.text) {
    const ByteView plain = as_bytes(edited);
    write_file(real_path(file.path), file.compression.empty() ? plain : compressed(plain, file.compression));
  }
  return edited != file.text;
}

} // namespace spxsign::apt
