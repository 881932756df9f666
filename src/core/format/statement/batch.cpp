#include "core/format/statement/batch.hpp"

namespace spxsign {

Buffer batch_hash(const Scheme& scheme, std::initializer_list<ByteView> parts) {
  return scheme.needs_sha512 ? to_buffer(hash_of_parts<Sha512>(parts).bytes)
                             : to_buffer(hash_of_parts<Sha256>(parts).bytes);
}

std::size_t batch_node_size(const Scheme& scheme) {
  return scheme.needs_sha512 ? sizeof(Sha512Digest) : sizeof(Sha256Digest);
}

std::size_t batch_path_nodes(std::uint64_t leaf, std::uint64_t leaves) {
  std::size_t count = 0;
  climb_batch(leaf, leaves, [&](std::size_t, std::uint64_t) { ++count; });
  return count;
}

Buffer batch_root_from(const Block& leaf) {
  const Scheme& scheme = *leaf.statement.scheme;
  const std::size_t size = batch_node_size(scheme);
  Buffer node = batch_hash(scheme, {leaf_prefix, as_bytes(leaf.text)});
  ByteView path = leaf.proof;
  climb_batch(*leaf.statement.leaf, leaf.statement.leaves, [&](std::size_t, std::uint64_t sibling) {
    const ByteView other = path.first(size);
    node = sibling % 2 == 0 ? batch_hash(scheme, {parent_prefix, other, node})
                            : batch_hash(scheme, {parent_prefix, node, other});
    path = path.subspan(size);
  });
  return node;
}

} // namespace spxsign
