#include "core/format/release/canonical.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace spxsign {
namespace {

Error not_a_release(std::string_view why) {
  return {Reason::malformed, concat("not a Release file: ", why), "fetch it or generate it again"};
}

/// apt trims the lines of a clearsigned file before it reads the fields, and those of a plain file it does
/// not. `apt_trims` says which this is.
std::string canonical_lines(std::string_view text, bool apt_trims) {
  std::string lines;
  std::size_t end_of_text = 0;
  while (!text.empty()) {
    const bool has_blank = text.substr(0, text.find('\n')).find_first_of(" \t") != std::string_view::npos;
    const std::string_view line = take_trimmed_line(text);
    if (line.starts_with("-----BEGIN PGP")) {
      throw not_a_release("it has text before its OpenPGP armor, or armor within its text");
    }
    if (line.find('\r') != std::string_view::npos) {
      throw not_a_release("a line holds a carriage return");
    }
    // Untrimmed, a line of blanks continues a field, where an empty line would end the stanza.
    const bool continues = line.empty() && has_blank && !apt_trims && !lines.empty();
    lines.append(continues ? " " : line).push_back('\n');
    end_of_text = line.empty() ? end_of_text : lines.size();
  }
  if (end_of_text == 0) {
    throw not_a_release("it is empty");
  }
  lines.resize(end_of_text);
  return lines;
}

} // namespace

std::string canonical_release_text(std::string_view file) {
  if (file.size() > release_size_limit) {
    throw Error(Reason::limit,
                concat("a Release file may not be larger than ", size_text(release_size_limit)),
                "split the suite, or list fewer files in it");
  }
  if (file.find('\0') != std::string_view::npos) {
    throw not_a_release("it holds a zero byte");
  }
  if (trim(file).starts_with('<')) {
    throw not_a_release("it looks like a web page");
  }
  if (!is_clearsigned(file)) {
    return canonical_lines(file, false);
  }
  const Cleartext inside = Cleartext::of(file);
  if (inside.flaw) {
    throw not_a_release(*inside.flaw);
  }
  return canonical_lines(inside.text, true);
}

} // namespace spxsign
