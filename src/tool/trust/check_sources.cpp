#include "tool/trust/check_sources.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "tool/apt/source_details.hpp"

#include <algorithm>
#include <filesystem>

namespace spxsign {
namespace {

/// `what` is "release" or "signature".
std::optional<Error> staleness(std::string_view what, const std::optional<Time>& time,
                               const std::optional<Seconds>& most, Time now) {
  if (!most || (time && now - *time <= *most)) {
    return std::nullopt;
  }
  return Error(Reason::stale,
               time ? concat("its ", what, " is ", describe_span(now - *time), " old")
                    : concat("no ", what, " of it has been accepted"),
               "run apt-get update; if that brings nothing newer, try another mirror");
}

void check_source(const Invocation& invocation, const apt::SourceHealth& source, Time now) {
  const std::string title = source.address.title();
  const std::optional<Time> date = source.release ? std::optional(source.release->date) : std::nullopt;
  const std::optional<Time> signed_at =
      source.last_success ? std::optional(source.last_success->signed_at) : std::nullopt;
  const Json details = Json()
                           .set("type", "source")
                           .set("date", date)
                           .set("age_seconds", date ? std::optional(now - *date) : std::nullopt)
                           .merge(source_details(source));
  for (const std::optional<Error>& fault :
       {source.fault, staleness("release", date, invocation.span_back(check_max_age, now), now),
        staleness("signature", signed_at, invocation.span_back(check_signed_within, now), now)}) {
    if (fault) {
      invocation.console().fail(*fault, title, details);
      return;
    }
  }
  invocation.console().succeed(
      title,
      concat(title, date ? ": its release is " + describe_span(now - *date) + " old" : ": no lists yet"),
      details);
}

/// Also for a file that is gone.
bool names_same_store(const std::string& a, const std::string& b) {
  std::error_code ignored;
  const std::filesystem::path first =
      std::filesystem::weakly_canonical(std::filesystem::absolute(a), ignored);
  return !first.empty() && first == std::filesystem::weakly_canonical(std::filesystem::absolute(b), ignored);
}

} // namespace

bool check_sources(const Invocation& invocation, const std::vector<std::string>& stores, Time now) {
  const bool asked =
      invocation.span_back(check_max_age, now) || invocation.span_back(check_signed_within, now);
  if (!asked && stores.empty()) {
    return false;
  }
  const std::optional<apt::Config> installed = asked ? apt::Config::current() : apt::Config::if_installed();
  if (!installed) {
    return false;
  }
  const apt::Config& config = *installed;
  const bool checks_apts_store = std::ranges::any_of(
      stores, [&](const std::string& store) { return names_same_store(store, config.store_path()); });
  if (!asked && !checks_apts_store) {
    return false;
  }
  const apt::Survey survey(config);
  std::vector<apt::SourceHealth> sources;
  if (const auto failure = input_failure_of([&] { sources = apt::examine_sources(config, survey, now); })) {
    // Where nothing is enrolled, apt's sources are no part of what was asked.
    if (asked || !survey.enrolments().all().empty()) {
      throw Error(*failure);
    }
    invocation.console().warn("apt's sources were not checked: " + failure->message());
  }
  std::erase_if(sources, [](const auto& source) { return source.state == apt::SourceState::unprotected; });
  for (const apt::SourceHealth& source : sources) {
    check_source(invocation, source, now);
    warn_about_source(invocation.console(), source);
  }
  for (const Error& error : survey.enrolments().unreadable_files()) {
    invocation.console().fail(error);
  }
  if (asked && sources.empty()) {
    invocation.console().warn("none of apt's sources is enrolled, so there is no release to check");
  }
  return checks_apts_store;
}

} // namespace spxsign
