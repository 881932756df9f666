#include "tool/apt/metrics.hpp"

#include "core/base/text.hpp"

#include <map>

namespace spxsign {
namespace {

std::string metric_label(std::string_view name, std::string_view value) {
  std::string text = concat(name, "=\"");
  for (const char c : printable(value)) {
    text += concat(c == '"' || c == '\\' ? "\\" : "", c);
  }
  return text + '"';
}

/// The format wants each metric's samples together, and no two with the same labels.
class Gauges {
public:
  void set(std::string_view name, std::string_view help, const std::string& labels, std::int64_t value) {
    Gauge& gauge = gauges_[concat("spxsign_apt_", name)];
    gauge.help = help;
    gauge.samples.try_emplace(labels.empty() ? "" : concat('{', labels, '}'), value);
  }

  [[nodiscard]] std::string text() const {
    std::string text;
    for (const auto& [name, gauge] : gauges_) {
      text += concat("# HELP ", name, ' ', gauge.help, "\n# TYPE ", name, " gauge\n");
      for (const auto& [labels, value] : gauge.samples) {
        text += concat(name, labels, ' ', value, '\n');
      }
    }
    return text;
  }

private:
  struct Gauge {
    std::string help;
    std::map<std::string, std::int64_t> samples;
  };

  std::map<std::string, Gauge> gauges_;
};

void add_source_gauges(Gauges& gauges, const apt::SourceHealth& source) {
  using enum apt::SourceState;
  const std::string labels = concat(metric_label("uri", (source.address.repository / "").shown()), ',',
                                    metric_label("suite", source.address.suite));
  for (const apt::SourceState state : {unprotected, reporting, pending, healthy, held, broken}) {
    gauges.set("source_state", "1 for the state that the source is in.",
               concat(labels, ',', metric_label("state", state_word(state))), state == source.state ? 1 : 0);
  }
  if (source.state == unprotected) {
    return;
  }
  gauges.set("source_would_refuse", "1 if the source is report-only, and enforcing it would hold it back.",
             labels, source.would_refuse ? 1 : 0);
  gauges.set("source_lagging", "1 while a mirror or a signature that lags is tolerated.", labels,
             source.last_lag && source.last_lag->stands ? 1 : 0);
  const auto set_time = [&](std::string_view name, std::string_view help, std::optional<Time> time) {
    if (time) {
      gauges.set(concat("source_", name, "_timestamp_seconds"), help, labels, time->since_1970);
    }
  };
  if (source.release) {
    set_time("release", "The date of the release in apt's lists.", source.release->date);
  }
  if (const std::optional<apt::Success>& success = source.last_success) {
    set_time("last_success", "When an update last passed a release.", success->time);
    set_time("signed", "When that release was signed.", success->signed_at);
    set_time("expiry", "When its signature expires.", success->expires);
  }
  set_time("grace_deadline", "When the running grace period ends.", source.grace_deadline);
}

} // namespace

std::string status_metrics(const std::vector<apt::SourceHealth>& sources, bool requires_all,
                           const apt::DpkgCheck& dpkg, bool ok) {
  Gauges gauges;
  gauges.set("ok", "1 if spxsign apt status exits with 0.", "", ok ? 1 : 0);
  gauges.set("require_all", "1 if every package needs an enrolled source or a signature.", "",
             requires_all ? 1 : 0);
  gauges.set("dpkg_check", "1 if dpkg checks each package itself.", "", dpkg.wanted && !dpkg.fault ? 1 : 0);
  for (const apt::SourceHealth& source : sources) {
    add_source_gauges(gauges, source);
  }
  return gauges.text();
}

} // namespace spxsign
