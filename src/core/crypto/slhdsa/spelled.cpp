#include "core/crypto/slhdsa/spelled.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/crypto/slhdsa/slhdsa.hpp"
#include "core/crypto/tree/batch.hpp"

#include <algorithm>

namespace spxsign::slhdsa {
namespace {

/// From "n16-h22-d1-a24-k6-w4" in lower case, which is taken off the front of `text`.
std::optional<Parameters> take_parameters(std::string_view& text) {
  constexpr std::uint64_t too_large = 1U << 16;
  Parameters p;
  for (const auto& [letter, field] :
       {std::pair{'n', &p.n}, {'h', &p.h}, {'d', &p.d}, {'a', &p.a}, {'k', &p.k}, {'w', &p.w}}) {
    const std::string_view word = take_until(text, '-');
    const auto number = word.starts_with(letter) ? parse_number(word.substr(1)) : std::nullopt;
    if (!number) {
      return std::nullopt;
    }
    *field = static_cast<unsigned>(std::min(*number, too_large));
  }
  return p;
}

/// The limits are those of the address fields and of the 32-bit node numbers.
std::string_view flaw_of(const Parameters& p) {
  if (p.n != 16 && p.n != 24 && p.n != 32) {
    return "n must be 16, 24 or 32";
  }
  if (p.w < 2 || p.w > 256 || !std::has_single_bit(p.w)) {
    return "w must be a power of two from 2 to 256";
  }
  if (p.h == 0 || p.d == 0 || p.h % p.d != 0) {
    return "h must be a positive multiple of d";
  }
  if (p.tree_height() > 30 || p.h - p.tree_height() > 64) {
    return "h/d must be at most 30, and h - h/d at most 64";
  }
  static_assert(max_counted == 256, "the FORS trees are climbed as one batch");
  if (p.a == 0 || p.a > 30 || p.k < 2 || p.k > max_counted || (std::uint64_t{p.k} << p.a) > (1U << 31)) {
    return "a must be from 1 to 30, k from 2 to 256, and k * 2^a at most 2^31";
  }
  return {};
}

} // namespace

std::optional<Instance> spelled_instance(std::string_view name) {
  const std::string lowered = lower_case(name);
  std::string_view rest = lowered;
  const std::string_view stem = take_until(rest, '-');
  const std::string_view hash = take_until(rest, '-');
  const std::optional<Parameters> p = take_parameters(rest);
  if (stem != "sphincs+" || !p) {
    return std::nullopt;
  }
  const std::string spelling = concat('n', p->n, "-h", p->h, "-d", p->d, "-a", p->a, "-k", p->k, "-w", p->w);
  const Rules rules = rest.empty() ? fips205 : rest == "robust" ? round3_robust : round3_simple;
  const Family family = hash == "sha2" ? Family::sha2 : hash == "shake" ? Family::shake : Family::haraka;
  const auto refuse = [&](std::string_view flaw) {
    throw Error(Reason::usage, concat(name, " is no scheme: ", flaw),
                "spell one like SPHINCS+-SHA2-n16-h22-d1-a24-k6-w4, adding -simple or -robust for round 3.1");
  };
  if (const std::string_view flaw = flaw_of(*p); !flaw.empty()) {
    refuse(flaw);
  }
  // No published analysis gives a limit for parameters that are spelled out, so the number of FORS keys
  // stands in for one.
  Instance instance = make_instance(Tier::research, family, {spelling, *p, std::min(p->h, 64U)}, rules);
  if (!equal_ignoring_case(name, instance.name)) {
    return std::nullopt;
  }
  if (family == Family::haraka && rules == fips205) {
    refuse("FIPS 205 has no Haraka");
  }
  if (rules != fips205 && SPXSIGN_RESEARCH == 0) {
    refuse("this build leaves out round 3.1");
  }
  return instance;
}

const Instance* instance_of(const Scheme& scheme) {
  const auto* member = dynamic_cast<const SlhDsa*>(&scheme);
  return member != nullptr ? &member->instance : nullptr;
}

const Parameters* parameters_of(const Scheme& scheme) {
  const Instance* instance = instance_of(scheme);
  return instance != nullptr ? &instance->parameters : nullptr;
}

} // namespace spxsign::slhdsa
