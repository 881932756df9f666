// A URI of RFC 7512, as p11-kit reads it.
#pragma once

#include "repo/signing/pkcs11/cryptoki.hpp"

#include <memory>
#include <vector>

#include <p11-kit/uri.h>

namespace spxsign::pkcs11 {

class Uri {
public:
  /// Refuses what p11-kit would read in a way that the user may not mean.
  explicit Uri(const std::string& text);

  [[nodiscard]] P11KitUri* get() const { return parsed_.get(); }
  /// CKA_LABEL and CKA_ID, as far as the URI gives them. A `type` is left out, since we need both halves.
  [[nodiscard]] std::vector<CK_ATTRIBUTE> key_names() const;

private:
  std::unique_ptr<P11KitUri, void (*)(P11KitUri*)> parsed_;
};

} // namespace spxsign::pkcs11
