// Just enough of PDF 1.4 (ISO 32000-1) for one page of text and boxes. The file is plain ASCII.
#include "core/base/text.hpp"
#include "repo/signing/ceremony/page.hpp"

#include <algorithm>
#include <cstdio>

namespace spxsign {
namespace {

/// In the order of Page::Face. These are among the standard fonts, which need no embedding (9.6.2.2).
constexpr std::array font_names = {"Helvetica", "Helvetica-Bold", "Courier", "Courier-Bold"};

/// WinAnsiEncoding is Latin-1, with these characters at the codes from 0x80 on (annex D.2). 0 is a free code.
constexpr std::u32string_view win_ansi_extras{
    U"\u20ac\0\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\0\u017d\0"
    U"\0\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\0\u017e\u0178",
    32};

/// Removes the first character of `text`, and returns its code in the fonts, if they have it.
std::optional<unsigned> take_font_code(std::string_view& text) {
  constexpr char32_t last_latin1 = 0xff;
  const std::string_view character = text.substr(0, std::max<std::size_t>(utf8_length(text), 1));
  text.remove_prefix(character.size());
  const char32_t point = code_point(character);
  if (point <= last_latin1) {
    return point;
  }
  const std::size_t extra = win_ansi_extras.find(point);
  return extra == std::u32string_view::npos ? std::nullopt
                                            : std::optional(0x80 + static_cast<unsigned>(extra));
}

class PdfPage final : public Page {
public:
  PdfPage() {
    emit("%PDF-1.4\n");
    add_object("<< /Type /Catalog /Pages 2 0 R >>");
    add_object("<< /Type /Pages /Kids [3 0 R] /Count 1 >>");
    std::string fonts;
    for (std::size_t i = 0; i < font_names.size(); ++i) {
      fonts += concat("/F", i, " << /Type /Font /Subtype /Type1 /BaseFont /", font_names[i],
                      " /Encoding /WinAnsiEncoding >>\n");
    }
    add_object(concat("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ", width, ' ', height,
                      "] /Contents 4 0 R\n/Resources << /Font <<\n", fonts, ">> >> >>"));
    open_object();
    emit("<< /Length 5 0 R >>\nstream\n");
    stream_start_ = emitted();
    emit("0.5 w\n");
  }

  void write(int x, int y, Font font, std::string_view text) override {
    emit("BT /F", static_cast<int>(font.face), ' ', font.size, " Tf ", x, ' ', height - y, " Td (");
    while (!text.empty()) {
      emit_character(take_font_code(text).value());
    }
    emit(") Tj ET\n");
  }

  void outline(Box box) override {
    emit_box(box);
    emit("S\n");
  }

  void fill(std::span<const Box> boxes) override {
    for (const Box& box : boxes) {
      emit_box(box);
    }
    emit("f\n");
  }

  SecretBuffer finish() override {
    const std::size_t stream_size = emitted() - stream_start_;
    emit("\nendstream\nendobj\n");
    add_object(concat(stream_size));

    const std::size_t table = emitted();
    emit("xref\n0 ", offsets_.size() + 1, "\n0000000000 65535 f \n");
    for (const std::size_t offset : offsets_) {
      emit_formatted("%010u 00000 n \n", static_cast<unsigned>(offset));
    }
    emit("trailer\n<< /Size ", offsets_.size() + 1, " /Root 1 0 R >>\nstartxref\n", table, "\n%%EOF\n");
    return take();
  }

private:
  void open_object() {
    offsets_.push_back(emitted());
    emit(offsets_.size(), " 0 obj\n");
  }

  void add_object(std::string_view body) {
    open_object();
    emit(body, "\nendobj\n");
  }

  void emit_box(Box box) {
    emit(box.x, ' ', height - box.y - box.height, ' ', box.width, ' ', box.height, " re\n");
  }

  /// Inside a literal string (7.3.4.2).
  void emit_character(unsigned code) {
    if (code > '~' || code == '(' || code == ')' || code == '\\') {
      emit_formatted("\\%03o", code);
    } else {
      emit(static_cast<char>(code));
    }
  }

  void emit_formatted(const char* format, unsigned number) {
    std::array<char, 24> text{};
    static_cast<void>(std::snprintf(text.data(), text.size(), format, number));
    emit(text.data());
  }

  std::vector<std::size_t> offsets_;
  std::size_t stream_start_ = 0;
};

} // namespace

std::unique_ptr<Page> new_pdf_page() { return std::make_unique<PdfPage>(); }

bool pdf_can_show(std::string_view text) {
  while (!text.empty()) {
    if (!take_font_code(text)) {
      return false;
    }
  }
  return true;
}

} // namespace spxsign
