#include "tool/params/commands.hpp"

#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "repo/os/file/output.hpp"
#include "repo/signing/overwrite.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/commands.hpp"
#include "tool/params/numbers.hpp"
#include "tool/params/profile.hpp"

#include <charconv>
#include <cmath>

namespace spxsign {
namespace {

void list_sets(Invocation& invocation) {
  const std::string pattern = invocation.operands().empty() ? "" : invocation.operands().front();
  std::vector<TableRow> rows = {
      {"Algorithm", "Tier", "Limit", "Public key", "Signature", "Hashes: keygen", "sign", "verify"}};
  for (const Scheme* scheme : all_schemes()) {
    if (pattern != tier_name(scheme->tier) &&
        !glob_matches(concat('*', lower_case(pattern), '*'), lower_case(scheme->name))) {
      continue;
    }
    const SchemeProfile profile(*scheme);
    invocation.console().succeed("", "", profile.to_json());
    rows.push_back({scheme->name, std::string(tier_name(scheme->tier)), power_of_two(scheme->log2_signatures),
                    with_commas(scheme->public_key_size), with_commas(scheme->signature_size),
                    with_commas(profile.cost.generate), with_commas(profile.cost.sign),
                    with_commas(profile.cost.verify)});
  }
  if (rows.size() == 1) {
    throw usage_error(concat("no algorithm or tier matches \"", pattern, '"'),
                      "\"spxsign params list\" shows all");
  }
  print_table(invocation.console(), rows, 3);
}

/// "2^20", or a whole number in any usual notation, such as "5000" or "1.2e9".
std::optional<double> parse_log2_count(std::string_view text) {
  if (text.find('^') != std::string_view::npos) {
    const auto base = parse_number(take_until(text, '^'));
    const auto exponent = parse_number(text);
    return base > 0U && exponent ? std::optional(std::log2(*base) * static_cast<double>(*exponent))
                                 : std::nullopt;
  }
  double count = 0;
  const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), count);
  const bool is_count =
      problem == std::errc() && stop == text.data() + text.size() && count >= 1 && count == std::floor(count);
  return is_count ? std::optional(std::log2(count)) : std::nullopt;
}

} // namespace

std::optional<double> log2_count(const Invocation& invocation, const Option& option, unsigned most) {
  const std::optional<std::string> text = invocation.value(option);
  const std::optional<double> count = text ? parse_log2_count(*text) : std::nullopt;
  if (text && (!count || *count > most)) {
    throw usage_error(concat(option.long_name(), " takes a count from 1 to 2^", most, ", not \"", *text, '"'),
                      "write it as 5000, 2^20 or 1.2e9");
  }
  return count;
}

void write_plot(const Invocation& invocation, std::string_view title, const std::vector<Curve>& curves) {
  if (const std::optional<std::string> path = invocation.value(svg_option); path && !curves.empty()) {
    if (path == standard_stream) {
      invocation.console().reserve_stdout();
    }
    require_other_file(*path, {});
    write_file(*path, as_bytes(plot_security(title, curves)), named_output);
  }
}

std::vector<Command> params_commands() {
  return {
      {"params list", "[PATTERN]", "List the algorithms with their sizes, costs and limits", {}, list_sets},
      params_show_command(),
      params_search_command()};
}

} // namespace spxsign
