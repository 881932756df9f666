#include "tool/ceremony/screen.hpp"

#include "core/base/text.hpp"
#include "core/format/document/secret_writer.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {
namespace {

constexpr std::string_view enter_alternate_screen = "\x1b[?1049h";
constexpr std::string_view leave_alternate_screen = "\x1b[?1049l";
constexpr std::string_view erase_screen = "\x1b[H\x1b[2J";

/// The Linux console keeps the scrollback of its alternate screen, so there that goes too.
std::string erasing_codes() { return concat(erase_screen, environment("TERM") == "linux" ? "\x1b[3J" : ""); }

} // namespace

bool PrivateScreen::can_erase() { return environment("TERM").value_or("dumb") != "dumb"; }

PrivateScreen::PrivateScreen(const Terminal& terminal) : terminal_(terminal) {
  if (can_erase()) {
    terminal_.write(concat(enter_alternate_screen, erase_screen));
  }
}

PrivateScreen::~PrivateScreen() {
  if (can_erase()) {
    static_cast<void>(attempt([&] { terminal_.write(concat(erasing_codes(), leave_alternate_screen)); }));
  }
}

void PrivateScreen::erase() const { terminal_.write(erasing_codes()); }

void PrivateScreen::say(std::string_view text) const { terminal_.write(printable(text) + '\n'); }

void PrivateScreen::await_enter(std::string_view prompt) const {
  static_cast<void>(terminal_.ask(prompt, Terminal::Echo::off));
}

void PrivateScreen::show(const Share& share) const {
  const SecretBuffer text = share.text();
  SecretWriter rows(kib);
  for (std::size_t group = 0; group < codex32::group_count; ++group) {
    rows.add(concat(group % codex32::groups_per_row == 0 ? "\n" : "", group + 1 < 10 ? "     " : "    ",
                    group + 1, ") "));
    rows.add(as_text(text.view()).substr(group * codex32::group_size, codex32::group_size));
  }
  rows.add("\n\n");
  terminal_.write(as_text(rows.finish().view()));
}

SecretBuffer PrivateScreen::read_rows() const {
  const Terminal::Echo echo = can_erase() ? Terminal::Echo::on : Terminal::Echo::off;
  SecretBuffer typed = terminal_.ask("Share: ", echo);
  for (bool ended = typed.empty(); !ended && Share::is_unfinished(typed.view());) {
    const SecretBuffer row = terminal_.ask("  ...: ", echo);
    SecretWriter longer(typed.size() + row.size());
    longer.add(as_text(typed.view()));
    longer.add(as_text(row.view()));
    typed = longer.finish();
    ended = row.empty();
  }
  return typed;
}

bool PrivateScreen::ask_for_share(const std::function<void(Share)>& take) const {
  for (;;) {
    const SecretBuffer typed = read_rows();
    if (typed.empty()) {
      return false;
    }
    const std::optional<Error> problem = attempt([&] { take(Share::parse(typed.view())); });
    if (!problem) {
      return true;
    }
    say("error: " + problem->cause());
    say("hint: " + problem->hint());
  }
}

} // namespace spxsign
