#include "tool/ceremony/operator.hpp"

#include "core/base/text.hpp"
#include "tool/cli/progress.hpp"
#include "tool/key/screen.hpp"

namespace spxsign {

void TerminalOperator::step_done(std::string_view step) {
  invocation_.console().note(concat("Done: ", step));
}

void TerminalOperator::warn(std::string_view warning) { invocation_.console().warn(warning); }

std::string TerminalOperator::confirm(std::string_view question) {
  invocation_.confirm(question);
  return invocation_.has(global::yes) ? "--yes" : "the operator";
}

std::string TerminalOperator::ask_for_holder(unsigned number, std::string_view proposal) {
  const std::optional<Terminal> terminal = invocation_.has(global::yes) ? std::nullopt : Terminal::find();
  if (!terminal) {
    return "";
  }
  const SecretBuffer answer =
      terminal->ask(concat("Who keeps share ", number, "? [", proposal, "] "), Terminal::Echo::on);
  return std::string(trim(as_text(answer.view())));
}

Share TerminalOperator::have_copied(const Share& share, unsigned count, std::string_view holder) {
  const Terminal terminal = Terminal::open("show a share", "leave out --by-hand");
  const PrivateScreen screen(terminal);
  screen.say(concat("Share ", share.number(), " of ", count, " is for ", holder, '.'));
  screen.await_enter("Press Enter when no one else can see the screen. ");
  std::optional<Share> copy;
  const auto take = [&](Share typed) {
    if (typed != share) {
      throw Error(Reason::shares, "that is a share, but not the one that was shown",
                  "type the one just copied");
    }
    copy = std::move(typed);
  };
  while (!copy) {
    screen.show(share);
    screen.await_enter("Copy it onto paper, and then press Enter. ");
    screen.erase();
    screen.say("Type it back from the paper. An empty line shows it again.");
    static_cast<void>(screen.ask_for_share(take));
    screen.erase();
  }
  return std::move(*copy);
}

void TerminalOperator::compute(std::string_view label, const std::function<void(const Engine&)>& work) {
  Progress progress(invocation_.console(), std::string(label));
  work(progress.watching(invocation_.engine()));
}

} // namespace spxsign
