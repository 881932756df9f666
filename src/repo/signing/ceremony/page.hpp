// One printed page, as PDF or as HTML. It is built in guarded memory, since it shows a share.
#pragma once

#include "core/format/document/secret_writer.hpp"

#include <concepts>
#include <memory>
#include <string_view>

namespace spxsign {

/// The page is as wide as A4 and as tall as Letter, so that it prints on both. Positions are in points, from
/// the top left corner.
class Page {
public:
  static constexpr int width = 595;
  static constexpr int height = 792;

  enum class Face { regular, bold, mono, mono_bold };
  struct Font {
    Face face;
    int size;
  };
  struct Box {
    int x;
    int y;
    int width;
    int height;
  };

  Page() = default;
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;
  virtual ~Page() = default;

  /// `text` is valid UTF-8 without control characters, and stays text whatever it holds. `y` is its baseline.
  virtual void write(int x, int y, Font font, std::string_view text) = 0;
  virtual void outline(Box box) = 0;
  /// Black, with no seam between boxes that touch.
  virtual void fill(std::span<const Box> boxes) = 0;
  [[nodiscard]] virtual SecretBuffer finish() = 0;

protected:
  /// Appends strings, characters and numbers to the file.
  template <class... Parts> void emit(const Parts&... parts) { (emit_part(parts), ...); }
  [[nodiscard]] std::size_t emitted() const { return size_; }
  [[nodiscard]] SecretBuffer take() { return file_.finish(); }

private:
  void emit_part(std::string_view text);
  void emit_part(char character) { emit_part({&character, 1}); }
  void emit_part(std::integral auto number) { emit_number(static_cast<long>(number)); }
  void emit_number(long number);

  SecretWriter file_{64 * kib};
  std::size_t size_ = 0;
};

/// Uses the fonts that every printer has, which cover Western European languages only. Write nothing to it
/// that `pdf_can_show` refuses.
std::unique_ptr<Page> new_pdf_page();
bool pdf_can_show(std::string_view text);

/// Self-contained: no script, and nothing to fetch.
std::unique_ptr<Page> new_html_page();

} // namespace spxsign
