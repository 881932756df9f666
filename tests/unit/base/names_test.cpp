#include "core/base/file_name.hpp"
#include "core/base/percent.hpp"
#include "unit/catch.hpp"

using namespace spxsign;
using namespace std::literals;

TEST_CASE("a plain name stays in its folder") {
  for (const std::string_view name : {"a"sv, "..."sv, ".a"sv, "a b"sv, "\xff"sv}) {
    CHECK(is_plain_name(name));
  }
  for (const std::string_view name : {""sv, "."sv, ".."sv, "a/"sv, "/a"sv, "a\0b"sv}) {
    CHECK_FALSE(is_plain_name(name));
  }
}

TEST_CASE("a path below a folder never goes up") {
  for (const std::string_view path : {"a"sv, "./a"sv, "a//b/"sv, "a/..b"sv}) {
    CHECK(is_path_below(path));
  }
  for (const std::string_view path : {""sv, "/"sv, "/a"sv, ".."sv, "a/../b"sv, "a/.."sv, "a/\0"sv}) {
    CHECK_FALSE(is_path_below(path));
  }
}

TEST_CASE("percent-encoding touches only the chosen bytes") {
  CHECK(percent_encode("1:2%_", ":%") == "1%3a2%25_");
  CHECK(percent_encode("a\xff", [](char c) { return c != 'a'; }, HexCase::upper) == "a%FF");
  CHECK(percent_decode("%3a%3A%4%zz%") == "::%4%zz%");
}
