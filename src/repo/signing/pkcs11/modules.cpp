#include "repo/signing/pkcs11/modules.hpp"

#include "core/base/quote.hpp"
#include "core/base/text.hpp"

#include <algorithm>

#include <p11-kit/p11-kit.h>

namespace spxsign::pkcs11 {
namespace {

/// PKCS#11 fills its fields of text up with spaces.
template <std::size_t N> std::string unpadded(const unsigned char (&field)[N]) {
  return {reinterpret_cast<const char*>(field), p11_kit_space_strlen(field, N)};
}

Error load_failure(std::string_view what) {
  const char* const message = p11_kit_message();
  return {Reason::unreadable,
          concat("cannot load ", what, ": ", message != nullptr ? message : "no reason given"),
          "check the module's path, which must be absolute unless it is in p11-kit's folder of modules"};
}

/// PKCS#11 gives a list in two calls: first its length, then its items.
template <class Call> std::vector<CK_ULONG> fetch_list(const Call& call, std::string_view action) {
  CK_ULONG count = 0;
  check(call(nullptr, &count), action);
  std::vector<CK_ULONG> items(count);
  if (count > 0) {
    check(call(items.data(), &count), action);
    items.resize(count);
  }
  return items;
}

std::vector<Slot> slots_matching(const Uri& uri, CK_FUNCTION_LIST* module) {
  CK_INFO about_module{};
  check(module->C_GetInfo(&about_module), "ask a module for its name");
  if (p11_kit_uri_match_module_info(uri.get(), &about_module) == 0) {
    return {};
  }
  const auto list = [&](CK_ULONG* out, CK_ULONG* count) {
    return module->C_GetSlotList(CK_TRUE, out, count);
  };
  const CK_SLOT_ID wanted = p11_kit_uri_get_slot_id(uri.get());
  std::vector<Slot> slots;
  for (const CK_SLOT_ID id : fetch_list(list, "list the tokens")) {
    CK_SLOT_INFO slot{};
    CK_TOKEN_INFO token{};
    // A reader may hold a card that its module cannot read, which is no reason to give up on the others.
    if ((wanted == static_cast<CK_SLOT_ID>(-1) || wanted == id) &&
        module->C_GetSlotInfo(id, &slot) == CKR_OK && p11_kit_uri_match_slot_info(uri.get(), &slot) != 0 &&
        module->C_GetTokenInfo(id, &token) == CKR_OK && (token.flags & CKF_TOKEN_INITIALIZED) != 0 &&
        p11_kit_uri_match_token_info(uri.get(), &token) != 0) {
      slots.push_back({module, id});
    }
  }
  return slots;
}

bool offers_slh_dsa(const Slot& slot) {
  const auto list = [&](CK_ULONG* out, CK_ULONG* count) {
    return slot.module->C_GetMechanismList(slot.id, out, count);
  };
  return std::ranges::count(fetch_list(list, "list a token's mechanisms"), ckm_slh_dsa) > 0;
}

std::string describe(const std::vector<Slot>& slots) {
  std::vector<std::string> names;
  names.reserve(slots.size());
  for (const Slot& slot : slots) {
    names.push_back(concat(in_quotes(slot.token_label()), " with serial ",
                           in_quotes(unpadded(slot.token_info().serialNumber))));
  }
  return join(names, ", ");
}

} // namespace

CK_TOKEN_INFO Slot::token_info() const {
  CK_TOKEN_INFO token{};
  check(module->C_GetTokenInfo(id, &token), "ask the token about itself");
  return token;
}

std::string Slot::token_label() const { return unpadded(token_info().label); }

Modules::Modules(const Uri& uri)
    : registered_(nullptr, p11_kit_modules_release), by_path_(nullptr, p11_kit_module_release) {
  if (const char* const path = p11_kit_uri_get_module_path(uri.get())) {
    add_by_path(path);
  } else {
    add_registered(p11_kit_uri_get_module_name(uri.get()));
  }
}

void Modules::add_by_path(const char* path) {
  p11_kit_be_quiet();
  by_path_.reset(p11_kit_module_load(path, 0));
  if (!by_path_) {
    throw load_failure("the module");
  }
  check(p11_kit_module_initialize(by_path_.get()), "start the module");
  started_.emplace_back(by_path_.get(), p11_kit_module_finalize);
}

void Modules::add_registered(const char* name) {
  registered_.reset(p11_kit_modules_load(nullptr, 0));
  if (!registered_) {
    throw load_failure("p11-kit's modules");
  }
  const CK_FUNCTION_LIST* const named =
      name != nullptr ? p11_kit_module_for_name(registered_.get(), name) : nullptr;
  if (name != nullptr && named == nullptr) {
    throw Error(Reason::unreadable, concat("p11-kit knows no module ", in_quotes(name)),
                "see 'p11-kit list-modules', or give module-path");
  }
  for (CK_FUNCTION_LIST** module = registered_.get(); *module != nullptr; ++module) {
    // p11-kit says so if one does not start, and the token may well belong to another.
    if ((named == nullptr || named == *module) && p11_kit_module_initialize(*module) == CKR_OK) {
      started_.emplace_back(*module, p11_kit_module_finalize);
    }
  }
}

Slot Modules::only_token(const Uri& uri) const {
  std::vector<Slot> able;
  std::vector<Slot> unable;
  for (const auto& module : started_) {
    for (const Slot& slot : slots_matching(uri, module.get())) {
      (offers_slh_dsa(slot) ? able : unable).push_back(slot);
    }
  }
  if (able.size() > 1) {
    throw Error(Reason::usage, concat("matches ", able.size(), " tokens: ", describe(able)),
                "add token=, serial= or slot-id= to the URI");
  }
  if (able.empty() && !unable.empty()) {
    throw Error(Reason::unsupported, "matches only tokens without SLH-DSA: " + describe(unable),
                "name a token that follows PKCS#11 3.2, and its module with ?module-path=FILE");
  }
  if (able.empty()) {
    throw Error(Reason::unreadable, "matches no token",
                "check that it is connected and initialised, and name its module with ?module-path=FILE");
  }
  return able.front();
}

} // namespace spxsign::pkcs11
