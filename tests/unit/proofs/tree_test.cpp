#include "fuzz/sample_log.hpp"
#include "unit/formats/check.hpp"

#include <bit>

namespace {

std::vector<std::string> numbered_entries(std::size_t count) {
  std::vector<std::string> entries;
  while (entries.size() < count) {
    entries.push_back(concat("entry ", entries.size(), '\n'));
  }
  return entries;
}

using Entries = std::span<const std::string>;

/// MTH, as RFC 6962 defines it in section 2.1.
LogHash plain_root(Entries entries) {
  const std::size_t k = std::bit_floor(entries.size() - 1);
  return entries.size() == 1 ? log_leaf_hash(as_bytes(entries[0]))
                             : log_parent_hash(plain_root(entries.first(k)), plain_root(entries.subspan(k)));
}

/// SUBPROOF, of section 2.1.2.
std::vector<LogHash> plain_consistency(std::size_t m, Entries entries, bool is_old_root) {
  if (m == entries.size()) {
    return is_old_root ? std::vector<LogHash>() : std::vector{plain_root(entries)};
  }
  const std::size_t k = std::bit_floor(entries.size() - 1);
  std::vector<LogHash> path = m <= k ? plain_consistency(m, entries.first(k), is_old_root)
                                     : plain_consistency(m - k, entries.subspan(k), false);
  path.push_back(plain_root(m <= k ? entries.subspan(k) : entries.first(k)));
  return path;
}

} // namespace

TEST_CASE("roots and a consistency path are those that real witnesses took") {
  const std::vector<std::string> entries = numbered_entries(5);
  const FullSubtree tree = sample::subtrees_of(entries);
  CHECK(to_base64(log_root(0, tree).bytes) == "47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=");
  CHECK(to_base64(log_root(3, tree).bytes) == "JuepCLEeDgtaydy1MBABTLXvSvOXbV6jWV1IpMD7cYs=");
  CHECK(to_base64(log_root(5, tree).bytes) == "yPFA0nVVp4Kn5u40sWJWSMGpIO/IGbB5vSHKLdpohO4=");
  CHECK(path_text(consistency_path(3, 5, tree)) == "PcBScDQMpoZKQqUYjxxjaHboVKs1RdmBrGZc+3SqTcw=\n"
                                                   "p3MU24guqCjDQfV5sB28DbN8XL8DojgzAwhEBmfBj00=\n"
                                                   "/h+2s9jnS+4u7RyHxkdMxC6zihyqhcmu/Yo8NQExOSU=\n"
                                                   "OuVJIxGtMHi2jmTcTBaZliNIE3AQvjA90g21B9lTj8A=\n");
  CHECK(consistency_path(0, 5, tree).empty());
}

TEST_CASE("every small tree agrees with the definitions of the RFC") {
  const std::vector<std::string> entries = numbered_entries(20);
  const FullSubtree tree = sample::subtrees_of(entries);
  GrowingTree growing;
  std::array<std::uint64_t, 5> made{};
  for (std::size_t size = 1; size <= entries.size(); ++size) {
    const LogHash root = plain_root(Entries(entries).first(size));
    growing.add(tree(0, size - 1), [&](std::size_t height, const LogHash& node) {
      CHECK(node == tree(height, made.at(height)++));
    });
    CHECK((log_root(size, tree) == root && growing.root() == root && growing.size() == size));
    for (std::size_t i = 0; i < size; ++i) {
      const LogProof proof{i, inclusion_path(i, size, tree), {checkpoint_text({"log", size, root})}};
      CHECK((proof.includes(as_bytes(entries[i])) && !proof.includes(as_bytes(entries[(i + 1) % 20]))));
      CHECK(consistency_path(i + 1, size, tree) ==
            plain_consistency(i + 1, Entries(entries).first(size), true));
    }
  }
  CHECK(made == std::array<std::uint64_t, 5>{20, 10, 5, 2, 1});
}
