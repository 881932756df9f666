// Questions at the operator's terminal.
#pragma once

#include "core/base/secret.hpp"
#include "repo/os/file/descriptor.hpp"

namespace spxsign {

class Terminal {
public:
  /// Nothing in a pipeline or a CI job, where no one would answer.
  static std::optional<Terminal> find();
  /// Throws "there is no terminal to `purpose`" with `hint`, which names the option to give.
  static Terminal open(std::string_view purpose, std::string hint);

  /// Unescaped, and never through standard output: fit for control codes and for showing a secret.
  void write(std::string_view text) const;

  enum class Echo { off, on };
  /// One line without its end. Throws Reason::declined at the end of input. The prompt is escaped.
  [[nodiscard]] SecretBuffer ask(std::string_view prompt, Echo echo) const;
  [[nodiscard]] bool confirm(std::string_view question) const;

private:
  explicit Terminal(Descriptor device) : device_(std::move(device)) {}

  Descriptor device_;
};

} // namespace spxsign
