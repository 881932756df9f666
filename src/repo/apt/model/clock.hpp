// How far ahead of the clock apt lets a release be dated (debReleaseIndex::Load in debmetaindex.cc).
#pragma once

#include "core/base/time.hpp"
#include "repo/apt/model/address.hpp"
#include "repo/apt/model/config.hpp"

#include <functional>

namespace spxsign::apt {

/// Refers to the configuration.
class ClockRule {
public:
  /// Reads the options of that suite's sources, which go before the configuration.
  ClockRule(const Config& config, const SuiteAddress& address);
  /// The same for all sources that `is_meant`.
  ClockRule(const Config& config, const std::function<bool(const SuiteAddress&)>& is_meant);

  /// For a release with this Label. Nothing if apt does not check dates. Never less than `least`: where apt
  /// is stricter than that, it refuses the release itself.
  [[nodiscard]] std::optional<Seconds> most_ahead(std::string_view label, Seconds least) const;

private:
  const Config& config_;
  std::string check_date_;
  std::string date_max_future_;
};

} // namespace spxsign::apt
