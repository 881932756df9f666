// Sorts the words of a command line into options and operands.
#pragma once

#include "tool/cli/command.hpp"

#include <map>
#include <string>

namespace spxsign {

struct Arguments {
  /// By long name. A flag has one empty value.
  std::map<std::string_view, std::vector<std::string>> options;
  std::vector<std::string> operands;
  /// Words that look like options but are none of those asked for.
  std::vector<std::string> unknown;
};

/// Throws Reason::usage.
Arguments parse_arguments(const std::vector<Option>& options, std::vector<std::string> words);

} // namespace spxsign
