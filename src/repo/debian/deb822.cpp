#include "repo/debian/deb822.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace spxsign {

Stanza::Stanza(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    if (line.empty() || line[0] == '#') {
      continue;
    }
    const bool continues = line[0] == ' ' || line[0] == '\t';
    const std::size_t colon = continues ? std::string_view::npos : line.find(':');
    if (continues && !fields_.empty()) {
      std::string_view& value = fields_.back().second;
      value = {value.data(), line.data() + line.size()};
    } else if (colon != std::string_view::npos && colon > 0) {
      fields_.emplace_back(trim(line.substr(0, colon)), line.substr(colon + 1));
    } else {
      throw Error(Reason::malformed, concat("has a line that is not a field: \"", line.substr(0, 60), '"'),
                  "each line must be \"Name: value\", or start with a space to continue one");
    }
  }
}

std::optional<std::string_view> Stanza::find(std::string_view name) const {
  std::optional<std::string_view> found;
  for (const auto& [field, value] : fields_) {
    if (field.size() == name.size() && equal_ignoring_case(field, name)) {
      if (found) {
        throw Error(Reason::malformed, concat("has the field ", name, " twice"), "remove one of them");
      }
      found = trim(value);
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
  if (trim(std::string_view(pending_).substr(line_start_), "\r\n").empty()) {
    if (line_start_ > 0) {
      visit_(Stanza(std::string_view(pending_).substr(0, line_start_)));
    }
    pending_.clear();
  }
  line_start_ = pending_.size();
}

} // namespace spxsign
