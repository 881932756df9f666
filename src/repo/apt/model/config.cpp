#include "repo/apt/model/config.hpp"

#include "core/base/text.hpp"
#include "repo/apt/model/uri.hpp"
#include "repo/os/file/path.hpp"
#include "repo/os/process/process.hpp"

#include <algorithm>
#include <cstdlib>

namespace spxsign::apt {
namespace {

bool is_anchored(std::string_view path) {
  return path.starts_with('/') || path.starts_with("./") || path.starts_with("../") || path.starts_with("~/");
}

Error no_configuration(std::string hint) {
  return {Reason::unreadable, "cannot get apt's configuration from apt-config", std::move(hint)};
}

} // namespace

std::optional<Config> Config::if_installed() {
  const Launch dump{"apt-config", {"apt-config", "dump", "--no-empty", "--format", "%F=%V%n"}};
  const auto [status, lines] = Process(dump).finish(16 * mib);
  if (status == status_not_run) {
    return std::nullopt;
  }
  if (status != 0) {
    throw no_configuration("correct what `apt-config dump` complains of");
  }
  return from_lines(lines);
}

Config Config::current() {
  std::optional<Config> config = if_installed();
  return config ? std::move(*config) : throw no_configuration("install apt");
}

Config Config::from_lines(std::string_view lines) {
  Config config;
  while (!lines.empty()) {
    config.add(take_until(lines, '\n'));
  }
  return config;
}

Config Config::from_message(const Message& configuration) {
  Config config;
  for (const auto& [name, item] : configuration.fields) {
    if (equal_ignoring_case(name, "Config-Item")) {
      config.add(item);
    }
  }
  return config;
}

Message Config::message() const {
  Message configuration{Code::configuration, {{"Config-Item", "Acquire::Send-URI-Encoded=1"}}};
  for (const auto& [name, value] : items_) {
    configuration.fields.emplace_back("Config-Item", concat(quote(name, "=\""), '=', quote(value)));
  }
  return configuration;
}

void Config::add(std::string_view item) {
  const std::string_view name = take_until(item, '=');
  if (!item.empty()) {
    items_.emplace(lower_case(unquote(name)), unquote(item));
  }
}

std::string Config::get(std::string_view name, std::string_view otherwise) const {
  const std::vector<std::string> values = all(name);
  return values.empty() ? std::string(otherwise) : values.back();
}

std::vector<std::string> Config::all(std::string_view name) const {
  std::vector<std::string> values;
  for (auto [item, end] = items_.equal_range(lower_case(name)); item != end; ++item) {
    values.push_back(item->second);
  }
  return values;
}

std::string Config::path(std::string_view name) const {
  std::string path = get(name);
  if (path.empty()) {
    return path;
  }
  for (std::size_t end = 0; !is_anchored(path) && (end = name.rfind("::")) != std::string_view::npos;) {
    name = name.substr(0, end);
    path = join_path(get(name), path);
  }
  return path.starts_with("/dev/null") ? "/dev/null" : get("RootDir") + path;
}

std::string Config::rooted(std::string_view relative) const {
  return join_path(path("Dir"), trim(relative, "/"));
}

std::string Config::store_path() const {
  const std::string configured = path("Dir::Spxsign::Store");
  return configured.empty() ? rooted("var/lib/spxsign/trust.db") : configured;
}

std::string Config::method_path(std::string_view scheme) const {
  const std::string configured = path(concat("Dir::Bin::Methods::", scheme));
  return configured.empty() ? join_path(path("Dir::Bin::Methods"), scheme) : configured;
}

std::optional<bool> parse_flag(std::string_view text) {
  const auto among = [word = lower_case(text)](std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
  };
  // apt also takes whatever strtol reads as 0 or 1.
  const std::string digits(text);
  char* end = nullptr;
  const long number = std::strtol(digits.c_str(), &end, 0);
  if (!digits.empty() && *end == '\0' && (number == 0 || number == 1)) {
    return number == 1;
  }
  if (among({"yes", "true", "with", "on", "enable"})) {
    return true;
  }
  return among({"no", "false", "without", "off", "disable"}) ? std::optional(false) : std::nullopt;
}

} // namespace spxsign::apt
