// A page as one SVG drawing inside HTML, for names in scripts that the PDF's fonts lack.
#include "repo/signing/ceremony/page.hpp"

namespace spxsign {
namespace {

class HtmlPage final : public Page {
public:
  HtmlPage() {
    // Classes f0 to f3 follow Page::Face. The title is fixed: browsers keep it in their history.
    emit(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<title>Key share</title>
<style>
@page { margin: 0 }
body { margin: 0; background: white }
svg { display: block; margin: auto }
text { white-space: pre; unicode-bidi: isolate }
.f0, .f1 { font-family: Helvetica, Arial, "Liberation Sans", sans-serif }
.f2, .f3 { font-family: "Liberation Mono", "Courier New", Courier, monospace }
.f1, .f3 { font-weight: bold }
</style></head><body>
)");
    // A little short of the full height, so that rounding never spills onto a second page.
    constexpr int drawn_height = height - 12;
    emit(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", width, R"(pt" height=")", drawn_height,
         R"(pt" viewBox="0 0 )", width, ' ', drawn_height, "\">\n");
  }

  void write(int x, int y, Font font, std::string_view text) override {
    emit("<text x=\"", x, "\" y=\"", y, "\" class=\"f", static_cast<int>(font.face), "\" font-size=\"",
         font.size, "\">");
    for (const char character : text) {
      if (character == '<' || character == '>' || character == '&') {
        emit("&#", static_cast<int>(character), ';');
      } else {
        emit(character);
      }
    }
    emit("</text>\n");
  }

  void outline(Box box) override { emit_path(R"(fill="none" stroke="black" stroke-width="0.5")", {&box, 1}); }

  void fill(std::span<const Box> boxes) override { emit_path(R"(shape-rendering="crispEdges")", boxes); }

  SecretBuffer finish() override {
    emit("</svg></body></html>\n");
    return take();
  }

private:
  void emit_path(std::string_view style, std::span<const Box> boxes) {
    emit("<path ", style, " d=\"");
    for (const Box& box : boxes) {
      emit('M', box.x, ' ', box.y, 'h', box.width, 'v', box.height, 'h', -box.width, 'z');
    }
    emit("\"/>\n");
  }
};

} // namespace

std::unique_ptr<Page> new_html_page() { return std::make_unique<HtmlPage>(); }

} // namespace spxsign
