// Loads modules, and finds the one token that a URI names.
#pragma once

#include "repo/signing/pkcs11/uri.hpp"

namespace spxsign::pkcs11 {

struct Slot {
  CK_FUNCTION_LIST* module = nullptr;
  CK_SLOT_ID id = 0;

  [[nodiscard]] CK_TOKEN_INFO token_info() const;
  [[nodiscard]] std::string token_label() const;
};

class Modules {
public:
  /// The URI's module-path, or else those that are registered with p11-kit, or its module-name among them.
  explicit Modules(const Uri& uri);

  /// Only tokens that offer SLH-DSA count. More than one is refused, so that no PIN goes to a guess.
  [[nodiscard]] Slot only_token(const Uri& uri) const;

private:
  void add_by_path(const char* path);
  void add_registered(const char* name);

  std::unique_ptr<CK_FUNCTION_LIST*, void (*)(CK_FUNCTION_LIST**)> registered_;
  std::unique_ptr<CK_FUNCTION_LIST, void (*)(CK_FUNCTION_LIST*)> by_path_;
  /// Each is finalised at the end.
  std::vector<std::unique_ptr<CK_FUNCTION_LIST, CK_RV (*)(CK_FUNCTION_LIST*)>> started_;
};

} // namespace spxsign::pkcs11
