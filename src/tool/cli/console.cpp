#include "tool/cli/console.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/os/file/descriptor.hpp"
#include "tool/cli/invocation.hpp"

#include <utility>

#include <unistd.h>

namespace spxsign {

bool stderr_is_screen() {
  static const bool screen = ::isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb";
  return screen;
}

bool stderr_takes_colour() { return stderr_is_screen() && !environment("NO_COLOR"); }

void write_stderr(std::string_view text) {
  best_effort([&] { write_all(STDERR_FILENO, as_bytes(text), "standard error"); });
}

void Console::configure(bool json, bool quiet) {
  json_ = json;
  quiet_ = quiet;
}

void Console::succeed(std::string_view file, std::string_view line, const Json& details) {
  record(file, Reason::ok, details);
  if (!line.empty()) {
    this->line(line);
  }
}

void Console::fail(const Error& error, std::string_view file, const Json& details) {
  lower_status(error.reason());
  const std::string message = error.about(file).message();
  record(file.empty() ? error.file() : file, error.reason(),
         Json().set("message", message).set("hint", error.hint()).merge(details));
  // What stops many operands at once, such as a witness that is down, is said once.
  const bool is_shared = !file.empty() && !error.file().empty() && error.file() != file;
  if (std::exchange(last_failure_, message) == message && is_shared) {
    return;
  }
  diagnose("error", "1;31", message);
  if (!error.hint().empty()) {
    diagnose("hint", "36", error.hint());
  }
}

void Console::line(std::string_view text) {
  if (!json_ && !quiet_) {
    print(printable(text) + '\n');
  }
}

void Console::field(std::string_view name, std::string_view value) {
  constexpr std::size_t column = 17;
  std::string label = concat("  ", name, ": ");
  label.resize(std::max(column, label.size()), ' ');
  line(concat(label, value));
}

void Console::note(std::string_view text) {
  if (!quiet_) {
    show(text);
  }
}

void Console::show(std::string_view text) {
  flush();
  write_stderr(printable(text) + '\n');
}

void Console::warn(std::string_view text) { diagnose("warning", "1;33", text); }

void Console::print(std::string_view text) {
  static const bool watched = ::isatty(STDOUT_FILENO) != 0;
  pending_ += text;
  if (watched || pending_.size() > 16 * kib) {
    flush();
  }
}

void Console::flush() {
  if (!output_failure_) {
    output_failure_ = attempt([&] {
      write_all(results_to_stderr_ ? STDERR_FILENO : STDOUT_FILENO, as_bytes(pending_), "standard output");
    });
  }
  pending_.clear();
}

int Console::finish() {
  flush();
  if (output_failure_) {
    fail(*output_failure_);
  }
  return status_;
}

void Console::record(std::string_view file, Reason reason, const Json& details) {
  if (json_) {
    Json object;
    object.set("file", file.empty() ? std::nullopt : std::optional(file));
    print(object.set("ok", reason == Reason::ok).set("reason", reason_word(reason)).merge(details).text() +
          '\n');
  }
}

void Console::diagnose(std::string_view label, std::string_view colour, std::string_view text) {
  flush();
  const std::string lead =
      stderr_takes_colour() ? concat("\x1b[", colour, 'm', label, ":\x1b[0m") : concat(label, ':');
  write_stderr(concat(lead, ' ', printable(text), '\n'));
}

void Console::lower_status(Reason reason) {
  const int status = exit_status(reason);
  status_ = status_ == 0 ? status : std::min(status_, status);
}

} // namespace spxsign
