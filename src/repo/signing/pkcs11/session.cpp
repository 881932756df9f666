#include "repo/signing/pkcs11/session.hpp"

#include "core/base/text.hpp"
#include "repo/signing/token/protocol.hpp"

#include <algorithm>

namespace spxsign::pkcs11 {

Session::Session(const Slot& slot, CK_FLAGS flags) : slot_(slot) {
  check(slot_.module->C_OpenSession(slot_.id, CKF_SERIAL_SESSION | flags, nullptr, nullptr, &handle_),
        "open a session with the token", flags == 0 ? Reason::unreadable : Reason::unwritable);
}

Session::~Session() { slot_.module->C_CloseSession(handle_); }

void Session::log_in(std::string_view pin) const {
  const CK_RV result =
      slot_.module->C_Login(handle_, CKU_USER, pin.empty() ? nullptr : input_of(pin), pin.size());
  if (result == CKR_PIN_LOCKED) {
    throw token::pin_locked();
  }
  if (result == CKR_PIN_INCORRECT || result == CKR_PIN_INVALID || result == CKR_PIN_LEN_RANGE) {
    const CK_FLAGS flags = slot_.token_info().flags;
    if ((flags & CKF_USER_PIN_LOCKED) != 0) {
      throw Error(Reason::passphrase, "the PIN is wrong, and is locked now", token::pin_locked().hint());
    }
    throw Error(Reason::passphrase, "the PIN is wrong",
                (flags & CKF_USER_PIN_FINAL_TRY) != 0
                    ? "check it well: one more wrong PIN locks the token"
                    : "check it first, since a few wrong PINs lock a token");
  }
  if (result != CKR_USER_ALREADY_LOGGED_IN) {
    check(result, "log in");
  }
}

std::vector<CK_OBJECT_HANDLE> Session::find(std::vector<CK_ATTRIBUTE> wanted) const {
  constexpr std::size_t enough = 3;
  check(slot_.module->C_FindObjectsInit(handle_, wanted.data(), wanted.size()), "search the token");
  std::vector<CK_OBJECT_HANDLE> found;
  while (found.size() < enough) {
    CK_OBJECT_HANDLE object = CK_INVALID_HANDLE;
    CK_ULONG count = 0;
    check(slot_.module->C_FindObjects(handle_, &object, 1, &count), "search the token");
    if (count == 0) {
      break;
    }
    found.push_back(object);
  }
  check(slot_.module->C_FindObjectsFinal(handle_), "search the token");
  return found;
}

std::size_t Session::read(CK_OBJECT_HANDLE object, CK_ATTRIBUTE room) const {
  check(slot_.module->C_GetAttributeValue(handle_, object, &room, 1), "read a key's attributes");
  return room.ulValueLen;
}

std::string Session::text(CK_OBJECT_HANDLE object, CK_ATTRIBUTE_TYPE type) const {
  std::string text(token::part_limit, '\0');
  text.resize(std::min(text.size(), read(object, {type, text.data(), text.size()})));
  return text;
}

std::string Session::sign(CK_OBJECT_HANDLE key, CK_ULONG hedge_variant, std::string_view context,
                          std::string_view message) const {
  SignContext parameter{hedge_variant, input_of(context), context.size()};
  CK_MECHANISM mechanism{ckm_slh_dsa, &parameter, sizeof parameter};
  check(slot_.module->C_SignInit(handle_, &mechanism, key), "start a signature");
  std::string signature(token::part_limit, '\0');
  CK_ULONG size = signature.size();
  check(slot_.module->C_Sign(handle_, input_of(message), message.size(),
                             reinterpret_cast<CK_BYTE*>(signature.data()), &size),
        "sign");
  signature.resize(std::min<std::size_t>(signature.size(), size));
  return signature;
}

} // namespace spxsign::pkcs11
