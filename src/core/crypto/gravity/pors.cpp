#include "core/crypto/gravity/pors.hpp"

#include "core/crypto/scheme/cursor.hpp"

#include <algorithm>

namespace spxsign::gravity {

Selection::Selection(const Parameters& p, const Hashes& hashes, ByteView r, ByteView digest) {
  // The first value of this stream ends in the index. The rest is words, each of which offers a position.
  constexpr std::size_t values_at_once = 8;
  const Generator generator(hashes.backend, hashes.h(r, digest));
  const Batch stream(node_words, values_at_once);
  positions.reserve(p.k);
  for (std::size_t number = 0; positions.size() < p.k; ++number) {
    if (number % values_at_once == 0) {
      generator.values(stream.rows(), 0, 0, same(0), counting(number), values_at_once);
    }
    Node value{};
    get_item(stream.rows(), number % values_at_once, value);
    if (number == 0) {
      index = load_word<std::endian::big, std::uint64_t>(value, 3) & (UINT64_MAX >> (64 - p.total_height()));
      continue;
    }
    for (std::size_t i = 0; i < node_words && positions.size() < p.k; ++i) {
      const std::uint32_t offered =
          load_word<std::endian::big, std::uint32_t>(value, i) % (1U << pors_height);
      if (std::ranges::count(positions, offered) == 0) {
        positions.push_back(offered);
      }
    }
  }
  std::ranges::sort(positions);

  joins.reserve(std::size_t{p.k} * pors_height);
  std::vector<std::uint32_t> known = positions;
  for (unsigned height = 0; height < pors_height; ++height) {
    std::size_t parents = 0;
    for (std::size_t i = 0; i < known.size();) {
      const bool alone = i + 1 == known.size() || known[i + 1] != (known[i] ^ 1);
      joins.push_back({height, known[i], alone});
      known[parents++] = known[i] / 2;
      octopus_nodes += alone ? 1 : 0;
      i += alone ? 1 : 2;
    }
    known.resize(parents);
  }
}

Node pors_root_from_signature(const Hashes& hashes, const Selection& selection, ByteView secrets,
                              ByteView octopus) {
  const std::size_t opened = selection.positions.size();
  const Batch known(node_words, opened);
  const Batch pairs(2 * node_words, opened);
  hashes.backend.moves.interleave(known.rows(), secrets.data(), node_size, counting(0), node_words, opened);
  hashes.unmasked.plain_f(known.rows(), opened);
  for (auto join = selection.joins.begin(); join != selection.joins.end();) {
    std::size_t count = 0;
    std::size_t used = 0;
    for (const unsigned height = join->height; join != selection.joins.end() && join->height == height;
         ++join, ++count) {
      const std::size_t side = join->position % 2;
      const Rows sibling = pairs.rows((1 - side) * node_words, count);
      copy_item(pairs.rows(side * node_words, count), known.rows(0, used++), node_words);
      if (join->needs_sibling) {
        put_item(sibling, 0, take(octopus, node_size));
      } else {
        copy_item(sibling, known.rows(0, used++), node_words);
      }
    }
    hashes.unmasked.parents(known.rows(), pairs.rows(), 0, count);
  }
  Node root{};
  get_item(known.rows(), 0, root);
  return root;
}

} // namespace spxsign::gravity
