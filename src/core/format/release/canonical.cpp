// The rules follow SplitClearSignedFile in apt's contrib/gpgv.cc, and are stricter wherever they differ.
#include "core/format/release/canonical.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace spxsign {
namespace {

constexpr std::string_view pgp_message_start = "-----BEGIN PGP SIGNED MESSAGE-----";
constexpr std::string_view pgp_signature_start = "-----BEGIN PGP SIGNATURE-----";
constexpr std::string_view pgp_signature_end = "-----END PGP SIGNATURE-----";

Error not_a_release(std::string_view why) {
  return {Reason::malformed, concat("not a Release file: ", why), "fetch it or generate it again"};
}

std::string_view take_release_line(std::string_view& text) {
  std::string_view line = take_until(text, '\n');
  line = line.substr(0, line.find_last_not_of('\r') + 1);
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

/// Gathers the lines of one stanza. Empty lines may only follow it.
class CanonicalLines {
public:
  void add(std::string_view line) {
    if (line.empty()) {
      ended_ = true;
      return;
    }
    if (ended_) {
      throw not_a_release("it has text after an empty line");
    }
    if (line.starts_with('-')) {
      throw not_a_release("a line starts with a dash, as if there were text before the OpenPGP armor");
    }
    if (line.find('\r') != std::string_view::npos) {
      throw not_a_release("a line holds a carriage return");
    }
    text_.append(line).push_back('\n');
  }

  std::string finish() {
    if (text_.empty()) {
      throw not_a_release("it is empty");
    }
    return std::move(text_);
  }

private:
  std::string text_;
  bool ended_ = false;
};

/// Skips lines up to `last`. None of them may look like armor.
void skip_pgp_lines(std::string_view& file, std::string_view last) {
  while (!file.empty()) {
    const std::string_view line = take_release_line(file);
    if (line == last) {
      return;
    }
    if (line.starts_with('-')) {
      throw not_a_release("its OpenPGP armor has a stray line that starts with a dash");
    }
  }
  throw not_a_release("its OpenPGP armor is cut short");
}

void add_clearsigned(CanonicalLines& lines, std::string_view file) {
  take_release_line(file);
  skip_pgp_lines(file, "");
  for (std::string_view line; (line = take_release_line(file)) != pgp_signature_start;) {
    if (file.empty()) {
      throw not_a_release("its OpenPGP signature is missing");
    }
    lines.add(line.starts_with("- ") ? line.substr(2) : line);
  }
  skip_pgp_lines(file, pgp_signature_end);
  while (!file.empty()) {
    if (take_release_line(file) != pgp_signature_start) {
      throw not_a_release("it has text after the OpenPGP signature");
    }
    skip_pgp_lines(file, pgp_signature_end);
  }
}

} // namespace

bool is_clearsigned(std::string_view file) { return take_release_line(file) == pgp_message_start; }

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
  CanonicalLines lines;
  if (is_clearsigned(file)) {
    add_clearsigned(lines, file);
  } else {
    while (!file.empty()) {
      lines.add(take_release_line(file));
    }
  }
  return lines.finish();
}

} // namespace spxsign
