// Security against the number of signatures, as an SVG drawing.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace spxsign {

struct Curve {
  /// Of our own making, never outside text. A curve without one is drawn faintly, and left out of the legend.
  std::string name;
  /// Bits of security after 2 to the given power signatures.
  std::function<double(double)> bits;
  /// Marked with a dot.
  double log2_limit = 0;
};

/// The axes are chosen so that every curve's limit and decay can be seen.
std::string plot_security(std::string_view title, const std::vector<Curve>& curves);

} // namespace spxsign
