#include "repo/debian/deb822.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace spxsign {

Stanza::Stanza(std::string_view text, std::size_t first_line) {
  std::vector<Paragraph> paragraphs = parse_paragraphs(text, first_line);
  if (paragraphs.size() > 1) {
    throw Error(Reason::malformed, concat("has a second paragraph at line ", paragraphs[1].line),
                "remove the empty line before it");
  }
  if (!paragraphs.empty()) {
    fields_ = std::move(paragraphs[0].fields);
  }
}

std::optional<std::string_view> Stanza::find(std::string_view name) const {
  std::optional<std::string_view> found;
  for (const auto& [field, value] : fields_) {
    if (field.size() == name.size() && equal_ignoring_case(field, name)) {
      if (found) {
        throw Error(Reason::malformed, concat("has the field ", name, " twice"), "remove one of them");
      }
      found = value;
    }
  }
  return found;
}

void StanzaSplitter::feed(ByteView bytes) {
  for (std::string_view text = as_text(bytes); !text.empty();) {
    const std::size_t newline = text.find('\n');
    const std::string_view piece = newline == std::string_view::npos ? text : text.substr(0, newline + 1);
    if (piece.size() > stanza_limit - pending_.size()) {
      throw over_limit("a control stanza", stanza_limit);
    }
    pending_ += piece;
    text.remove_prefix(piece.size());
    if (newline != std::string_view::npos) {
      end_line();
    }
  }
}

void StanzaSplitter::finish() {
  end_line();
  end_line();
}

void StanzaSplitter::end_line() {
  ++lines_ended_;
  if (trim(std::string_view(pending_).substr(line_start_), "\r\n").empty()) {
    if (line_start_ > 0) {
      visit_(Stanza(std::string_view(pending_).substr(0, line_start_), first_line_));
    }
    pending_.clear();
    first_line_ = lines_ended_ + 1;
  }
  line_start_ = pending_.size();
}

} // namespace spxsign
