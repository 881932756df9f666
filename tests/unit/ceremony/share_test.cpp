#include "core/base/text.hpp"
#include "core/format/share/sharing.hpp"
#include "unit/catch.hpp"
#include "unit/typed_share.hpp"

#include <algorithm>
#include <bit>
#include <random>

using namespace spxsign;

namespace {

// The seed 0, 1, ... 31 with the random bytes 3, 10, 17, ..., as the codex32 package from PyPI splits it.
const std::array<std::string, 5> known_shares = {
    "MS13TESTAR23CLXD5MZFSH79VN6PG0KAYTJEQ8W4UR23CLXD5MZFSH79VN6PG3HX54WEVAFN7Q",
    "MS13TESTC0KAYTJEQ8W4UR23CLXD5MZFSH79VN6PG0KAYTJEQ8W4UR23CLXD5LFJXZLT7GV7Z2",
    "MS13TESTD73EE2LV9ZQJ4CPTZVAKX5HUNSVF8FEMMY7S5E0VY40XCY3TSKJLX5GSV2CW8KUTMD",
    "MS13TESTELU8JZEKS4HLGKQGPH375GDXPA6QQ2TCXR2SUFXKU8PEXTLGXT8F58K04ZUWXZCAD3",
    "MS13TESTFZ80NHQHPV4YDELX0GKF6NV8KXYS8YUKPY73S00HVFVKWCSX6W0H6ZFEDA2EDFD9GU"};
const std::string known_seed_string =
    "ms13testsqqqsyqcyq5rqwzqfpg9scrgwpugpzysnzs23v9ccrydpk8qarc0svmseksyfan4a3";

Buffer counting(std::size_t size, unsigned first, unsigned step) {
  Buffer bytes(size);
  for (std::size_t i = 0; i < size; ++i) {
    bytes[i] = static_cast<std::uint8_t>(first + step * i);
  }
  return bytes;
}

const Buffer known_seed = counting(codex32::seed_size, 0, 1);

Share parse(std::string_view text) { return Share::parse(as_bytes(text)); }
std::string text_of(const Share& share) { return std::string(as_text(share.text().view())); }

template <class Work> std::string cause_of(Work&& work) {
  try {
    static_cast<void>(work());
  } catch (const Error& error) {
    CHECK(error.reason() == Reason::shares);
    return error.cause();
  }
  return "accepted";
}

std::string complaint(std::string_view text) {
  return cause_of([&] { return parse(text); });
}

/// Replaces one character by the one `step` places further in the alphabet.
void mistype(std::string& text, std::size_t position, std::size_t step) {
  const char right = text[position] == '1' ? 'L' : text[position];
  text[position] = codex32::alphabet[(codex32::symbol_of(right) + step) % 32];
}

} // namespace

TEST_CASE("splitting gives the shares that another codex32 implementation gives") {
  const Split split{3, 5};
  const auto shares = split_seed(known_seed, split, "TEST", counting(split.random_size(), 3, 7));
  REQUIRE(shares.size() == known_shares.size());
  for (unsigned i = 0; i < shares.size(); ++i) {
    CHECK(text_of(shares[i]) == known_shares[i]);
    CHECK(shares[i].number() == i + 1);
    CHECK(shares[i].threshold() == 3);
    CHECK(shares[i].identifier() == "TEST");
  }
  CHECK(as_text(as_typed(shares[0]).view()) ==
        "MS13 TEST AR23 CLXD 5MZF SH79 VN6P G0KA YTJE Q8W4 UR23 CLXD 5MZF SH79 VN6P G3HX 54WE VAFN 7Q");
}

TEST_CASE("every quorum gives the seed, and no smaller group does") {
  for (unsigned members = 0; members < 32; ++members) {
    Quorum quorum;
    for (unsigned i = 0; i < known_shares.size(); ++i) {
      if ((members >> i & 1U) != 0) {
        quorum.add(parse(known_shares[i]));
      }
    }
    if (std::popcount(members) >= 3) {
      CHECK(to_buffer(quorum.seed().view()) == known_seed);
    } else {
      CHECK(cause_of([&] { return quorum.seed(); }).starts_with("too few shares"));
    }
  }
}

TEST_CASE("every threshold works with the most shares, in any order") {
  std::mt19937 generator(1);
  for (unsigned threshold = least_threshold; threshold <= greatest_threshold; ++threshold) {
    const Split split{threshold, most_shares};
    const auto seed = SecretBuffer::random(codex32::seed_size);
    auto shares = split_seed(seed.view(), split, "Q0L7", SecretBuffer::random(split.random_size()).view());
    std::ranges::shuffle(shares, generator);
    Quorum quorum;
    for (const Share& share : shares) {
      CHECK(quorum.complete() == (quorum.shares().size() >= threshold));
      quorum.add(Share::parse(as_typed(share).view()));
    }
    CHECK(equal_in_constant_time(quorum.seed().view(), seed.view()));
  }
  for (const Split impossible : {Split{1, 3}, Split{10, 12}, Split{3, 2}, Split{2, 32}}) {
    CHECK(test::outcome([&] { impossible.check(); }) == "usage");
  }
}

TEST_CASE("one share short of a quorum, each symbol of a share takes every value equally often") {
  const Split split{2, 4};
  std::array<std::uint32_t, 4> seen{};
  for (unsigned random = 0; random < 32; ++random) {
    const auto shares = split_seed(known_seed, split, "TEST", counting(split.random_size(), random, 0));
    for (std::size_t i = 0; i < seen.size(); ++i) {
      seen[i] |= 1U << shares[i].symbols()[codex32::header_size + 9];
    }
  }
  CHECK(std::ranges::count(seen, 0xffffffff) == 4);
}

TEST_CASE("shares are read as people type them") {
  for (const char* typed :
       {"ms13testar23clxd5mzfsh79vn6pg0kaytjeq8w4ur23clxd5mzfsh79vn6pg3hx54wevafn7q\r\n",
        " Ms13-Test-ar23 CLXD\t5MZF SH79\r\nVN6P G0KA YTJE Q8W4 UR23 CLXD 5MZF SH79 VN6P G3HX 54WE VAFN 7Q",
        "MSI3 TEST AR23 C1XD 5MZF SH79 VN6P GOKA YTJE QBW4 UR23 CiXD 5MZF SH79 VN6P G3HX 54WE VAFN 7Q",
        "MSl3\u00a0TEST\u2013AR23CLXD5MZFSH79VN6PGoKAYTJEQbW4UR23CLXD5MZFSH79VN6PG3HX54WEVAFN7Q"}) {
    CHECK(text_of(parse(typed)) == known_shares[0]);
  }
}

TEST_CASE("one wrong character is placed, wherever it is") {
  for (std::size_t position = 0; position < codex32::text_size; ++position) {
    const std::string expected = concat("the share has 1 wrong character, in group ", position / 4 + 1);
    std::string text = known_shares[1];
    mistype(text, position, position % 31 + 1);
    CHECK(complaint(text) == expected);
    text[position] = '?';
    CHECK(complaint(text) == expected);
  }
}

TEST_CASE("two wrong characters are placed") {
  std::mt19937 generator(2);
  for (int round = 0; round < 100; ++round) {
    const std::size_t first = generator() % 70;
    const std::size_t second = first + 1 + generator() % (73 - first);
    std::string text = known_shares[2];
    mistype(text, first, generator() % 31 + 1);
    mistype(text, second, generator() % 31 + 1);
    CHECK(complaint(text) == concat("the share has 2 wrong characters, in ",
                                    first / 4 == second / 4
                                        ? concat("group ", first / 4 + 1)
                                        : concat("groups ", first / 4 + 1, " and ", second / 4 + 1)));
  }
}

TEST_CASE("more mistakes are placed while that is certain, and always refused") {
  std::string text = known_shares[3];
  for (const std::size_t position : {9, 30, 73}) {
    mistype(text, position, 5);
  }
  CHECK(complaint(text) == "the share has 3 wrong characters, in groups 3, 8 and 19");
  mistype(text, 50, 1);
  CHECK(complaint(text) == "the share has too many wrong characters to say where they are");

  text = known_shares[3];
  text.replace(20, 6, "??????");
  mistype(text, 60, 1);
  CHECK(complaint(text) == "the share has 7 wrong characters, in groups 6, 7 and 16");
  text.replace(40, 3, "???");
  CHECK(complaint(text) == "the share has too many wrong characters to say where they are");
}

TEST_CASE("characters that were left out or added are placed") {
  const std::string& text = known_shares[4];
  CHECK(complaint(std::string(text).erase(30, 1)) ==
        "the share has 73 characters instead of 74: something was left out near group 8");
  CHECK(complaint(std::string(text).erase(40, 4)) ==
        "the share has 70 characters instead of 74: something was left out near group 11");
  CHECK(complaint(text.substr(3)) ==
        "the share has 71 characters instead of 74: something was left out near group 1");
  CHECK(complaint(std::string(text).insert(18, "E")) ==
        "the share has 75 characters instead of 74: something was added near group 5");
  CHECK(complaint(text + ".") ==
        "the share has 75 characters instead of 74: something was added near group 19");
  CHECK(complaint(text.substr(0, 40)) == "the share has 40 characters instead of 74");
  CHECK(complaint(text + text) == "the share has 148 characters instead of 74");
  CHECK(complaint("") == "the share has 0 characters instead of 74");
}

TEST_CASE("repeated shares and mixed sets are named, and leave the quorum as it was") {
  const Split split{3, 5};
  const Buffer other_random = counting(split.random_size(), 1, 11);
  auto other_set = split_seed(known_seed, split, "TE2T", other_random);
  auto namesakes = split_seed(known_seed, split, "TEST", other_random);
  Quorum quorum;
  const auto add = [&](Share share) { return cause_of([&] { quorum.add(std::move(share)); }); };

  CHECK(add(parse(known_shares[0])) == "accepted");
  CHECK(add(parse(known_shares[0])) == "share 1 is repeated");
  CHECK(add(std::move(other_set[1])) ==
        "mixed sets: share 2 is of set TE2T with threshold 3, but share 1 is of set TEST with threshold 3");
  CHECK(add(std::move(namesakes[0])) == "mixed sets: share 1 does not fit the shares before it");
  CHECK(add(parse(known_seed_string)) == "this is the whole seed in codex32, not a share of it");
  CHECK(cause_of([&] { return quorum.seed(); }) == "too few shares: 1 of the 3 that are needed");
  CHECK(add(parse(known_shares[1])) == "accepted");
  CHECK(add(parse(known_shares[2])) == "accepted");
  CHECK(add(std::move(namesakes[4])) == "mixed sets: share 5 does not fit the shares before it");
  CHECK(to_buffer(quorum.seed().view()) == known_seed);
}

TEST_CASE("a good checksum does not excuse a bad threshold") {
  for (const char threshold : {'0', 'A'}) {
    auto data = SecretBuffer::copy_of(parse(known_shares[0]).symbols());
    data.span().front() = codex32::symbol_of(threshold);
    codex32::append_checksum(data.span());
    CHECK(cause_of([&] { return Share(std::move(data)); }) ==
          "the checksum holds, but the share names no threshold from 2 to 9");
  }
}

TEST_CASE("a set's identifier names the key and differs from the last set's") {
  const Buffer fingerprint = {0x3f, 0x9a};
  for (int round = 0; round < 5000; ++round) {
    const std::string identifier = new_set_identifier(fingerprint, "87QQ");
    if (!identifier.starts_with("87") || identifier == "87QQ") {
      FAIL(identifier);
    }
  }
  CHECK(identifier_fits_key("87QQ", fingerprint));
  CHECK_FALSE(identifier_fits_key("8LQQ", fingerprint));
}
