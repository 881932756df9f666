#include "core/base/time.hpp"
#include "unit/catch.hpp"

using namespace spxsign;

TEST_CASE("times are read as RFC 3339 or as dates") {
  CHECK(parse_time("2001-09-09T01:46:40Z") == Time{1'000'000'000});
  CHECK(parse_time("2001-09-09 03:46:40.25+02:00") == Time{1'000'000'000});
  CHECK(parse_time("2001-09-08t20:16:40-05:30") == Time{1'000'000'000});
  CHECK(format_time(*parse_time("2028-02-29")) == "2028-02-29T00:00:00Z");
  CHECK(format_time(end_of_time) == "9999-12-31T23:59:59Z");
  for (const char* bad :
       {"", "2027-02-29", "2027-13-01", "1969-12-31", "2027-01-05T10:00:00", "2027-01-05T24:00:00Z",
        "2027-01-05T10:00:00+24:00", "2027-01-05T10:00:00.Z", "9999-12-31T23:59:59-01:00",
        "1970-01-01T00:00:00+01:00", "2027-01-05x", "05/01/2027"}) {
    CAPTURE(bad);
    CHECK_FALSE(parse_time(bad));
  }
}

TEST_CASE("a span is a number and a unit") {
  CHECK(parse_span("12h") == 43'200);
  CHECK(parse_span("2y") == 730 * day);
  CHECK(parse_span("1w") == 604'800);
  CHECK(parse_span("90m") == parse_span("5400s"));
  for (const char* bad : {"", "d", "12", "-1d", "1.5d", "99999999999y"}) {
    CHECK_FALSE(parse_span(bad));
  }
}
