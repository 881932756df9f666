#include "repo/os/file/folder.hpp"
#include "repo/os/file/output.hpp"
#include "unit/catch.hpp"
#include "unit/scratch.hpp"

#include <filesystem>
#include <tuple>

using namespace spxsign;

TEST_CASE("a path is taken apart as people read it") {
  const std::vector<std::tuple<std::string, std::string, std::string>> cases{
      {"a", ".", "a"},     {"a/", ".", "a"},
      {"a/b", "a", "b"},   {"a//b//", "a", "b"},
      {"./a", ".", "a"},   {"/a", "/", "a"},
      {"/", "/", ""},      {"", ".", ""},
      {"a/..", "a", ".."}, {"\xff/\xfe", "\xff", "\xfe"}};
  for (const auto& [path, folder, name] : cases) {
    CHECK(directory_of(path) == folder);
    CHECK(base_name(path) == name);
  }
}

TEST_CASE("a name that is joined to a folder never takes its place") {
  CHECK(join_path("a", "b") == "a/b");
  CHECK(join_path("a/", "b") == "a/b");
  CHECK(join_path("a", "/b") == "a/b");
  CHECK(join_path("a", "") == "a/");
  CHECK(join_path(".", "b") == "b");
}

TEST_CASE("what cannot be looked at is not taken for absent") {
  const test::Scratch scratch;
  write_file(scratch / "file", {});
  std::filesystem::create_symlink("loop", scratch / "loop");
  std::filesystem::create_symlink("file", scratch / "link");
  CHECK_FALSE(exists(scratch / "file/below"));
  CHECK_FALSE(exists(scratch / std::string(300, 'a')));
  CHECK_THROWS_AS(exists(scratch / "loop"), Error);
  CHECK_THROWS_AS(list_directory(scratch / "file"), Error);
  CHECK_THROWS_AS(real_path(scratch / "none"), Error);
  CHECK(list_directory(scratch / "none").empty());
  CHECK(list_directory(scratch.path()) == std::vector<std::string>{"file", "link", "loop"});
  CHECK(follow_link(scratch / "link") == real_path(scratch / "file"));
  CHECK(is_same_file(scratch / "link", scratch / "file"));
}
