#include "repo/apt/model/clock.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/apt/model/sources.hpp"

#include <algorithm>
#include <cstdlib>

namespace spxsign::apt {

ClockRule::ClockRule(const Config& config, const SuiteAddress& address)
    : ClockRule(config,
                [&](const SuiteAddress& other) { return other.list_prefix() == address.list_prefix(); }) {}

ClockRule::ClockRule(const Config& config, const std::function<bool(const SuiteAddress&)>& is_meant)
    : config_(config) {
  // Sources that cannot be read relax nothing, and are apt's to report.
  input_failure_of([&] {
    for (const ConfiguredSuite& suite : configured_suites(read_source_files(config))) {
      if (is_meant(suite.address) && !(suite.check_date.empty() && suite.date_max_future.empty())) {
        check_date_ = suite.check_date;
        date_max_future_ = suite.date_max_future;
      }
    }
  });
}

std::optional<Seconds> ClockRule::most_ahead(std::string_view label, Seconds least) const {
  const bool checks = check_date_.empty() ? parse_flag(config_.get("Acquire::Check-Date")).value_or(true)
                                          : parse_flag(check_date_).value_or(false);
  if (!checks) {
    return std::nullopt;
  }
  if (const Seconds own = std::strtoll(date_max_future_.c_str(), nullptr, 10); own != 0) {
    return std::max(own, least);
  }
  const std::string general = config_.get("Acquire::Max-FutureTime", "10");
  const std::string chosen =
      label.empty() ? general : config_.get(concat("Acquire::Max-FutureTime::", label), general);
  return std::max<Seconds>(std::strtoll(chosen.c_str(), nullptr, 0), least);
}

} // namespace spxsign::apt
