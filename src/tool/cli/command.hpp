// Commands and options as data. Parsing, --help and shell completion all read these tables.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace spxsign {

class Invocation;

struct Option {
  /// "--output", or "-o,--output" with a short form.
  std::string_view names;
  /// What the help calls its value; empty for a flag.
  std::string_view value;
  std::string_view help;
  bool repeatable = false;

  [[nodiscard]] constexpr std::string_view long_name() const { return names.substr(names.find("--")); }
  [[nodiscard]] constexpr std::string_view short_name() const {
    return names.substr(0, names[1] == '-' ? 0 : 2);
  }
  [[nodiscard]] constexpr bool is_called(std::string_view word) const {
    return !word.empty() && (word == long_name() || word == short_name());
  }
};

inline constexpr bool repeatable = true;

struct Command {
  /// One word or two: "sign", "trust add".
  std::string_view name;
  /// As the help shows them, which also fixes how many there may be: "FILE PART...", "[NAME]".
  std::string_view operands;
  /// One line. A command without one is for other programs to call, and is not listed.
  std::string_view summary;
  std::vector<Option> options;
  /// Reports through the invocation's console, or throws.
  void (*run)(Invocation&) = nullptr;
};

/// Options that stand before or after any command.
namespace global {
inline constexpr Option store{"--store", "PATH", "Use this trust store alone"};
inline constexpr Option json{"--json", "", "Print one JSON object a line"};
inline constexpr Option quiet{"-q,--quiet", "", "Print only warnings and errors"};
inline constexpr Option jobs{"-j,--jobs", "N", "Use N threads (default: one for each core)"};
inline constexpr Option yes{"--yes", "", "Answer yes to every question"};
inline constexpr Option experimental{"--experimental", "", "Allow keys of the research tier"};
inline constexpr Option passphrase_file{"--passphrase-file", "FILE",
                                        "Take the passphrase from the first line of FILE"};
inline constexpr Option passphrase_fd{"--passphrase-fd", "N", "Take the passphrase from descriptor N"};
inline constexpr Option passphrase_env{"--passphrase-env", "NAME",
                                       "Take the passphrase from the variable NAME"};
inline constexpr Option passphrase_command{"--passphrase-command", "COMMAND", "Take what COMMAND prints"};
inline constexpr Option no_passphrase{"--no-passphrase", "", "Use no passphrase, and never ask for one"};
inline constexpr Option files_from{"--files-from", "FILE", "Read more operands from FILE, one a line"};
inline constexpr Option help{"-h,--help", "", "Show the help"};
inline constexpr Option version{"--version", "", "Show the version"};

inline constexpr auto options =
    std::to_array({store, json, quiet, jobs, yes, experimental, passphrase_file, passphrase_fd,
                   passphrase_env, passphrase_command, no_passphrase, files_from, help, version});
} // namespace global

} // namespace spxsign
