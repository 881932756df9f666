#include "core/format/log/proof.hpp"

#include "core/base/text.hpp"
#include "core/format/statement/batch.hpp"

#include <algorithm>

namespace spxsign {
namespace {

Error garbled_log_text(std::string_view noun) {
  return {Reason::garbled, concat("is damaged as a log's ", noun), "get a fresh copy from its source"};
}

LogHash take_log_hash(std::string_view& lines, std::string_view noun) {
  const Buffer bytes = from_exact_base64(take_until(lines, '\n')).value_or(Buffer());
  LogHash hash;
  std::ranges::copy(bytes.size() == hash.bytes.size() ? bytes : throw garbled_log_text(noun),
                    hash.bytes.begin());
  return hash;
}

} // namespace

LogHash log_leaf_hash(ByteView entry) { return hash_of_parts<Sha256>({leaf_prefix, entry}); }

LogHash log_parent_hash(const LogHash& left, const LogHash& right) {
  return hash_of_parts<Sha256>({parent_prefix, left.bytes, right.bytes});
}

Checkpoint Checkpoint::parse(std::string_view text) {
  const bool has_whole_lines = text.ends_with('\n') && text.find("\n\n") == std::string_view::npos;
  const std::string_view origin = take_until(text, '\n');
  const std::optional<std::uint64_t> size = parse_number(take_until(text, '\n'));
  if (!has_whole_lines || origin.empty() || !size || *size > INT64_MAX) {
    throw garbled_log_text("checkpoint");
  }
  return {std::string(origin), *size, take_log_hash(text, "checkpoint")};
}

LogProof LogProof::parse(std::string_view text) {
  if (text.size() > log_proof_limit) {
    throw over_limit("a log's proof", log_proof_limit);
  }
  bool is_sound = take_until(text, '\n') == log_proof_start;
  if (const std::string_view extra = "extra "; text.starts_with(extra)) {
    is_sound = from_exact_base64(take_until(text, '\n').substr(extra.size())) && is_sound;
  }
  is_sound = take_until(text, ' ') == "index" && is_sound;
  const std::optional<std::uint64_t> index = parse_number(take_until(text, '\n'));
  LogProof proof{is_sound && index ? *index : throw garbled_log_text("proof")};
  while (!text.starts_with('\n')) {
    proof.path.push_back(take_log_hash(text, "proof"));
  }
  proof.note = Note::parse(text.substr(1));
  return proof;
}

bool LogProof::includes(ByteView entry) const {
  const Checkpoint head = Checkpoint::parse(note.text);
  if (index >= head.size || path.size() != batch_path_nodes(index, head.size)) {
    return false;
  }
  LogHash node = log_leaf_hash(entry);
  auto other = path.begin();
  climb_batch(index, head.size, [&](std::size_t, std::uint64_t sibling) {
    node = sibling % 2 == 0 ? log_parent_hash(*other, node) : log_parent_hash(node, *other);
    ++other;
  });
  return node == head.root;
}

} // namespace spxsign
