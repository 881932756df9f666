#include "core/crypto/params/search.hpp"
#include "core/crypto/params/security.hpp"
#include "unit/catch.hpp"

#include <algorithm>
#include <cmath>

using namespace spxsign::params;

namespace {

struct Row {
  std::string_view name;
  Parameters set;
  std::size_t digest_size;
  std::size_t signature_size;
  double log2_signatures;
  double fors_bits;
  double total_bits;
  /// After 1,024 times as many signatures.
  double overused_bits;
};

// FIPS 205; Tables 1, 5 and 6 of the parameter note, whose 13,782 for 192f-q30 is a misprint; the draft of
// SP 800-230; and Table 3 of the 2019 paper. The bits were computed by another program.
const std::vector<Row> rows = {
    {"128s", {16, 63, 7, 12, 14, 16}, 30, 7856, 64, 133.75, 127.97, 18.8},
    {"128f", {16, 66, 22, 6, 33, 16}, 34, 17088, 64, 131.36, 127.87, 0.9},
    {"192s", {24, 63, 7, 14, 17, 16}, 39, 16224, 64, 193.91, 191.66, 52.4},
    {"192f", {24, 66, 22, 8, 33, 16}, 42, 35664, 64, 195.16, 191.85, 20.9},
    {"256s", {32, 64, 8, 14, 22, 16}, 47, 29792, 64, 256.01, 255.00, 88.7},
    {"256f", {32, 68, 17, 9, 35, 16}, 49, 49856, 64, 255.91, 254.96, 99.1},
    {"128s-q10", {16, 15, 1, 18, 7, 16}, 18, 2944, 10, 129.29, 127.51, 90.1},
    {"128s-q20", {16, 18, 1, 24, 6, 16}, 21, 3264, 20, 128.63, 127.28, 72.0},
    {"128s-q30", {16, 32, 2, 19, 7, 16}, 21, 3888, 30, 129.62, 127.59, 76.9},
    {"192s-q10", {24, 19, 1, 23, 8, 16}, 26, 6312, 10, 192.68, 191.30, 167.5},
    {"192s-q20", {24, 20, 1, 21, 10, 16}, 30, 7008, 20, 193.18, 191.47, 109.9},
    {"192s-q30", {24, 36, 2, 21, 9, 16}, 30, 8088, 30, 192.48, 191.22, 150.5},
    {"256s-q10", {32, 18, 1, 25, 10, 16}, 35, 11072, 10, 256.35, 255.16, 221.8},
    {"256s-q20", {32, 19, 1, 21, 14, 16}, 40, 12640, 20, 259.73, 255.90, 139.9},
    {"256s-q30", {32, 36, 2, 20, 13, 16}, 39, 14208, 30, 258.88, 255.82, 203.0},
    {"128f-q10", {16, 12, 2, 10, 15, 16}, 21, 3968, 10, 131.01, 127.83, 32.2},
    {"128f-q20", {16, 20, 4, 10, 17, 16}, 25, 5568, 20, 133.82, 127.97, 11.2},
    {"128f-q30", {16, 30, 6, 9, 19, 16}, 27, 6896, 30, 128.80, 127.35, 4.0},
    {"192f-q10", {24, 12, 2, 10, 24, 16}, 32, 9096, 10, 197.74, 191.97, 51.1},
    {"192f-q20", {24, 25, 5, 9, 25, 16}, 33, 12744, 20, 197.86, 191.98, 92.1},
    {"192f-q30", {24, 30, 5, 10, 26, 16}, 37, 13728, 30, 194.75, 191.80, 17.1},
    {"256f-q10", {32, 12, 2, 11, 29, 16}, 42, 15840, 10, 262.01, 255.98, 87.7},
    {"256f-q20", {32, 24, 4, 9, 36, 16}, 45, 20896, 20, 262.04, 255.98, 101.7},
    {"256f-q30", {32, 30, 5, 10, 36, 16}, 49, 24384, 30, 258.73, 255.80, 23.5},
    {"128-24", {16, 22, 1, 24, 6, 4}, 21, 3856, 24, 128.63, 127.28, 72.0},
    {"192-24", {24, 21, 1, 25, 9, 8}, 32, 7752, 24, 193.69, 191.61, 108.0},
    {"256-24", {32, 21, 1, 25, 12, 4}, 41, 14944, 24, 256.84, 255.36, 144.0},
    {"2019-h51", {24, 51, 17, 7, 45, 16}, 47, 30696, 50, 195.66, 191.89, 1.2},
    {"2019-h64", {24, 64, 16, 7, 49, 16}, 52, 30552, 64, 194.45, 191.76, 0.0},
    {"2019-h63", {32, 63, 9, 12, 29, 16}, 52, 33408, 64, 260.39, 255.93, 38.9},
};

bool near(double computed, double expected, double tolerance) {
  UNSCOPED_INFO("computed " << computed << ", expected " << expected);
  return std::abs(computed - expected) <= tolerance;
}

bool at_least_as_good(const Parameters& a, const Parameters& b) {
  return a.signature_size() <= b.signature_size() && cost_of(a).sign <= cost_of(b).sign;
}

} // namespace

TEST_CASE("sizes and security match the published tables") {
  for (const Row& row : rows) {
    CAPTURE(row.name);
    CHECK(row.set.digest_size() == row.digest_size);
    CHECK(row.set.signature_size() == row.signature_size);
    CHECK(near(fors_bits(row.set, row.log2_signatures), row.fors_bits, 0.005));
    CHECK(near(total_bits(row.set, row.log2_signatures), row.total_bits, 0.005));
    CHECK(near(fors_bits(row.set, row.log2_signatures + 10), row.overused_bits, 0.05));
  }
}

TEST_CASE("the other sets that the note prints") {
  // Its Table 6 has the second round's 128f and 256f, and the latter misses 256 bits.
  CHECK(Parameters{16, 60, 20, 9, 30, 16}.signature_size() == 16976);
  CHECK(Parameters{32, 68, 17, 10, 30, 16}.signature_size() == 49216);
  CHECK(near(fors_bits({32, 68, 17, 10, 30, 16}, 64), 254.64, 0.005));
  CHECK(Parameters{16, 26, 2, 18, 7, 16}.signature_size() == 3680);
  CHECK(Parameters{16, 68, 4, 21, 6, 16}.signature_size() == 5456);
  CHECK(Parameters{24, 68, 4, 24, 8, 16}.signature_size() == 11352);
  CHECK(Parameters{32, 68, 4, 24, 11, 16}.signature_size() == 19584);
}

TEST_CASE("security after one signature is exact, and only ever falls") {
  for (const Row& row : rows) {
    CAPTURE(row.name);
    double before = fors_bits(row.set, 0);
    CHECK(near(before, row.set.h + row.set.a * row.set.k, 1e-6));
    for (int log2_signatures = 1; log2_signatures <= 128; ++log2_signatures) {
      const double bits = fors_bits(row.set, log2_signatures);
      if (std::isnan(bits) || bits < 0 || bits > before + 1e-6) {
        FAIL("2^" << log2_signatures << " signatures: " << bits << " bits after " << before);
      }
      before = bits;
    }
    CHECK(before == 0);
  }
}

TEST_CASE("hash calls are counted") {
  // Small enough to count on paper: 35 chains, two layers of two leaves, and three FORS trees of four.
  const Cost cost = cost_of({16, 2, 2, 2, 3, 16});
  CHECK(cost.generate == 2 * (35 * 16 + 1) + 1);
  CHECK(cost.sign == 2 + 3 * (4 + 4 + 3) + 1 + 2 * 1123);
  CHECK(cost.verify == 1 + 3 * 3 + 1 + 35 * 15 + 2 * (1 + 1));
  // The paper's section 5: 32,160 F and 2,143 H for a tree, 65,536 F and 65,535 H for HORST.
  CHECK(cost_of_sphincs256().generate == 32160 + 2143);
  CHECK(cost_of_sphincs256().sign == 65536 + 65535 + 12 * (32160 + 2143));
}

TEST_CASE("SPHINCS-256 matches section 3.2 of its paper") {
  CHECK(near(horst_reuse_chance(6, 50), -9.5, 0.05));
  CHECK(std::floor(horst_bits(6)) == 269);
  CHECK(horst_reuse_chance(9, 50) < -48);
  unsigned uses = 9;
  for (const double quantum_bits : {125.3, 122.8, 120.6, 118.6, 116.8, 115.1, 113.5}) {
    CHECK(near(horst_bits(uses++) / 2, quantum_bits, 0.05));
  }
  uses = 10;
  for (const double chance : {-61, -75, -88, -102, -116, -130}) {
    CHECK(std::ceil(horst_reuse_chance(uses++, 50)) == chance);
  }
  CHECK(sphincs256_security(0).uses == 1);
  CHECK(sphincs256_security(50).quantum_bits == 128);
  CHECK(sphincs256_security(50).classical_bits == 196);
  CHECK(sphincs256_security(60).uses == 26);
  CHECK(std::floor(sphincs256_security(60).quantum_bits) == 100);
  CHECK(sphincs256_security(128).quantum_bits == 0);
}

TEST_CASE("the search matches or beats each of the note's sets") {
  for (const Row& row : rows) {
    if (row.name.find("-q") != std::string_view::npos) {
      CAPTURE(row.name);
      Goal goal{.bits = 8 * row.set.n, .log2_signatures = row.log2_signatures};
      // The note leaves the PRF out of the count for FORS, so one of its sets is a little above our bound.
      if (row.name == "256s-q10") {
        goal.most_hashes = cost_of(row.set).sign;
      }
      CHECK(std::ranges::any_of(search(goal), [&](auto& found) { return at_least_as_good(found, row.set); }));
    }
  }
}

TEST_CASE("the search gives what trying everything gives") {
  const Goal goal{.bits = 128, .log2_signatures = 6, .most_hashes = 60'000, .chain_lengths = {4, 16}};
  const std::vector<Parameters> frontier = search(goal);
  REQUIRE(frontier.size() > 10);
  for (const Parameters& found : frontier) {
    CHECK(fors_bits(found, goal.log2_signatures) >= goal.bits);
    CHECK(cost_of(found).sign <= goal.most_hashes);
    CHECK(std::ranges::count_if(frontier, [&](auto& other) { return at_least_as_good(other, found); }) == 1);
  }
  std::size_t missed = 0;
  for (Parameters set{.n = 16, .h = 1}; set.h <= 24; ++set.h) {
    for (set.a = 1; set.a <= 14; ++set.a) {
      for (set.k = 1; set.k <= 64; ++set.k) {
        const bool secure = fors_bits(set, goal.log2_signatures) >= goal.bits;
        for (set.d = 1; secure && set.d <= set.h; ++set.d) {
          for (const unsigned w : goal.chain_lengths) {
            set.w = w;
            const auto covers = [&](const Parameters& found) { return at_least_as_good(found, set); };
            missed += set.h % set.d == 0 && cost_of(set).sign <= goal.most_hashes &&
                      std::ranges::none_of(frontier, covers);
          }
        }
      }
    }
  }
  CHECK(missed == 0);
}
