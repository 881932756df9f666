#include "tool/params/plot.hpp"

#include "core/base/text.hpp"
#include "tool/params/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace spxsign {
namespace {

constexpr int drawing_width = 760;
constexpr int plot_left = 70;
constexpr int plot_right = 730;
constexpr int plot_top = 50;
constexpr int plot_bottom = 420;
constexpr int legend_top = plot_bottom + 70;
constexpr int legend_line = 20;
constexpr int samples_per_doubling = 4;

/// Okabe and Ito's colours, which stay apart for colour-blind readers. Dashes tell further curves apart.
constexpr std::array curve_colours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000"};

struct Axes {
  int first_power = 0;
  int last_power = 0;
  int most_bits = 0;

  [[nodiscard]] std::string x(double power) const {
    return decimal(std::lerp(plot_left, plot_right, (power - first_power) / (last_power - first_power)), 1);
  }
  [[nodiscard]] std::string y(double bits) const {
    return decimal(std::lerp(plot_bottom, plot_top, bits / most_bits), 1);
  }
};

int round_up(double value, int step) { return static_cast<int>(std::ceil(value / step)) * step; }

Axes axes_for(const std::vector<Curve>& curves) {
  constexpr int powers_before = 10;
  constexpr int powers_after = 25;
  const auto [earliest, latest] = std::ranges::minmax_element(curves, {}, &Curve::log2_limit);
  Axes axes{.first_power = std::max(0, round_up(earliest->log2_limit, 5) - powers_before),
            .last_power = round_up(latest->log2_limit, 5) + powers_after};
  for (const Curve& curve : curves) {
    axes.most_bits = std::max(axes.most_bits, round_up(curve.bits(axes.first_power) + 1, 16));
  }
  return axes;
}

std::string label(std::string_view x, std::string_view y, std::string_view style, std::string_view text) {
  return concat("<text x=\"", x, "\" y=\"", y, "\" ", style, '>', text, "</text>\n");
}

std::string path(std::string_view style, std::string_view steps) {
  return concat("<path fill=\"none\" ", style, " d=\"", steps, "\"/>\n");
}

std::string grid(const Axes& axes) {
  constexpr std::string_view faint = R"(stroke="#e4e4e4")";
  constexpr std::string_view centred = R"(text-anchor="middle")";
  std::string svg;
  for (int power = axes.first_power; power <= axes.last_power; power += 5) {
    svg += path(faint, concat('M', axes.x(power), ' ', plot_top, 'V', plot_bottom));
    svg += label(axes.x(power), concat(plot_bottom + 22), centred,
                 concat(R"(2<tspan dy="-6" font-size="10">)", power, "</tspan>"));
  }
  for (int bits = 0; bits <= axes.most_bits; bits += axes.most_bits > 160 ? 32 : 16) {
    svg += path(faint, concat('M', plot_left, ' ', axes.y(bits), 'H', plot_right));
    svg += label(concat(plot_left - 8), axes.y(bits), R"(text-anchor="end" dy="4")", concat(bits));
  }
  svg += path(R"(stroke="#555")", concat('M', plot_left, ' ', plot_top, 'V', plot_bottom, 'H', plot_right));
  svg += label(concat((plot_left + plot_right) / 2), concat(plot_bottom + 46), centred,
               "Signatures made with one key (a dot marks the limit)");
  return svg + label(concat(-(plot_top + plot_bottom) / 2), "24",
                     concat(centred, " transform=\"rotate(-90)\""), "Bits of security");
}

std::string trace(const Curve& curve, const Axes& axes) {
  std::string steps;
  for (int i = axes.first_power * samples_per_doubling; i <= axes.last_power * samples_per_doubling; ++i) {
    const double power = static_cast<double>(i) / samples_per_doubling;
    steps += concat(steps.empty() ? 'M' : 'L', axes.x(power), ' ', axes.y(curve.bits(power)));
  }
  return steps;
}

/// The curve, its dot, and its line of the legend.
std::string named_curve(const Curve& curve, const Axes& axes, std::size_t place) {
  const std::string_view colour = curve_colours[place % curve_colours.size()];
  const std::size_t dashes = place / curve_colours.size();
  const std::string style = concat("stroke=\"", colour, R"(" stroke-width="2" stroke-dasharray=")",
                                   dashes == 0 ? "none" : concat(12 / dashes + 1, " 4"), '"');
  const std::string y = concat(legend_top + place * legend_line);
  return concat(path(style, concat(trace(curve, axes), 'M', plot_left, ' ', y, "h30")), "<circle cx=\"",
                axes.x(curve.log2_limit), "\" cy=\"", axes.y(curve.bits(curve.log2_limit)),
                R"(" r="4" fill=")", colour, "\"/>\n",
                label(concat(plot_left + 38), y, R"(dy="4")", curve.name));
}

} // namespace

std::string plot_security(std::string_view title, const std::vector<Curve>& curves) {
  const Axes axes = axes_for(curves);
  std::string behind = grid(axes);
  std::string in_front;
  std::size_t named = 0;
  for (const Curve& curve : curves) {
    if (curve.name.empty()) {
      behind += path(R"(stroke="#999" stroke-opacity="0.5")", trace(curve, axes));
    } else {
      in_front += named_curve(curve, axes, named++);
    }
  }
  const std::size_t height = legend_top + named * legend_line;
  return concat(R"(<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="13" width=")",
                drawing_width, "\" height=\"", height, "\" viewBox=\"0 0 ", drawing_width, ' ', height,
                "\">\n<title>", title, "</title>\n", R"(<rect width="100%" height="100%" fill="white"/>)",
                '\n', label(concat(plot_left), "30", R"(font-size="16" font-weight="bold")", title), behind,
                in_front, "</svg>\n");
}

} // namespace spxsign
