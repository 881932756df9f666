// params search: the sets that are worth having for a level of security and a number of signatures.
#include "core/crypto/params/search.hpp"

#include "core/base/text.hpp"
#include "core/crypto/params/security.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/params/commands.hpp"
#include "tool/params/numbers.hpp"
#include "tool/params/profile.hpp"

#include <algorithm>
#include <cmath>

namespace spxsign {
namespace {

constexpr Option bits_option{"--bits", "N", "Bits of security, up to 256 (default: 128)"};
constexpr Option hashes_option{"--max-hashes", "N", "The most hash calls for a signature (default: 1e9)"};
constexpr Option chain_option{"-w,--winternitz", "W", "A chain length to try: 4, 8, 16 or 256 (default: 16)",
                              repeatable};

/// How forgiving a set is shows after 2 to this power times too many signatures.
constexpr int log2_overuse = 10;

params::Goal goal_of(const Invocation& invocation) {
  static_cast<void>(invocation.required(signatures_option));
  params::Goal goal{.bits = static_cast<unsigned>(invocation.number(bits_option, 64, 256).value_or(128)),
                    .log2_signatures = *log2_count(invocation, signatures_option, 64)};
  if (const std::optional<double> hashes = log2_count(invocation, hashes_option, 40)) {
    goal.most_hashes = std::llround(std::exp2(*hashes));
  }
  if (invocation.has(chain_option)) {
    goal.chain_lengths.clear();
  }
  for (const std::string& text : invocation.values(chain_option)) {
    const std::uint64_t w = parse_number(text).value_or(0);
    if (w != 4 && w != 8 && w != 16 && w != 256) {
      throw usage_error(concat("-w takes 4, 8, 16 or 256, not \"", text, '"'));
    }
    goal.chain_lengths.push_back(static_cast<unsigned>(w));
  }
  return goal;
}

/// As in Figures 4 to 6 of the parameter note: every set faintly, and a few in colour.
std::vector<Curve> curves_of(const std::vector<slhdsa::Parameters>& sets, double log2_signatures) {
  std::vector<Curve> curves;
  for (const slhdsa::Parameters& parameters : sets) {
    std::string name = short_name_of(parameters);
    if (name.empty() && (parameters == sets.front() || parameters == sets.back())) {
      name = concat(parameters == sets.front() ? "the smallest, " : "the fastest, ", spelled_out(parameters));
    }
    curves.push_back(
        {name.empty() ? name : concat(name, " (", with_commas(parameters.signature_size()), " bytes)"),
         [parameters](double count) { return params::total_bits(parameters, count); }, log2_signatures});
  }
  return curves;
}

void search_sets(Invocation& invocation) {
  const params::Goal goal = goal_of(invocation);
  const std::string wanted =
      concat(goal.bits, " bits after ", power_of_two(goal.log2_signatures), " signatures");
  const std::vector<slhdsa::Parameters> sets = params::search(goal);
  if (sets.empty()) {
    throw Error(Reason::limit,
                concat("no set keeps ", wanted, " within ", count_of(goal.most_hashes, "hash call")),
                "raise --max-hashes");
  }
  write_plot(invocation, concat("The best sets for ", wanted), curves_of(sets, goal.log2_signatures));

  std::vector<TableRow> rows = {{"Set", "Built in", "Signature", "Hashes: sign", "verify", "FORS bits",
                                 concat("at ", power_of_two(goal.log2_signatures + log2_overuse))}};
  for (const slhdsa::Parameters& parameters : sets) {
    const params::Cost cost = params::cost_of(parameters);
    const double bits = params::fors_bits(parameters, goal.log2_signatures);
    const double overused = params::fors_bits(parameters, goal.log2_signatures + log2_overuse);
    const std::string built_in = short_name_of(parameters);
    rows.push_back({spelled_out(parameters), built_in, with_commas(parameters.signature_size()),
                    with_commas(cost.sign), with_commas(cost.verify), decimal(bits, 2),
                    decimal(overused, 1)});
    invocation.console().succeed(
        "", "",
        Json()
            .set("algorithm", spelled_out(parameters))
            .set("built_in", built_in.empty() ? std::nullopt : std::optional(built_in))
            .set("signature_size", parameters.signature_size())
            .merge(to_json(parameters, cost))
            .set("fors_bits", bits)
            .set("overused_fors_bits", overused));
  }
  print_table(invocation.console(), rows, 2);
}

} // namespace

Command params_search_command() {
  return {"params search",
          "",
          "Find the sets that nothing beats on both size and signing cost",
          {bits_option, signatures_option, hashes_option, chain_option, svg_option},
          search_sets};
}

} // namespace spxsign
