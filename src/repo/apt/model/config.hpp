// apt's configuration, as apt hands it to methods and hooks, and the places that follow from it.
#pragma once

#include "repo/apt/model/message.hpp"

#include <map>

namespace spxsign::apt {

class Config {
public:
  /// Asks apt-config, and so honours APT_CONFIG.
  static Config current();
  /// The same, but nothing on a machine that has no apt.
  static std::optional<Config> if_installed();
  /// From lines of the form name=value, both sides %-escaped.
  static Config from_lines(std::string_view lines);
  static Config from_message(const Message& configuration);

  /// What apt sends a method before the first request.
  [[nodiscard]] Message message() const;

  /// Names match in any letter case. An empty value counts as none.
  [[nodiscard]] std::string get(std::string_view name, std::string_view otherwise = "") const;
  /// The items of a list are all called "name::".
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  /// A path below Dir, completed from its parents as apt's FindFile does. Empty if it is not set.
  [[nodiscard]] std::string path(std::string_view name) const;

  /// `relative` below apt's Dir.
  [[nodiscard]] std::string rooted(std::string_view relative) const;
  [[nodiscard]] std::string store_path() const;
  [[nodiscard]] std::string lists_directory() const { return path("Dir::State::lists"); }
  /// The program that apt runs for a scheme.
  [[nodiscard]] std::string method_path(std::string_view scheme) const;
  [[nodiscard]] std::string sandbox_user() const { return get("APT::Sandbox::User"); }

private:
  void add(std::string_view item);

  std::multimap<std::string, std::string> items_;
};

/// apt's spellings of yes and no.
std::optional<bool> parse_flag(std::string_view text);

} // namespace spxsign::apt
