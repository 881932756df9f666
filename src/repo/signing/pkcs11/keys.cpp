#include "repo/signing/pkcs11/keys.hpp"

#include "core/base/secret.hpp"
#include "core/base/text.hpp"

#include <array>

namespace spxsign::pkcs11 {
namespace {

/// Throws if more than `ours` objects, of any class, have one of these names.
void require_names_free(const Session& session, const std::vector<CK_ATTRIBUTE>& names, std::size_t ours) {
  for (const CK_ATTRIBUTE& name : names) {
    if (session.find({name}).size() > ours) {
      const std::string_view field = name.type == CKA_LABEL ? "object" : "id";
      throw Error(
          Reason::exists, concat("the token has an ", field, " of that name already, which stays as it is"),
          concat("choose another ", field, "=, or get that key's public file with 'spxsign key public'"));
    }
  }
}

void require_kept_inside(const Session& session, CK_OBJECT_HANDLE key) {
  if (session.value<CK_BBOOL>(key, CKA_SENSITIVE) == CK_FALSE ||
      session.value<CK_BBOOL>(key, CKA_EXTRACTABLE) != CK_FALSE) {
    throw Error(Reason::unsupported, "the token made a key that could be read out of it",
                "check the token's policy for new keys");
  }
}

} // namespace

std::optional<CK_OBJECT_HANDLE> find_key(const Session& session, const Uri& uri, CK_OBJECT_CLASS half) {
  std::vector<CK_ATTRIBUTE> wanted = uri.key_names();
  wanted.push_back(attribute(CKA_CLASS, half));
  const std::vector<CK_OBJECT_HANDLE> found = session.find(std::move(wanted));
  if (found.empty()) {
    return std::nullopt;
  }
  if (found.size() > 1) {
    throw Error(Reason::usage, "matches more than one key", "add object= or id= to the URI");
  }
  if (session.value<CK_KEY_TYPE>(found.front(), CKA_KEY_TYPE) != ckk_slh_dsa) {
    throw Error(Reason::unsupported, "is not an SLH-DSA key", "make one with 'spxsign keygen --token'");
  }
  return found.front();
}

void generate_key_pair(const Slot& slot, const Uri& uri, CK_ULONG parameter_set) {
  const CK_ATTRIBUTE* const label = p11_kit_uri_get_attribute(uri.get(), CKA_LABEL);
  if (label == nullptr || label->ulValueLen == 0) {
    throw Error(Reason::usage, "gives the new key no name", "add ;object=NAME to the URI, before any ?");
  }
  std::vector<CK_ATTRIBUTE> names = uri.key_names();
  // Other programs pair the two halves up by their id.
  std::array<std::uint8_t, 16> id{};
  if (p11_kit_uri_get_attribute(uri.get(), CKA_ID) == nullptr) {
    fill_random(id);
    names.push_back(attribute(CKA_ID, id));
  }
  const Session session(slot, CKF_RW_SESSION);
  require_names_free(session, names, 0);

  CK_BBOOL yes = CK_TRUE;
  CK_BBOOL no = CK_FALSE;
  std::vector<CK_ATTRIBUTE> public_half{attribute(CKA_TOKEN, yes), attribute(CKA_PRIVATE, no),
                                        attribute(CKA_VERIFY, yes),
                                        attribute(cka_parameter_set, parameter_set)};
  std::vector<CK_ATTRIBUTE> private_half{attribute(CKA_TOKEN, yes), attribute(CKA_PRIVATE, yes),
                                         attribute(CKA_SIGN, yes), attribute(CKA_SENSITIVE, yes),
                                         attribute(CKA_EXTRACTABLE, no)};
  for (const CK_ATTRIBUTE& name : names) {
    public_half.push_back(name);
    private_half.push_back(name);
  }
  CK_MECHANISM mechanism{ckm_slh_dsa_key_pair_gen, nullptr, 0};
  CK_OBJECT_HANDLE public_key = CK_INVALID_HANDLE;
  CK_OBJECT_HANDLE private_key = CK_INVALID_HANDLE;
  check(slot.module->C_GenerateKeyPair(session.handle(), &mechanism, public_half.data(), public_half.size(),
                                       private_half.data(), private_half.size(), &public_key, &private_key),
        "make the key", Reason::unwritable);
  try {
    // PKCS#11 has no way to reserve a name, so another program may have taken it meanwhile.
    require_names_free(session, names, 2);
    require_kept_inside(session, private_key);
  } catch (const Error&) {
    for (const CK_OBJECT_HANDLE half : {private_key, public_key}) {
      check(slot.module->C_DestroyObject(session.handle(), half),
            "remove the new key, which is not fit for use", Reason::unwritable);
    }
    throw;
  }
}

} // namespace spxsign::pkcs11
