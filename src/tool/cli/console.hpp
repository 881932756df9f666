// All that the program says. Results go to standard output, the rest to standard error.
#pragma once

#include "core/base/error.hpp"
#include "tool/cli/json.hpp"

namespace spxsign {

/// Whether standard error is a terminal that can redraw a line.
bool stderr_is_screen();
/// The same, unless NO_COLOR is set.
bool stderr_takes_colour();
/// A failure here has nowhere to be reported, and is dropped.
void write_stderr(std::string_view text);

/// Lines are given raw and escaped here, so a caller cannot forget to. For the main thread only.
class Console {
public:
  void configure(bool json, bool quiet);
  [[nodiscard]] bool is_json() const { return json_; }
  [[nodiscard]] bool is_quiet() const { return quiet_; }

  /// For a command whose data goes to standard output: results move to standard error.
  void reserve_stdout() { results_to_stderr_ = true; }

  /// One operand passed. `file` may be empty. With --json: `details` after file, ok and reason; else `line`.
  void succeed(std::string_view file, std::string_view line, const Json& details = {});
  /// One operand, or the whole command, failed. `file` is the operand, if that is not the error's own file.
  void fail(const Error& error, std::string_view file = {}, const Json& details = {});

  /// A further line of a result for people. Silent with --json or -q.
  void line(std::string_view text);
  /// "  Name:        value", likewise.
  void field(std::string_view name, std::string_view value);
  /// On standard error; silent with -q.
  void note(std::string_view text);
  /// On standard error, always: what the operator must see before answering a question.
  void show(std::string_view text);
  void warn(std::string_view text);
  /// Our own text, unescaped and whatever the options, such as the help.
  void print(std::string_view text);

  /// Counts a failure for the exit status, and prints nothing.
  void lower_status(Reason reason);

  void flush();
  /// Flushes and gives the exit status: the lowest other than 0 that anything had.
  [[nodiscard]] int finish();

private:
  void record(std::string_view file, Reason reason, const Json& details);
  void diagnose(std::string_view label, std::string_view colour, std::string_view text);

  bool json_ = false;
  bool quiet_ = false;
  bool results_to_stderr_ = false;
  int status_ = 0;
  std::string pending_;
  std::string last_failure_;
  std::optional<Error> output_failure_;
};

} // namespace spxsign
