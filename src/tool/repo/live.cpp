#include "tool/repo/live.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>

namespace spxsign {

bool is_uri(const std::string& word) {
  const std::size_t colon = word.find(':');
  return colon != 0 && colon < word.find('/') && !exists(word);
}

apt::Uri fetchable_uri(const std::string& word) {
  if (!is_uri(word)) {
    throw usage_error(concat('"', word, "\" is not a URI"), "write file: before a folder's full path");
  }
  apt::Uri uri = apt::Uri::parse(word);
  if (!uri.is_web() && !uri.is_local()) {
    throw usage_error("cannot be fetched",
                      "give an http, https or file URI; for a mirror list, one of its mirrors")
        .about(uri.shown());
  }
  return uri;
}

bool names_live_suites(const Invocation& call) {
  const auto is_plainly_uri = [](const std::string& operand) {
    return is_uri(operand) && operand.find(":/") != std::string::npos;
  };
  const bool has_suite = call.has(live_option::suite);
  if (!has_suite && (call.has(live_option::origin) || std::ranges::any_of(call.operands(), is_plainly_uri))) {
    throw usage_error(call.has(live_option::origin) ? "--origin goes with --suite"
                                                    : "a URI goes with --suite",
                      "name the suite as apt's sources do, such as --suite stable");
  }
  return has_suite;
}

bool for_each_live_suite(const Invocation& call, const std::optional<apt::Uri>& signatures,
                         const std::function<void(apt::LiveSuite&)>& work) {
  std::vector<apt::SuiteAddress> addresses;
  for (const std::string& operand : call.operands()) {
    for (const std::string& name : call.values(live_option::suite)) {
      addresses.push_back(
          {fetchable_uri(operand), name.empty() ? throw usage_error("--suite names no suite") : name});
    }
  }
  const apt::Config config = apt::Config::current();
  bool complete = true;
  for (const apt::SuiteAddress& address : addresses) {
    const std::string name = apt::live_name(address);
    const std::optional<Error> failure = attempt([&] {
      apt::LiveSuite live(config, address, signatures,
                          [&](const std::string& text) { call.console().warn(concat(name, ": ", text)); });
      work(live);
    });
    if (failure) {
      call.console().fail(*failure, name);
      complete = false;
    }
  }
  return complete;
}

} // namespace spxsign
