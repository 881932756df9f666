// Just enough of PDF 1.4 (ISO 32000-1) for one page of text and boxes. The file is plain ASCII.
#include "core/base/text.hpp"
#include "tool/ceremony/page.hpp"

#include <algorithm>
#include <cstdio>

namespace spxsign {
namespace {

/// In the order of Page::Face. These are among the standard fonts, which need no embedding (9.6.2.2).
constexpr std::array font_names = {"Helvetica", "Helvetica-Bold", "Courier", "Courier-Bold"};
constexpr unsigned last_latin1 = 0xff;

unsigned take_code_point(std::string_view& text) {
  const std::size_t length = std::max<std::size_t>(utf8_length(text), 1);
  unsigned code = static_cast<unsigned char>(text[0]) & (length == 1 ? 0xffU : 0x7fU >> length);
  for (const char continuation : text.substr(1, length - 1)) {
    code = code << 6 | (continuation & 0x3fU);
  }
  text.remove_prefix(length);
  return code;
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
      emit_character(take_code_point(text));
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
    if (code > last_latin1) {
      emit_formatted("<U+%04X>", code);
    } else if (code > '~' || code == '(' || code == ')' || code == '\\') {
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
    if (take_code_point(text) > last_latin1) {
      return false;
    }
  }
  return true;
}

} // namespace spxsign
