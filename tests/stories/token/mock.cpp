// A PKCS#11 module that fails on request. Its state is in files in the folder $MOCK_TOKEN:
//
//   keys    one label a line. Each stands for a key pair of SLH-DSA-SHA2-128f that is derived from it
//   pin     the right PIN
//   wrong   one line for each wrong PIN since the last right one. Three lock the token
//   fault   how to misbehave, read anew at each call
//   log     one line for each login, and for starting and ending
#include "core/base/bytes.hpp"
#include "repo/signing/pkcs11/cryptoki.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include <unistd.h>

namespace {

using namespace spxsign;
using namespace spxsign::pkcs11;
using Lines = std::vector<std::string>;

std::string path_of(const char* name) {
  const char* const folder = std::getenv("MOCK_TOKEN");
  return std::string(folder != nullptr ? folder : ".") + '/' + name;
}

Lines lines_of(const char* name) {
  Lines lines;
  std::ifstream file(path_of(name));
  for (std::string line; std::getline(file, line);) {
    lines.push_back(line);
  }
  return lines;
}

void add_line(const char* name, const std::string& line) {
  std::ofstream(path_of(name), std::ios::app) << line << '\n';
}
bool has_fault(const char* name) { return lines_of("fault") == Lines{name}; }

template <std::size_t N> void pad(unsigned char (&field)[N], std::string text) {
  text.resize(N, ' ');
  std::memcpy(field, text.data(), N);
}

template <class Value> std::string bytes_of(Value value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}
std::string value_of(const CK_ATTRIBUTE& given) {
  return {static_cast<const char*>(given.pValue), given.ulValueLen};
}

// The key on line i, from 1, has the handles 2i for its public half and 2i + 1 for its private half.
std::string label_of(CK_OBJECT_HANDLE object) { return lines_of("keys").at(object / 2 - 1); }

/// Runs mock_signer.cpp.
std::string compute(CK_OBJECT_HANDLE key, std::string_view job, ByteView context = {}, ByteView text = {}) {
  std::ofstream(path_of("job")) << label_of(key) << (has_fault("swapped") ? "!\n" : "\n") << job << '\n'
                                << as_text(context) << '\n'
                                << as_text(text);
  // NOLINTNEXTLINE(cert-env33-c)
  if (std::system(R"("$MOCK_SIGNER" <"$MOCK_TOKEN/job" >"$MOCK_TOKEN/result")") != 0) {
    std::abort();
  }
  std::ifstream result(path_of("result"));
  return {std::istreambuf_iterator<char>(result), {}};
}

std::string attribute_of(CK_OBJECT_HANDLE object, CK_ATTRIBUTE_TYPE type) {
  switch (type) {
  case CKA_CLASS: return bytes_of<CK_ULONG>(object % 2 == 0 ? CKO_PUBLIC_KEY : CKO_PRIVATE_KEY);
  case CKA_KEY_TYPE: return bytes_of<CK_ULONG>(has_fault("rsa") ? CKK_RSA : ckk_slh_dsa);
  case cka_parameter_set: return bytes_of<CK_ULONG>(has_fault("unknown-set") ? 13 : 3);
  case CKA_VALUE: return compute(object, "public");
  case CKA_SENSITIVE: return bytes_of<CK_BBOOL>(CK_TRUE);
  case CKA_EXTRACTABLE: return bytes_of<CK_BBOOL>(has_fault("extractable") ? CK_TRUE : CK_FALSE);
  default: return label_of(object); // Its id too.
  }
}

bool logged_in = false;
std::vector<CK_OBJECT_HANDLE> found;
CK_OBJECT_HANDLE signing_key = CK_INVALID_HANDLE;
SignContext sign_context{};

void add_token_functions(CK_FUNCTION_LIST& list) {
  list.C_Initialize = [](void*) -> CK_RV {
    add_line("log", "start " + std::to_string(::getpid()));
    for (char** variable = environ; *variable != nullptr; ++variable) {
      if (std::string_view(*variable).ends_with('=' + lines_of("pin").at(0))) {
        add_line("log", "the PIN is in the environment");
      }
    }
    return has_fault("chatty") &&
                   (std::puts("hello") < 0 || std::fflush(stdout) != 0 || std::getchar() != EOF)
               ? CKR_GENERAL_ERROR
               : CKR_OK;
  };
  list.C_Finalize = [](void*) -> CK_RV {
    add_line("log", "end");
    return CKR_OK;
  };
  list.C_GetInfo = [](CK_INFO*) -> CK_RV { return CKR_OK; };
  list.C_GetSlotInfo = [](CK_SLOT_ID, CK_SLOT_INFO*) -> CK_RV { return CKR_OK; };
  list.C_GetSlotList = [](CK_BBOOL, CK_SLOT_ID* ids, CK_ULONG* count) -> CK_RV {
    *count = has_fault("unplugged") ? 0 : has_fault("twins") ? 2 : 1;
    for (CK_SLOT_ID id = 0; ids != nullptr && id < *count; ++id) {
      ids[id] = id;
    }
    return CKR_OK;
  };
  list.C_GetTokenInfo = [](CK_SLOT_ID slot, CK_TOKEN_INFO* token) -> CK_RV {
    pad(token->label, "test token");
    pad(token->serialNumber, std::to_string(slot));
    const std::size_t wrong = lines_of("wrong").size();
    token->flags = CKF_TOKEN_INITIALIZED | (has_fault("open") ? 0 : CKF_LOGIN_REQUIRED) |
                   (has_fault("keypad") ? CKF_PROTECTED_AUTHENTICATION_PATH : 0) |
                   (has_fault("secretive") || wrong < 2 ? 0
                    : wrong == 2                        ? CKF_USER_PIN_FINAL_TRY
                                                        : CKF_USER_PIN_LOCKED);
    return CKR_OK;
  };
  list.C_GetMechanismList = [](CK_SLOT_ID, CK_MECHANISM_TYPE* mechanisms, CK_ULONG* count) -> CK_RV {
    *count = 1;
    if (mechanisms != nullptr) {
      *mechanisms = has_fault("old") ? CKM_RSA_PKCS : ckm_slh_dsa;
    }
    return CKR_OK;
  };
  list.C_OpenSession = [](CK_SLOT_ID, CK_FLAGS, void*, CK_NOTIFY, CK_SESSION_HANDLE* session) -> CK_RV {
    static CK_SESSION_HANDLE last = 0;
    *session = ++last;
    logged_in = logged_in || has_fault("open");
    return CKR_OK;
  };
  list.C_CloseSession = [](CK_SESSION_HANDLE) -> CK_RV { return CKR_OK; };
  list.C_Login = [](CK_SESSION_HANDLE, CK_USER_TYPE, CK_BYTE* pin, CK_ULONG size) -> CK_RV {
    add_line("log", "login");
    if (lines_of("wrong").size() >= 3) {
      return CKR_PIN_LOCKED;
    }
    logged_in = pin == nullptr ? has_fault("keypad") : as_text({pin, size}) == lines_of("pin").at(0);
    logged_in ? static_cast<void>(std::remove(path_of("wrong").c_str())) : add_line("wrong", "");
    return logged_in ? CKR_OK : CKR_PIN_INCORRECT;
  };
}

void add_key_functions(CK_FUNCTION_LIST& list) {
  list.C_FindObjectsInit = [](CK_SESSION_HANDLE, CK_ATTRIBUTE* wanted, CK_ULONG count) -> CK_RV {
    found.clear();
    for (CK_OBJECT_HANDLE object = 2; object / 2 <= lines_of("keys").size(); ++object) {
      const bool visible =
          object % 2 == 0 ? logged_in || !has_fault("hidden") : logged_in && !has_fault("halved");
      const auto matches = [&](const CK_ATTRIBUTE& one) {
        return attribute_of(object, one.type) == value_of(one);
      };
      if (visible && std::all_of(wanted, wanted + count, matches)) {
        found.push_back(object);
      }
    }
    return CKR_OK;
  };
  list.C_FindObjects = [](CK_SESSION_HANDLE, CK_OBJECT_HANDLE* objects, CK_ULONG, CK_ULONG* count) -> CK_RV {
    *count = found.empty() ? 0 : 1;
    if (!found.empty()) {
      *objects = found.back();
      found.pop_back();
    }
    return CKR_OK;
  };
  list.C_FindObjectsFinal = [](CK_SESSION_HANDLE) -> CK_RV { return CKR_OK; };
  list.C_GetAttributeValue = [](CK_SESSION_HANDLE, CK_OBJECT_HANDLE object, CK_ATTRIBUTE* room,
                                CK_ULONG) -> CK_RV {
    room->ulValueLen =
        attribute_of(object, room->type).copy(static_cast<char*>(room->pValue), room->ulValueLen);
    return CKR_OK;
  };
  list.C_GenerateKeyPair = [](CK_SESSION_HANDLE, CK_MECHANISM*, CK_ATTRIBUTE* given, CK_ULONG count,
                              CK_ATTRIBUTE*, CK_ULONG, CK_OBJECT_HANDLE* public_key,
                              CK_OBJECT_HANDLE* private_key) -> CK_RV {
    const auto is_label = [](const CK_ATTRIBUTE& one) { return one.type == CKA_LABEL; };
    for (int copies = has_fault("rival") ? 2 : 1; copies > 0; --copies) {
      add_line("keys", value_of(*std::find_if(given, given + count, is_label)));
    }
    *public_key = 2 * lines_of("keys").size();
    *private_key = *public_key + 1;
    return CKR_OK;
  };
  list.C_DestroyObject = [](CK_SESSION_HANDLE, CK_OBJECT_HANDLE object) -> CK_RV {
    add_line("log", "destroy " + std::to_string(object));
    return CKR_OK;
  };
  list.C_SignInit = [](CK_SESSION_HANDLE, CK_MECHANISM* mechanism, CK_OBJECT_HANDLE key) -> CK_RV {
    sign_context = *static_cast<const SignContext*>(mechanism->pParameter);
    signing_key = key;
    return has_fault("unplugged") || has_fault("swapped") || has_fault("refusing") ? CKR_DEVICE_REMOVED
                                                                                   : CKR_OK;
  };
  list.C_Sign = [](CK_SESSION_HANDLE, CK_BYTE* text, CK_ULONG size, CK_BYTE* out,
                   CK_ULONG* out_size) -> CK_RV {
    if (has_fault("crash")) {
      static_cast<void>(std::raise(SIGKILL));
    }
    const bool hedged = sign_context.hedge_variant != ckh_deterministic_required;
    const std::size_t context_size = has_fault("no-context") ? 0 : sign_context.context_size;
    const std::string signature =
        compute(signing_key, hedged ? "hedged" : "fixed", {sign_context.context, context_size}, {text, size});
    std::ranges::copy(as_bytes(signature), out);
    *out_size = signature.size() - (has_fault("short") ? 1 : 0);
    return CKR_OK;
  };
}

} // namespace

CK_RV C_GetFunctionList(CK_FUNCTION_LIST** result) {
  static CK_FUNCTION_LIST list{{2, 40}};
  add_token_functions(list);
  add_key_functions(list);
  *result = &list;
  return CKR_OK;
}
