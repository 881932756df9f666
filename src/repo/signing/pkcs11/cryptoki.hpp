// PKCS#11 as p11-kit declares it, and what version 3.2 adds for SLH-DSA.
#pragma once

#include "core/base/error.hpp"

#include <p11-kit/pkcs11.h>

namespace spxsign::pkcs11 {

inline constexpr CK_KEY_TYPE ckk_slh_dsa = 0x4b;
inline constexpr CK_MECHANISM_TYPE ckm_slh_dsa_key_pair_gen = 0x2d;
/// The pure mode of FIPS 205, section 10.2.1.
inline constexpr CK_MECHANISM_TYPE ckm_slh_dsa = 0x2e;
inline constexpr CK_ATTRIBUTE_TYPE cka_parameter_set = 0x61d;
inline constexpr CK_ULONG ckh_hedge_preferred = 0;
inline constexpr CK_ULONG ckh_deterministic_required = 2;

/// CK_SIGN_ADDITIONAL_CONTEXT, the parameter of that mechanism.
struct SignContext {
  CK_ULONG hedge_variant;
  CK_BYTE* context;
  CK_ULONG context_size;
};

/// Throws "cannot `action`: <the result in words>" for any result but CKR_OK.
void check(CK_RV result, std::string_view action, Reason reason = Reason::unreadable);

/// PKCS#11 declares nothing const, not even what it only reads.
inline CK_BYTE* input_of(std::string_view bytes) {
  return reinterpret_cast<CK_BYTE*>(const_cast<char*>(bytes.data()));
}

/// The value must outlive the result.
inline CK_ATTRIBUTE text_attribute(CK_ATTRIBUTE_TYPE type, std::string_view text) {
  return {type, input_of(text), text.size()};
}
template <class Value> CK_ATTRIBUTE attribute(CK_ATTRIBUTE_TYPE type, Value& value) {
  return {type, &value, sizeof value};
}

} // namespace spxsign::pkcs11
