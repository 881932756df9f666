#include "repo/log/curl.hpp"

#include "core/base/encoding.hpp"
#include "core/base/failure.hpp"
#include "core/base/secret.hpp"
#include "core/base/text.hpp"
#include "repo/os/process/process.hpp"

namespace spxsign {
namespace {

/// Room for the line that curl adds after the answer.
constexpr std::size_t curl_report_limit = kib;

/// A line of curl's configuration.
std::string curl_setting(std::string_view name, std::string_view value) {
  std::string line = concat(name, " = \"");
  for (const char c : value) {
    line += c == '\n' ? "\\n" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  }
  return line + "\"\n";
}

constexpr std::string_view curl_get_settings = "location\nmax-redirs = 5\ncompressed\n";

/// `report` is what curl prints after each answer.
Launch curl_launch(Seconds time_limit, const std::string& report) {
  // --disable leaves ~/.curlrc unread, and must come first. A URL may hold a password, so it is no argument.
  return {"curl",
          {"curl", "--disable", "--silent", "--globoff", "--proto", "=http,https", "--max-time",
           std::to_string(time_limit), "--write-out", report, "--config", "-"}};
}

void configure_curl(const Process& curl, std::string_view settings) {
  // If curl does not read them, its status says why.
  failure_among({Reason::unwritable}, [&] { write_all(curl.input(), as_bytes(settings), "curl"); });
}

} // namespace

std::vector<std::string> get_many_with_curl(const std::vector<std::string>& urls, Seconds time_limit,
                                            std::size_t limit) {
  // No server can guess this, and so none can end its answer early.
  std::array<std::uint8_t, 16> random{};
  fill_random(random);
  const std::string boundary = to_hex(random);
  Process curl(curl_launch(time_limit, boundary + "%{http_code} %{exitcode}\\n"));
  std::string settings = concat(curl_get_settings, "fail\nfail-early\n");
  for (const std::string& url : urls) {
    settings += curl_setting("url", url);
  }
  configure_curl(curl, settings);
  std::string output;
  failure_among({Reason::limit}, [&] { output = curl.finish(limit).output; });

  std::vector<std::string> answers;
  std::string_view rest = output;
  for (std::size_t end = 0; (end = rest.find(boundary)) != std::string_view::npos;) {
    const std::string_view body = rest.substr(0, end);
    rest.remove_prefix(end + boundary.size());
    if (take_until(rest, '\n') != "200 0") {
      break;
    }
    answers.emplace_back(body);
  }
  return answers;
}

WebAnswer ask_with_curl(const WebRequest& request) {
  Process curl(curl_launch(request.time_limit, "\\n%{http_code} %{errormsg}"));
  configure_curl(curl, curl_setting("url", request.url) +
                           (request.body ? curl_setting("data-raw", *request.body) +
                                               curl_setting("header", "Content-Type: text/plain")
                                         : std::string(curl_get_settings)));

  Process::Outcome outcome;
  const bool flooded = failure_among({Reason::limit}, [&] {
                         outcome = curl.finish(request.answer_limit + curl_report_limit);
                       }).has_value();
  const std::size_t end = std::min(outcome.output.rfind('\n'), outcome.output.size());
  if (flooded || end > request.answer_limit) {
    throw over_limit("an answer", request.answer_limit);
  }
  if (outcome.status == status_not_run) {
    throw Error(Reason::unreadable, "cannot run curl", "install the package curl");
  }
  std::string_view report = trim(std::string_view(outcome.output).substr(end));
  const std::optional<std::uint64_t> status = parse_number(take_until(report, ' '));
  if (outcome.status != 0 || !status) {
    throw Error(Reason::unreadable, concat("no answer (curl ", outcome.status, ": ", report, ')'),
                "check the address and the network, and try again");
  }
  outcome.output.resize(end);
  return {*status, std::move(outcome.output)};
}

} // namespace spxsign
