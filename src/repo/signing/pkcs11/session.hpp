// A session with a token: logging in, finding and reading objects, and signing.
#pragma once

#include "repo/signing/pkcs11/modules.hpp"

namespace spxsign::pkcs11 {

/// A login holds for all of a program's sessions with that token.
class Session {
public:
  /// `flags` may be CKF_RW_SESSION.
  explicit Session(const Slot& slot, CK_FLAGS flags = 0);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  [[nodiscard]] const Slot& slot() const { return slot_; }
  [[nodiscard]] CK_SESSION_HANDLE handle() const { return handle_; }

  /// An empty PIN is to be typed on the token's keypad.
  void log_in(std::string_view pin) const;

  /// At most three, which is enough to tell a pair from too many.
  [[nodiscard]] std::vector<CK_OBJECT_HANDLE> find(std::vector<CK_ATTRIBUTE> wanted) const;
  [[nodiscard]] std::string text(CK_OBJECT_HANDLE object, CK_ATTRIBUTE_TYPE type) const;
  template <class Value> [[nodiscard]] Value value(CK_OBJECT_HANDLE object, CK_ATTRIBUTE_TYPE type) const {
    Value result{};
    read(object, attribute(type, result));
    return result;
  }

  [[nodiscard]] std::string sign(CK_OBJECT_HANDLE key, CK_ULONG hedge_variant, std::string_view context,
                                 std::string_view message) const;

private:
  /// Returns the size of the value.
  std::size_t read(CK_OBJECT_HANDLE object, CK_ATTRIBUTE room) const;

  Slot slot_;
  CK_SESSION_HANDLE handle_ = CK_INVALID_HANDLE;
};

} // namespace spxsign::pkcs11
