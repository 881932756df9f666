#include "core/base/text.hpp"
#include "core/format/share/typing.hpp"
#include "unit/catch.hpp"

using namespace spxsign;

namespace {

using Groups = std::vector<std::size_t>;

constexpr std::string_view on_paper =
    "MS13 TEST AR23 CLXD 5MZF SH79 VN6P G0KA YTJE Q8W4 UR23 CLXD 5MZF SH79 VN6P G3HX 54WE VAFN 7Q";

/// In rows of five groups, with `spelling` in place of one.
TypedShare typed_with(std::size_t group, std::string_view spelling) {
  std::vector<std::string_view> groups = split(on_paper);
  groups[group] = spelling;
  TypedShare typed;
  std::string row;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    row += concat(groups[i], ' ');
    if (i % 5 == 4 || i + 1 == groups.size()) {
      REQUIRE(typed.is_unfinished());
      typed.add_line(as_bytes(std::exchange(row, "")));
    }
  }
  return typed;
}

TypedShare typed_as(std::string_view line) {
  TypedShare typed;
  typed.add_line(as_bytes(line));
  return typed;
}

} // namespace

TEST_CASE("one group can be typed again, whatever went wrong in it") {
  const std::vector<std::string_view> groups = split(on_paper);
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const std::string right(groups[group]);
    for (const std::string& wrong : {'?' + right.substr(1), right.substr(1), right + 'Q', right + "QQQ"}) {
      INFO(right << " as " << wrong);
      TypedShare typed = typed_with(group, wrong);
      CHECK_FALSE(typed.is_unfinished());
      CHECK(test::outcome([&] { return typed.finish(); }) == "shares");
      REQUIRE(typed.wrong_groups() == Groups{group});
      typed.retype(group, as_bytes(right + 'Q'));
      CHECK(typed.wrong_groups() == Groups{group});
      typed.retype(group, as_bytes(lower_case(right)));
      CHECK(typed.finish() == Share::parse(as_bytes(on_paper)));
    }
  }
}

TEST_CASE("a group that was copied from another row is placed") {
  CHECK(typed_with(7, "5MZF").wrong_groups() == Groups{7});
}

TEST_CASE("spaces in other places than on the sheet are no mistake") {
  for (const char* line : {"MS 13 TEST AR23CLXD5MZFSH79VN6PG0KAYTJEQ8W4UR23CLXD5MZFSH79VN6PG3HX54WEVAFN7Q",
                           "MS13TESTAR23CLXD5MZFSH79VN6PG0KAYTJEQ8W4UR23CLXD5MZFSH79VN6PG3HX54WE VAFN7 Q",
                           "MS1 3TESTAR23CLXD5MZFSH79VN6PG0KAYTJEQ8W4UR23CLXD5MZFSH79VN6PG3HX54WEVAFN7Q"}) {
    CHECK(typed_as(line).finish() == Share::parse(as_bytes(on_paper)));
    CHECK(typed_as(line).wrong_groups().empty());
  }
}

TEST_CASE("no group is named where the mistakes cannot be placed") {
  CHECK(typed_as(std::string(codex32::text_size, 'Q')).wrong_groups().empty());
  CHECK(typed_as(concat(on_paper, " QQQ")).wrong_groups().empty());
}
