// `apt status` in the text format of Prometheus.
#pragma once

#include "repo/apt/admin/dpkg_setup.hpp"
#include "repo/apt/admin/health.hpp"

namespace spxsign {

/// `ok` is whether the command exits with 0.
std::string status_metrics(const std::vector<apt::SourceHealth>& sources, bool requires_all,
                           const apt::DpkgCheck& dpkg, bool ok);

} // namespace spxsign
