#include "tool/key/screen.hpp"

#include "core/base/failure.hpp"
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
    best_effort([&] { terminal_.write(concat(erasing_codes(), leave_alternate_screen)); });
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

SecretBuffer PrivateScreen::ask_secretly(std::string_view prompt) const {
  return terminal_.ask(prompt, can_erase() ? Terminal::Echo::on : Terminal::Echo::off);
}

TypedShare PrivateScreen::read_rows() const {
  TypedShare typed;
  while (typed.is_unfinished()) {
    const SecretBuffer row = ask_secretly(typed.empty() ? "Share: " : "  ...: ");
    if (row.empty()) {
      break;
    }
    typed.add_line(row.view());
  }
  return typed;
}

bool PrivateScreen::have_groups_retyped(TypedShare& typed) const {
  const std::vector<std::size_t> groups = typed.wrong_groups();
  if (!groups.empty()) {
    say("Type just that again, or an empty line to start again with the whole share.");
  }
  for (const std::size_t group : groups) {
    const SecretBuffer line = ask_secretly(concat("Group ", group + 1, ": "));
    if (line.empty()) {
      return false;
    }
    typed.retype(group, line.view());
  }
  return !groups.empty();
}

bool PrivateScreen::ask_for_share(const std::function<void(Share)>& take) const {
  TypedShare typed = read_rows();
  while (!typed.empty()) {
    const std::optional<Error> problem = attempt([&] { take(typed.finish()); });
    if (!problem) {
      return true;
    }
    say("error: " + problem->cause());
    say("hint: " + problem->hint());
    if (!have_groups_retyped(typed)) {
      typed = read_rows();
    }
  }
  return false;
}

} // namespace spxsign
