#include "core/crypto/slhdsa/instances.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign::slhdsa {

namespace {

std::string_view family_name(Family family) {
  constexpr std::array<std::string_view, 3> names = {"SHA2", "SHAKE", "Haraka"};
  return names[static_cast<std::size_t>(family)];
}

std::string_view suffix_of(Rules rules) {
  return rules == fips205 ? "" : rules.robust ? "-robust" : "-simple";
}

} // namespace

Instance make_instance(Tier tier, Family family, const ParameterSet& set, Rules rules) {
  const bool from_nist =
      tier == Tier::standard || std::ranges::count(draft_sets, set.name, &ParameterSet::name) > 0;
  const std::string_view stem = from_nist ? "SLH-DSA-" : "SPHINCS+-";
  return {concat(stem, family_name(family), '-', set.name, suffix_of(rules)),
          tier,
          set.parameters,
          set.log2_signatures,
          family,
          rules};
}

std::vector<Instance> named_instances() {
  std::vector<Instance> all;
  const auto add = [&](Tier tier, std::span<const ParameterSet> sets, std::initializer_list<Family> families,
                       std::initializer_list<Rules> versions) {
    for (const Family family : families) {
      for (const ParameterSet& set : sets) {
        for (const Rules rules : versions) {
          all.push_back(make_instance(tier, family, set, rules));
        }
      }
    }
  };
  add(Tier::standard, standard_sets, {Family::sha2, Family::shake}, {fips205});
  add(Tier::limited, limited_sets, {Family::sha2, Family::shake}, {fips205});
  if (SPXSIGN_RESEARCH != 0) {
    add(Tier::research, standard_sets, {Family::sha2, Family::shake, Family::haraka},
        {round3_simple, round3_robust});
    add(Tier::research, draft_sets, {Family::sha2, Family::shake}, {fips205});
  }
  return all;
}

} // namespace spxsign::slhdsa
