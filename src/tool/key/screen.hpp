// Showing a share to one holder, and having one typed.
#pragma once

#include "core/format/share/typing.hpp"
#include "tool/cli/terminal.hpp"

#include <functional>

namespace spxsign {

/// The terminal's alternate screen, which has no scrollback and is erased when this ends. A terminal that has
/// none does not echo what is typed.
class PrivateScreen {
public:
  explicit PrivateScreen(const Terminal& terminal);
  PrivateScreen(const PrivateScreen&) = delete;
  PrivateScreen& operator=(const PrivateScreen&) = delete;
  ~PrivateScreen();

  static bool can_erase();

  void erase() const;
  /// One line, escaped.
  void say(std::string_view text) const;
  void await_enter(std::string_view prompt) const;
  /// In numbered groups, laid out like the sheet.
  void show(const Share& share) const;

  /// Asks until `take` accepts a share, saying what was wrong with each that it did not. Where the mistakes
  /// can be placed, it asks for those groups alone. Returns false if an empty line is typed instead.
  [[nodiscard]] bool ask_for_share(const std::function<void(Share)>& take) const;

private:
  [[nodiscard]] SecretBuffer ask_secretly(std::string_view prompt) const;
  [[nodiscard]] TypedShare read_rows() const;
  /// Returns false if no group can be named, or if the holder would rather start again.
  [[nodiscard]] bool have_groups_retyped(TypedShare& typed) const;

  const Terminal& terminal_;
};

} // namespace spxsign
