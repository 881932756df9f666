#include "simd/dispatch.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace spxsign::simd {

#if defined(__x86_64__)

namespace {

struct CpuidLeaf {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
};

CpuidLeaf cpuid(unsigned number) {
  CpuidLeaf leaf;
  __get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
  return leaf;
}

/// The registers that the operating system saves across a context switch (XCR0).
unsigned saved_registers() {
  unsigned low = 0;
  unsigned high = 0;
  asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}

bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

} // namespace

Features cpu_features() {
  constexpr unsigned ymm_state = 0x06;
  constexpr unsigned zmm_state = 0xe6;
  const CpuidLeaf basic = cpuid(1);
  const CpuidLeaf extended = cpuid(7);
  const unsigned saved = has_all(basic.ecx, bit_OSXSAVE | bit_AVX) ? saved_registers() : 0;

  Features features;
  features.avx2 = has_all(saved, ymm_state) && has_all(extended.ebx, bit_AVX2 | bit_BMI | bit_BMI2);
  features.avx512 = features.avx2 && has_all(saved, zmm_state) &&
                    has_all(extended.ebx, bit_AVX512F | bit_AVX512VL | bit_AVX512BW | bit_AVX512DQ);
  features.sha_ni = has_all(extended.ebx, bit_SHA);
  features.aes_ni = has_all(basic.ecx, bit_AES);
  features.vaes = features.aes_ni && has_all(extended.ecx, bit_VAES);
  return features;
}

#elif defined(__AARCH64EL__)

Features cpu_features() { return {.neon = true}; }

#else

Features cpu_features() { return {}; }

#endif

} // namespace spxsign::simd
