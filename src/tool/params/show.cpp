// params show: how a set's security falls as one key signs more and more.
#include "core/base/text.hpp"
#include "core/crypto/params/security.hpp"
#include "core/crypto/registry/registry.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/params/commands.hpp"
#include "tool/params/numbers.hpp"
#include "tool/params/profile.hpp"

#include <set>

namespace spxsign {
namespace {

/// One table, for people and for --json.
struct Findings {
  std::vector<TableRow> rows;
  std::vector<Json> objects;
};

/// The limit, steps on both sides of it, and the count that was asked about.
std::set<double> counts_to_show(double limit, std::optional<double> asked) {
  std::set<double> counts = {0, asked.value_or(0)};
  for (const int step : {-10, -5, 0, 1, 2, 4, 6, 8, 10, 15, 20}) {
    counts.insert(std::max(0.0, limit + step));
  }
  return counts;
}

Findings fors_decay(const slhdsa::Parameters& parameters, const std::set<double>& counts) {
  Findings table{{{"Signatures", "FORS bits", "Total bits"}}, {}};
  for (const double count : counts) {
    const double fors = params::fors_bits(parameters, count);
    const double total = params::total_bits(parameters, count);
    table.rows.push_back({power_of_two(count), decimal(fors, 2), decimal(total, 2)});
    table.objects.push_back(
        Json().set("log2_signatures", count).set("fors_bits", fors).set("total_bits", total));
  }
  return table;
}

Findings pors_decay(const gravity::Parameters& parameters, const std::set<double>& counts) {
  Findings table{{{"Signatures", "PORS bits", "Total bits", "Quantum bits"}}, {}};
  for (const double count : counts) {
    const auto [pors, total, quantum] = params::gravity_security(parameters, count);
    table.rows.push_back({power_of_two(count), decimal(pors, 1), decimal(total, 1), decimal(quantum, 1)});
    table.objects.push_back(Json()
                                .set("log2_signatures", count)
                                .set("pors_bits", pors)
                                .set("total_bits", total)
                                .set("quantum_bits", quantum));
  }
  return table;
}

Findings horst_decay(const std::set<double>& counts) {
  Findings table{{{"Signatures", "Most uses of a HORST key", "HORST bits", "Total bits", "Quantum bits"}},
                 {}};
  for (const double count : counts) {
    const params::Sphincs256Security security = params::sphincs256_security(count);
    const double horst = params::horst_bits(security.uses);
    table.rows.push_back({power_of_two(count), with_commas(security.uses), decimal(horst, 1),
                          decimal(security.classical_bits, 1), decimal(security.quantum_bits, 1)});
    table.objects.push_back(Json()
                                .set("log2_signatures", count)
                                .set("uses", security.uses)
                                .set("horst_bits", horst)
                                .set("total_bits", security.classical_bits)
                                .set("quantum_bits", security.quantum_bits));
  }
  return table;
}

/// What the unlikely cases that horst_decay leaves out would cost, down to a chance of about 2^-128.
Findings horst_bad_luck(double count) {
  constexpr unsigned rows = 10;
  Findings table{{{"Uses of one HORST key", concat("Chance in ", power_of_two(count), " signatures"),
                   "HORST bits", "Quantum"}},
                 {}};
  const unsigned first = std::max(params::sphincs256_security(count).uses, 2U) - 1;
  for (unsigned uses = first; uses < first + rows; ++uses) {
    const double chance = params::horst_reuse_chance(uses, count);
    const double bits = params::horst_bits(uses);
    table.rows.push_back(
        {with_commas(uses), concat("2^", decimal(chance, 1)), decimal(bits, 1), decimal(bits / 2, 1)});
    table.objects.push_back(Json().set("uses", uses).set("log2_chance", chance).set("horst_bits", bits));
  }
  return table;
}

void print_facts(Console& console, const SchemeProfile& profile) {
  const Scheme& scheme = profile.scheme;
  const slhdsa::Parameters& parameters = profile.parameters;
  console.field("Tier", tier_name(scheme.tier));
  console.field("Parameters",
                concat("n=", parameters.n, " h=", parameters.h, " d=", parameters.d, " a=", parameters.a,
                       " k=", parameters.k, " w=", parameters.w,
                       profile.few_time == FewTime::fors   ? concat(" m=", parameters.digest_size())
                       : profile.few_time == FewTime::pors ? concat(" c=", profile.gravity.c)
                                                           : ""));
  console.field("Bytes", concat(with_commas(scheme.signature_size), " in a signature, ",
                                with_commas(scheme.public_key_size), " in a public key, ",
                                with_commas(scheme.secret_key_size), " in a secret key"));
  console.field("Hash calls",
                concat(with_commas(profile.cost.generate), " for a key, ", with_commas(profile.cost.sign),
                       " to sign, about ", with_commas(profile.cost.verify), " to verify"));
  console.field("Limit", find_scheme(scheme.name) == nullptr
                             ? "none is vouched for; the table centres on one signature for each FORS key"
                             : concat(power_of_two(scheme.log2_signatures), " signatures"));
}

void show_set(Console& console, const SchemeProfile& profile, std::optional<double> asked) {
  const double limit = profile.scheme.log2_signatures;
  const std::set<double> counts = counts_to_show(limit, asked);
  std::vector<Findings> tables = {profile.few_time == FewTime::horst ? horst_decay(counts)
                                  : profile.few_time == FewTime::pors
                                      ? pors_decay(profile.gravity, counts)
                                      : fors_decay(profile.parameters, counts)};
  Json details = profile.to_json().set("security", tables.back().objects);
  if (profile.few_time == FewTime::horst) {
    tables.push_back(horst_bad_luck(asked.value_or(limit)));
    details.set("reuse", tables.back().objects);
  }
  console.succeed("", profile.scheme.name, details);
  print_facts(console, profile);
  for (const Findings& table : tables) {
    console.line("");
    print_table(console, table.rows, 1);
  }
}

void show_sets(Invocation& invocation) {
  constexpr unsigned most_log2_signatures = 128;
  const std::optional<double> asked = log2_count(invocation, signatures_option, most_log2_signatures);
  std::vector<SchemeProfile> profiles;
  std::vector<Curve> curves;
  for (const std::string& name : invocation.operands()) {
    const Scheme* const scheme = find_or_spell_scheme(name);
    if (scheme == nullptr) {
      throw usage_error(concat("there is no algorithm \"", name, '"'), "\"spxsign params list\" shows all");
    }
    curves.push_back(profiles.emplace_back(*scheme).curve());
  }
  write_plot(invocation, "Classical security as one key signs more", curves);
  for (const SchemeProfile& profile : profiles) {
    if (&profile != &profiles.front()) {
      invocation.console().line("");
    }
    show_set(invocation.console(), profile, asked);
  }
}

} // namespace

Command params_show_command() {
  return {"params show",
          "ALGORITHM...",
          "Show how security falls with the number of signatures",
          {signatures_option, svg_option},
          show_sets};
}

} // namespace spxsign
