#include "core/format/document/secret_writer.hpp"
#include "unit/formats/check.hpp"

TEST_CASE("a time is a date or RFC 3339, and exists") {
  for (const char* same : {"2027-01-05T10:00:00Z", "2027-01-05t10:00:00z", "2027-01-05 10:00:00.999Z",
                           "2027-01-05T11:30:00+01:30", "2027-01-04T23:00:00-11:00"}) {
    CHECK(parse_time(same) == sample::now);
  }
  for (const char* bad :
       {"1969-12-31", "2027-00-05", "2027-13-05", "2027-01-00", "2027-01-32", "2027-02-29", "2027-01-05T",
        "2027-01-05_10:00:00Z", "2027-01-05T24:00:00Z", "2027-01-05T10:60:00Z", "2027-01-05T10:00:60Z",
        "2027-01-05T10:00:00", "2027-01-05T10:00:00.Z", "2027-01-05T10:00:00+24:00",
        "2027-01-05T10:00:00+01:60", "1970-01-01T00:00:00+00:01", "9999-12-31T23:59:59-00:01", "2027-0a-05",
        "2027-0 -05"}) {
    INFO(bad);
    CHECK_FALSE(parse_time(bad));
  }
}

TEST_CASE("spans and sizes are read and said exactly") {
  for (const auto& [text, seconds] : std::map<std::string, Seconds>{
           {"5s", 5}, {"5m", 300}, {"5h", 18'000}, {"5d", 432'000}, {"5w", 3'024'000}, {"5y", 157'680'000}}) {
    CHECK(parse_span(text) == seconds);
  }
  for (const char* bad : {"", "5", "d", "-5d", "9000y"}) {
    CHECK_FALSE(parse_span(bad));
  }
  CHECK(concat(describe_span(119), describe_span(120), describe_span(7200), describe_span(2 * day)) ==
        "119 seconds2 minutes2 hours2 days");
  CHECK(join({size_text(0), size_text(1), size_text(2048), size_text(mib), size_text(10'000'000)}, ", ") ==
        "0 bytes, 1 byte, 2 KiB, 1 MiB, 10 MB");
}

TEST_CASE("characters that hide or reorder text are shown, and their neighbours are not") {
  for (const std::string_view hidden : {"\x7f", "\u061c", "\u200b", "\u2028", "\u2060", "\ufeff",
                                        "\xf0\x80\x80\x80", "\xf5", "\xe2\x41\x41"}) {
    CHECK(printable(hidden).starts_with("\\x"));
  }
  for (const std::string_view plain : {"\u00a0", "\u2010", "\u2030", "\u2070", "\ue000"}) {
    CHECK(printable(plain) == plain);
  }
  CHECK(utf8_length("") == 0);
}

TEST_CASE("encodings respect the room that they are given") {
  std::array<std::uint8_t, 2> room{};
  CHECK(decode_base64("", room) == 0U);
  CHECK_FALSE(decode_base64("AAAA", room));
  CHECK_FALSE(decode_base64("AAAA", {}));
  CHECK(from_hex("") == Buffer());
  CHECK(from_hex("00fF") == Buffer{0, 255});
  CHECK_FALSE(from_hex("0g"));
  CHECK_FALSE(from_hex("000"));
  CHECK(outcome([] { SecretWriter(2).add("abc"); }) == "limit");
}

TEST_CASE("a field's value has one spelling") {
  CHECK(escape_value(" a b%\n\x7f\xff\xc3\xa9 ") == "%20a b%25%0A%7F%FF\xc3\xa9%20");
  const Reader read = [](ByteView line) {
    FieldReader(as_text(line), Reason::malformed, "a test").text("A");
  };
  check_verdict(read, "A: %20a%25", "ok");
  for (const char* bad : {"A:", "A: %", "A: %2", "A: %zz", "A: %0a", "A: %41", "A: a%20b", "A: \xff"}) {
    check_verdict(read, bad, "malformed: its field A has a wrong value");
  }
  check_verdict(read, "", "malformed: it ends before the field A");
  check_verdict(read, "B: a", "malformed: something else stands in place of the field A");
  CHECK(outcome([] { return FieldWriter().add("A", ""); }) == "usage");
}

TEST_CASE("a file's kind shows in its name or its start") {
  for (const char* name : {"a.deb", "a.UDEB", "a.ddeb"}) {
    CHECK(kind_by_name(name) == Kind::deb);
  }
  CHECK(kind_by_name("a.tar.zst") == Kind::tar);
  CHECK(kind_by_name("a.deb.txt") == Kind::file);
  const std::string tar = sample::tar_entry("a", "");
  for (const auto& [start, kind] : std::map<std::string, Kind>{{"!<arch>\ndebian-binary", Kind::deb},
                                                               {"!<arch>\ndebian-split", Kind::deb},
                                                               {"0.939000\n1", Kind::deb},
                                                               {"0.93\n", Kind::file},
                                                               {"0.93, 0.94\n", Kind::file},
                                                               {"!<arch>\nmain.o/", Kind::file},
                                                               {tar, Kind::tar},
                                                               {tar.substr(0, 262) + "  \0"s, Kind::tar},
                                                               {"", Kind::file}}) {
    CHECK(kind_name(kind_by_magic(as_bytes(start))) == kind_name(kind));
  }
}
