#include "core/base/text.hpp"
#include "core/format/request/message.hpp"
#include "fuzz/samples.hpp"
#include "unit/catch.hpp"

using namespace spxsign;
using test::outcome;

TEST_CASE("the first line of a message has one spelling, a version and a limit") {
  const MessageLine line = MessageLine::parse("spxsign-serve/1 request 16777216");
  CHECK(line.type == MessageType::request);
  CHECK(line.text() == "spxsign-serve/1 request 16777216\n");
  for (const auto& [rest, reason] :
       std::initializer_list<std::pair<const char*, const char*>>{{"1 request 16777217", "limit"},
                                                                  {"1 wait 1", "limit"},
                                                                  {"2 request 1", "unsupported"},
                                                                  {"0 request 1", "malformed"},
                                                                  {"x request 1", "malformed"},
                                                                  {"1 keyring 1", "malformed"},
                                                                  {"1 request 01", "malformed"},
                                                                  {"1 request 1 ", "malformed"},
                                                                  {"1 request", "malformed"}}) {
    CAPTURE(rest);
    CHECK(outcome([text = concat(message_start, rest)] { return MessageLine::parse(text); }) == reason);
  }
}

TEST_CASE("a served request is some files or one release, and cannot swell") {
  Request request = sample::request();
  const auto servable = [&] { return outcome([&] { require_servable(request); }); };
  CHECK(servable() == "malformed");
  request.releases.clear();
  request.files.resize(most_served_signatures + 1, request.files.front());
  CHECK(servable() == "ok");
  request.comment = std::string(64 * kib, 'x');
  CHECK(servable() == "limit");
  request.comment.reset();
  request.batch = false;
  CHECK(servable() == "limit");
  request.files.pop_back();
  CHECK(servable() == "ok");
  request.files.clear();
  request.releases.resize(2, sample::request().releases.front());
  CHECK(servable() == "malformed");
}

TEST_CASE("a signer can want only the request's files") {
  CHECK(decode_wanted(encode_wanted({1, 7}), 2).listed == 7U);
  CHECK(!decode_wanted(encode_wanted({1}), 2).listed);
  CHECK(outcome([] { return decode_wanted("File: 2\n", 2); }) == "malformed");
  CHECK(outcome([] { return decode_wanted("File: 0\nPath: notes\n", 2); }) == "malformed");
}

TEST_CASE("evidence is taken whole or not at all") {
  const std::vector<Evidence> two{{"one", Buffer(3)}, {"two", Buffer(100)}};
  CHECK(decode_evidence(encode_evidence(two)) == two);
  CHECK(outcome([&] { return decode_evidence(encode_evidence(two) + "spxsign-signature: 1\n"); }) ==
        "malformed");
}

TEST_CASE("a refusal arrives with status 3 or 4, whatever it claims") {
  const auto passed_on = [](Reason reason) {
    return decode_refusal(encode_refusal({reason, "why", ""})).reason();
  };
  CHECK(passed_on(Reason::exhausted) == Reason::exhausted);
  CHECK(passed_on(Reason::unwritable) == Reason::unwritable);
  CHECK(passed_on(Reason::altered) == Reason::scope);
  CHECK(passed_on(Reason::usage) == Reason::unreadable);
  CHECK(passed_on(Reason::ok) == Reason::unreadable);
  CHECK(decode_refusal("Status: 3\nReason: later\nCause: why\n").reason() == Reason::scope);
  CHECK(outcome([] { return decode_refusal("Status: 0\nReason: ok\nCause: why\n"); }) == "malformed");

  const Error back = decode_refusal(encode_refusal(Error(Reason::scope, "a\nb", "next").about("f")));
  CHECK(back.message() == "the signer refused: f: a\nb");
  CHECK(back.hint() == "next");
  const std::string huge(mib, '\n');
  CHECK(encode_refusal({Reason::scope, huge, huge}).size() < 64 * kib);
}
