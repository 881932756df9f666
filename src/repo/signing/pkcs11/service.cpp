#include "repo/signing/pkcs11/service.hpp"

#include "core/base/text.hpp"
#include "repo/signing/pkcs11/keys.hpp"
#include "repo/signing/token/protocol.hpp"

namespace spxsign::pkcs11 {
namespace {

namespace word = token::word;
using Results = std::vector<std::string>;

class OpenToken {
public:
  explicit OpenToken(const std::string& uri)
      : uri_(uri), modules_(uri_), session_(modules_.only_token(uri_)) {}

  [[nodiscard]] Results describe() const {
    const CK_FLAGS flags = session_.slot().token_info().flags;
    const std::string_view login = (flags & CKF_LOGIN_REQUIRED) == 0                  ? word::no_login
                                   : (flags & CKF_PROTECTED_AUTHENTICATION_PATH) != 0 ? word::keypad
                                                                                      : word::pin;
    const std::string_view state = (flags & CKF_USER_PIN_LOCKED) != 0      ? word::locked
                                   : (flags & CKF_USER_PIN_FINAL_TRY) != 0 ? word::last_try
                                                                           : word::ok;
    return {session_.slot().token_label(), std::string(login), std::string(state)};
  }

  Results answer(const token::Parts& request) {
    const std::string_view verb = request[0];
    if (verb == "public") {
      return public_key();
    }
    if (verb == "sign") {
      const CK_ULONG hedge =
          request[1] == word::deterministic ? ckh_deterministic_required : ckh_hedge_preferred;
      return {session_.sign(private_key_, hedge, request[2], request[3])};
    }
    if (verb == "login") {
      session_.log_in(request[1]);
    } else if (verb == "select") {
      select_private_key();
    } else if (verb == "generate") {
      generate_key_pair(session_.slot(), uri_, static_cast<CK_ULONG>(parse_number(request[1]).value_or(0)));
    } else {
      throw token::garbled_message();
    }
    return {};
  }

private:
  [[nodiscard]] Results public_key() const {
    const std::optional<CK_OBJECT_HANDLE> key = find_key(session_, uri_, CKO_PUBLIC_KEY);
    return key ? Results{concat(session_.value<CK_ULONG>(*key, cka_parameter_set)),
                         session_.text(*key, CKA_VALUE), session_.text(*key, CKA_LABEL)}
               : Results();
  }

  void select_private_key() {
    const std::optional<CK_OBJECT_HANDLE> key = find_key(session_, uri_, CKO_PRIVATE_KEY);
    if (!key) {
      throw Error(Reason::unreadable, "matches a public key, but no private key",
                  "name the pair by the object= or id= that both halves have");
    }
    private_key_ = *key;
  }

  Uri uri_;
  Modules modules_;
  Session session_;
  CK_OBJECT_HANDLE private_key_ = CK_INVALID_HANDLE;
};

} // namespace

void answer_requests(const Source& requests, const Sink& answers) {
  std::optional<OpenToken> opened;
  while (const std::optional<token::Parts> request = token::Parts::read(requests)) {
    Results results;
    const std::optional<Error> failure = attempt([&] {
      if (opened.has_value() == ((*request)[0] == "open")) {
        throw token::garbled_message();
      }
      results = opened ? opened->answer(*request) : opened.emplace(std::string((*request)[1])).describe();
    });
    if (failure) {
      results = {failure->cause(), failure->hint()};
    }
    std::vector<std::string_view> answer{failure ? reason_word(failure->reason()) : word::ok};
    answer.insert(answer.end(), results.begin(), results.end());
    token::write_parts(answers, answer);
  }
}

} // namespace spxsign::pkcs11
