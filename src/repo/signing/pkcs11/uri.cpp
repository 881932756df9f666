#include "repo/signing/pkcs11/uri.hpp"

#include "core/base/text.hpp"

#include <cstring>
#include <set>

namespace spxsign::pkcs11 {
namespace {

Error bad_uri(std::string cause,
              std::string hint = "write it as pkcs11:token=NAME;object=NAME?module-path=FILE") {
  return {Reason::usage, std::move(cause), std::move(hint)};
}

/// p11-kit would keep the last of them.
void require_no_repeats(std::string_view text) {
  take_until(text, ':');
  const std::string_view path = take_until(text, '?');
  std::set<std::string_view> seen;
  for (const std::vector<std::string_view>& fields : {split(path, ";"), split(text, "&")}) {
    for (std::string_view field : fields) {
      if (const std::string_view name = take_until(field, '='); !seen.insert(name).second) {
        throw bad_uri(concat("gives ", name, " twice"), "give it once");
      }
    }
  }
}

bool names_a_key(const CK_ATTRIBUTE& type) {
  CK_OBJECT_CLASS value = 0;
  std::memcpy(&value, type.pValue, sizeof value);
  return value == CKO_PRIVATE_KEY || value == CKO_PUBLIC_KEY;
}

} // namespace

Uri::Uri(const std::string& text) : parsed_(p11_kit_uri_new(), p11_kit_uri_free) {
  if (text.find_first_of(white_space) != std::string::npos) { // p11-kit would drop it.
    throw bad_uri("has white space in it", "write a space as %20");
  }
  if (const int problem = p11_kit_uri_parse(text.c_str(), P11_KIT_URI_FOR_ANY, get())) {
    throw bad_uri(concat("is not a PKCS#11 URI: ", p11_kit_uri_message(problem)));
  }
  if (p11_kit_uri_any_unrecognized(get()) != 0) {
    throw bad_uri("has a part that is unknown or too long");
  }
  require_no_repeats(text);
  if (p11_kit_uri_get_pin_source(get()) != nullptr) {
    throw bad_uri("has a pin-source, which spxsign does not read", "remove it, and give --passphrase-file");
  }
  if (const CK_ATTRIBUTE* type = p11_kit_uri_get_attribute(get(), CKA_CLASS);
      type != nullptr && !names_a_key(*type)) {
    throw bad_uri("names a type of object that cannot sign", "remove its type");
  }
  if (p11_kit_uri_get_module_path(get()) != nullptr && p11_kit_uri_get_module_name(get()) != nullptr) {
    throw bad_uri("gives both module-path and module-name", "give one of them");
  }
}

std::vector<CK_ATTRIBUTE> Uri::key_names() const {
  std::vector<CK_ATTRIBUTE> names;
  for (const CK_ATTRIBUTE_TYPE type : {CKA_LABEL, CKA_ID}) {
    if (const CK_ATTRIBUTE* name = p11_kit_uri_get_attribute(get(), type)) {
      names.push_back(*name);
    }
  }
  return names;
}

} // namespace spxsign::pkcs11
