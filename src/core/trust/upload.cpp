#include "core/trust/upload.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {
namespace {

bool is_upload_name(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower.ends_with(".changes") || lower.ends_with(".dsc") || lower.ends_with(".buildinfo");
}

/// "hello" or "hello (2.10-3)".
std::string source_in_field(std::string_view value) {
  const std::string_view name = trim(take_until(value, '('));
  return trim(name, "abcdefghijklmnopqrstuvwxyz0123456789+-.").empty() ? std::string(name) : "";
}

/// Every file of an upload is called SOURCE_VERSION..., except a binary package.
std::string source_in_name(std::string_view name) { return std::string(take_until(name, '_')); }

} // namespace

UploadText scan_upload_text(std::string_view text, bool is_whole) {
  UploadText found;
  bool can_tell = is_whole;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_prefix(line.starts_with("- ") ? 2 : 0);
    const bool is_field = line.find(':') != std::string_view::npos && !line.starts_with(' ');
    const std::string name = is_field ? lower_case(trim(take_until(line, ':'))) : "";
    if (name == "source") {
      const std::string source = source_in_field(line);
      can_tell = can_tell && (!found.source || found.source == source);
      found.source = source;
    }
    found.has_checksums = found.has_checksums || name.starts_with("checksums-sha");
  }
  found.source = can_tell ? found.source : std::nullopt;
  return found;
}

bool is_in_upload(const Observed& observed) {
  return is_upload_name(observed.name) || (observed.list != nullptr && is_upload_name(observed.list->name));
}

std::vector<std::string> source_packages(const Observed& observed) {
  std::vector<std::string> sources;
  if (is_upload_name(observed.name) || is_upload_name(observed.signed_name)) {
    sources.push_back(observed.upload_text().source.value_or(""));
    for (const std::string& name : {observed.name, observed.signed_name}) {
      if (is_upload_name(name) && name.find('_') != std::string::npos) {
        sources.push_back(source_in_name(name));
      }
    }
  }
  // A list with an upload's fields is used as one, whatever it is called.
  if (observed.list != nullptr &&
      (is_upload_name(observed.list->name) || observed.list->upload_text().has_checksums)) {
    sources.push_back(observed.list->upload_text().source.value_or(""));
    if (observed.kind != Kind::deb) {
      sources.push_back(source_in_name(observed.name));
    }
  }
  return sources;
}

} // namespace spxsign
