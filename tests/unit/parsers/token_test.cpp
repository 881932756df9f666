#include "catch.hpp"
#include "repo/signing/token/protocol.hpp"

namespace spxsign::token {
namespace {

Buffer on_the_pipe(const std::vector<std::string_view>& parts) {
  Buffer bytes;
  write_parts([&](ByteView piece) { append(bytes, piece); }, parts);
  return bytes;
}

Reason reason_of_answer(const Buffer& bytes) {
  const std::optional<Error> failure =
      attempt([&] { require_success(Parts::read(source_of(bytes)).value()); });
  return failure ? failure->reason() : Reason::ok;
}

TEST_CASE("a message for a token's program is read whole or not at all") {
  const std::string longest(part_limit, 'x');
  const Parts parts = Parts::read(source_of(on_the_pipe({"sign", "", longest}))).value();
  CHECK(parts.size() == 3);
  CHECK(parts[0] == "sign");
  CHECK(parts[1].empty());
  CHECK(parts[2] == longest);

  const Buffer bytes = on_the_pipe({"login", "1234"});
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    CHECK_FALSE(Parts::read(source_of(ByteView(bytes).first(size))));
  }
  CHECK(reason_of_answer(on_the_pipe({"ok", longest + 'x'})) == Reason::fault);
  CHECK(reason_of_answer(on_the_pipe({"ok", "1", "2", "3", "4"})) == Reason::fault);
}

TEST_CASE("a token's program can report a failure, but no verdict") {
  CHECK(reason_of_answer(on_the_pipe({"ok"})) == Reason::ok);
  CHECK(reason_of_answer(on_the_pipe({"passphrase", "cause", "hint"})) == Reason::passphrase);
  for (const std::vector<std::string_view>& odd : std::vector<std::vector<std::string_view>>{
           {}, {"usage"}, {"usage", "", "hint"}, {"usage", "cause", ""}, {"revoked", "cause", "hint"}}) {
    CHECK(reason_of_answer(on_the_pipe(odd)) == Reason::fault);
  }
}

} // namespace
} // namespace spxsign::token
