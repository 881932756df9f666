#include "repo/apt/admin/source_editing.hpp"

#include "repo/os/file/output.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>

namespace spxsign::apt {

std::string with_prefix(std::string text, std::vector<SourceEntry> entries, bool wanted) {
  // From the end, so that no edit moves a later one.
  std::ranges::sort(entries, std::greater{}, &SourceEntry::offset);
  for (const SourceEntry& entry : entries) {
    const bool present = text.compare(entry.offset, transport_prefix.size(), transport_prefix) == 0;
    text.replace(entry.offset, present ? transport_prefix.size() : 0, wanted ? transport_prefix : "");
  }
  return text;
}

bool rewrite_source_file(const SourceFile& file, const std::vector<SourceEntry>& chosen, bool prefixed) {
  const std::string edited = with_prefix(file.text, chosen, prefixed);
  if (edited != file.text) {
    write_file(real_path(file.path), as_bytes(edited));
  }
  return edited != file.text;
}

} // namespace spxsign::apt
