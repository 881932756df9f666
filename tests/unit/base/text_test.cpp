#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "unit/catch.hpp"

using namespace spxsign;

TEST_CASE("a number has one spelling") {
  CHECK(parse_number("0") == 0U);
  CHECK(parse_number("18446744073709551615") == UINT64_MAX);
  for (const char* bad : {"", "010", "+1", "-1", "1 ", "1e3", "18446744073709551616"}) {
    CHECK_FALSE(parse_number(bad));
  }
}

TEST_CASE("outside text cannot steer a terminal") {
  CHECK(printable("grüße 日本 🔑") == "grüße 日本 🔑");
  CHECK(printable("a\x1b[2J\n") == "a\\x1b[2J\\x0a");
  CHECK(printable("\xc2\x9b") == "\\xc2\\x9b");
  CHECK(printable("\xe2\x80\x8f") == "\\xe2\\x80\\x8f");
  CHECK(printable("\xff\xc0\xaf\xed\xa0\x80\xe0\x80\x80\xf4\x90\x80\x80\xe2\x82") ==
        "\\xff\\xc0\\xaf\\xed\\xa0\\x80\\xe0\\x80\\x80\\xf4\\x90\\x80\\x80\\xe2\\x82");
}

TEST_CASE("a glob matches the whole name") {
  CHECK(glob_matches("libfoo*", "libfoo"));
  CHECK(glob_matches("lib*-dev", "libfoo-dev-dev"));
  CHECK(glob_matches("a?c*", "abc"));
  CHECK_FALSE(glob_matches("libfoo*", "xlibfoo"));
  CHECK_FALSE(glob_matches("lib*-dev", "libfoo-devel"));
  CHECK_FALSE(glob_matches("a?", "a"));
}

TEST_CASE("base64 takes white space and nothing else beside its alphabet") {
  CHECK(to_base64(as_bytes("spxsign")) == "c3B4c2lnbg==");
  CHECK(from_base64("c3B4\r\n c2lnbg==\n") == to_buffer(as_bytes("spxsign")));
  for (const std::string& bad : {std::string("c3B4c2lnbg"), std::string("c3B4c2lnbh=="),
                                 std::string("c3B\xff"), std::string("c3\0B4", 5), std::string("bg==bg==")}) {
    CHECK_FALSE(from_base64(bad));
  }
}
