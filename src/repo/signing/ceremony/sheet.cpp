#include "repo/signing/ceremony/sheet.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <new>

#ifndef SPXSIGN_NO_QR_CODES
#include <qrencode.h>
#endif

namespace spxsign {
namespace {

using Face = Page::Face;

constexpr int margin = 50;
constexpr int column_width = Page::width - 2 * margin;
constexpr int line_height = 13;
constexpr Page::Font prose_font{Face::regular, 10};
constexpr Page::Font value_font{Face::mono, 10};

/// 74 characters at error correction level Q make a code of version 5, with 37 modules a side.
constexpr int qr_version = 5;
constexpr int qr_modules = 17 + 4 * qr_version;
constexpr int qr_module_size = 3;

#ifndef SPXSIGN_NO_QR_CODES
/// libqrencode is not constant-time, and frees its working copies without wiping them.
void draw_qr_code(Page& page, int left, int top, const Share& share) {
  SecretBuffer text(codex32::text_size + 1); // With a zero byte to end it.
  std::ranges::copy(share.text().view(), text.span().begin());
  const auto discard = [](QRcode* code) {
    wipe(code->data, static_cast<std::size_t>(code->width) * code->width);
    QRcode_free(code);
  };
  const std::unique_ptr<QRcode, decltype(discard)> code(QRcode_encodeString(
      reinterpret_cast<const char*>(text.view().data()), qr_version, QR_ECLEVEL_Q, QR_MODE_8, 1));
  if (!code || code->width != qr_modules) {
    throw std::bad_alloc();
  }
  Secret<std::array<Page::Box, std::size_t{qr_modules} * qr_modules>> dark;
  std::size_t count = 0;
  for (int i = 0; i < qr_modules * qr_modules; ++i) {
    if ((code->data[i] & 1) != 0) {
      (*dark)[count++] = {left + i % qr_modules * qr_module_size, top + i / qr_modules * qr_module_size,
                          qr_module_size, qr_module_size};
    }
  }
  page.fill(std::span(*dark).first(count));
}
#else
void draw_qr_code(Page& /*page*/, int /*left*/, int /*top*/, const Share& /*share*/) {}
#endif

/// Removes and returns what fits a line of `columns` typewriter characters.
std::string_view take_line(std::string_view& text, std::size_t columns) {
  // A character of another script, such as Chinese, may take two columns.
  constexpr std::size_t widest_character = 2;
  std::size_t end = 0;
  while (end < text.size() && columns > 0) {
    const std::string_view character = text.substr(end, utf8_length(text.substr(end)));
    columns -= std::min(columns, pdf_can_show(character) ? 1 : widest_character);
    end += character.size();
  }
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end);
  return line;
}

/// The key's name as it is typed in a shell. Nothing if the commands would then run off the page.
std::optional<std::string> name_for_commands(std::string_view name) {
  constexpr std::size_t most_columns = 44;
  constexpr std::string_view harmless = "abcdefghijklmnopqrstuvwxyz0123456789+,-.@_";
  std::string word = name.starts_with('-') ? "./" : "";
  if (lower_case(name).find_first_not_of(harmless) == std::string::npos) {
    word += name;
  } else {
    word += '\'';
    for (const char c : name) {
      word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    }
    word += '\'';
  }
  std::string_view overflow = word;
  take_line(overflow, most_columns);
  return overflow.empty() ? std::optional(word) : std::nullopt;
}

/// Writes down the page, line by line.
class SheetWriter {
public:
  SheetWriter(Page& page, const SheetFacts& facts, const Share& share)
      : page_(page), facts_(facts), share_(share) {}

  void write_title() {
    page_.write(margin, y_, {Face::bold, 22},
                concat(facts_.key.rehearsal ? "REHEARSAL: key share " : "Key share ", share_.number(), " of ",
                       facts_.count));
    y_ += 20;
    prose(
        facts_.key.rehearsal
            ? "This key is for practice, and spxsign will not trust it. Destroy this sheet afterwards."
            : concat(
                  "Secret. Any ", share_.threshold(),
                  " shares are the key. Lock this sheet away, apart from the others. Do not photograph it."));
    y_ += 8;
  }

  void write_key() {
    field("Key", facts_.key_name);
    field("Label", facts_.key.label);
    field("Holder", facts_.holder);
    field("Algorithm", facts_.key.scheme().name);
    field("Fingerprint", grouped_hex(facts_.key.fingerprint()));
    field("Threshold",
          concat(share_.threshold(), " of ", facts_.count, " shares of set ", share_.identifier()));
    field("Created", format_time(facts_.created));
  }

  void write_share(bool blank) {
    using codex32::groups_per_row;
    constexpr int row_height = 42;
    const int qr_size = qr_modules * qr_module_size;
    // Handwriting gets the room of the QR code too.
    const int step = (column_width - (blank ? 0 : qr_size + 14)) / static_cast<int>(groups_per_row);

    heading(blank ? "The share: copy it here from the screen, in capitals" : "The share");
    const SecretBuffer text = share_.text();
    for (std::size_t group = 0; group < codex32::group_count; ++group) {
      const int x = margin + static_cast<int>(group % groups_per_row) * step;
      const int y = y_ + static_cast<int>(group / groups_per_row) * row_height;
      page_.write(x, y - 3, {Face::regular, 8}, concat(group + 1));
      page_.outline({x, y, step - 8, 28});
      if (!blank) {
        page_.write(x + 9, y + 20, {Face::mono_bold, 20},
                    as_text(text.view()).substr(group * codex32::group_size, codex32::group_size));
      }
    }
    if (!blank) {
      draw_qr_code(page_, margin + column_width - qr_size, y_ + 20, share_);
    }
    y_ += 4 * row_height + 2;
    prose("The letters B, I and O never occur: read them as 8, L and 0. The only digit 1 is in the first "
          "group.");
  }

  void write_steps() {
    const std::optional<std::string> typed_name = name_for_commands(facts_.key_name);
    const std::string public_file = typed_name.value_or("KEY") + ".pub";
    const std::string secret_file = typed_name.value_or("KEY") + ".key";
    heading("To test this share, which needs no other and is worth doing once a year");
    prose("On an offline computer, with the public key file at hand, run this and type the share or scan the "
          "code:");
    command("spxsign ceremony check -p " + public_file);
    if (!typed_name) {
      prose("Here and below, KEY stands for the key's name at the top of this sheet.");
    }

    heading("To use or recover the key");
    prose(concat("1.  Bring ", share_.threshold(),
                 " holders to an offline computer. Their shares must start with the same two groups."));
    prose("2.  Compare the fingerprint above with the one that this prints:");
    command("spxsign inspect " + public_file);
    prose("3.  To sign, give -p and that file in place of -k to any command, and type the shares. Nothing is "
          "stored.");
    prose("4.  To write a key file instead, or if the public key file is lost too:");
    command(concat("spxsign ceremony recover -p ", public_file, " \\"));
    command("    -o " + secret_file);
    command(concat("spxsign ceremony recover -a ", facts_.key.scheme().name, " \\"));
    command("    --fingerprint 'THE EIGHT GROUPS OF THE FINGERPRINT' \\");
    command("    -o " + secret_file);
    prose(
        "If this sheet is lost or has been seen, tell the other holders at once: no share can be cancelled.");

    heading("Without spxsign");
    prose(
        "The share is a codex32 string (BIP 93). Any codex32 tool turns enough of them into a 32-byte seed.");
    prose(concat("Key generation draws ", facts_.key.scheme().random_size,
                 " bytes: BLAKE2b-512, keyed with the seed, of this for i = 0, 1, 2 and so on:"));
    command(concat(facts_.key.rehearsal ? "spxsign-rehearsal-key-1" : "spxsign-key-1", " <byte 0> ",
                   facts_.key.scheme().name, " <byte 0> <byte i>"));
  }

private:
  void heading(std::string_view text) {
    y_ += 12;
    page_.write(margin, y_, {Face::bold, 12}, text);
    y_ += 18;
  }

  void prose(std::string_view text) {
    page_.write(margin, y_, prose_font, text);
    y_ += line_height;
  }

  void command(std::string_view text) {
    page_.write(margin + 24, y_, value_font, text);
    y_ += line_height + 1;
  }

  /// Outside text, cut to two lines so that the page never overflows.
  void field(std::string_view name, std::string_view value) {
    constexpr int name_width = 66;
    constexpr std::size_t columns = 71;
    const std::string shown = printable(value);
    std::string_view rest = shown;
    for (int line = 0; line < 2 && !rest.empty(); ++line) {
      const std::string_view part = take_line(rest, columns - 3 * static_cast<std::size_t>(line));
      page_.write(margin, y_, {Face::bold, 10}, line == 0 ? name : "");
      page_.write(margin + name_width, y_, value_font, concat(part, line == 1 && !rest.empty() ? "..." : ""));
      y_ += line_height;
    }
  }

  Page& page_;
  const SheetFacts& facts_;
  const Share& share_;
  int y_ = 66;
};

} // namespace

std::string grouped_hex(const Fingerprint& fingerprint) {
  constexpr std::size_t bytes_per_group = 4;
  std::vector<std::string> groups;
  for (ByteView rest = fingerprint.bytes; !rest.empty(); rest = rest.subspan(bytes_per_group)) {
    groups.push_back(to_hex(rest.first(bytes_per_group)));
  }
  return join(groups, " ");
}

void draw_sheet(Page& page, const SheetFacts& facts, const Share& share, bool blank) {
  SheetWriter writer(page, facts, share);
  writer.write_title();
  writer.write_key();
  writer.write_share(blank);
  writer.write_steps();
}

} // namespace spxsign
