#include "repo/signing/pkcs11/cryptoki.hpp"

#include "core/base/text.hpp"

#include <p11-kit/p11-kit.h>

namespace spxsign::pkcs11 {

void check(CK_RV result, std::string_view action, Reason reason) {
  if (result != CKR_OK) {
    throw Error(reason, concat("cannot ", action, ": ", p11_kit_strerror(result), " (error ", result, ')'),
                "check that the token is connected, and what its own tools and log say");
  }
}

} // namespace spxsign::pkcs11
