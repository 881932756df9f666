#include "core/format/statement/block.hpp"

#include "core/format/statement/batch.hpp"
#include "core/format/statement/signature_file.hpp"

#include <map>
#include <mutex>

namespace spxsign {
namespace {

bool names_key(const Statement& statement, const PublicKey& key) {
  return statement.key == key.fingerprint() && statement.scheme == &key.scheme();
}

} // namespace

ByteView statement_context(const Scheme& scheme) { return as_bytes(scheme.takes_context ? "spxsign" : ""); }

struct SignatureMemo::State {
  static constexpr std::size_t capacity = 4 * most_blocks;

  struct Answer {
    Buffer signature;
    bool valid;
  };

  std::mutex mutex;
  std::multimap<std::string, Answer> answers;
  /// By address, which each pointer keeps from being used again.
  std::map<const Block*, std::pair<std::shared_ptr<const Block>, bool>> checked;
};

SignatureMemo::SignatureMemo() : state_(std::make_unique<State>()) {}
SignatureMemo::~SignatureMemo() = default;

void SignatureMemo::check_together(std::vector<std::shared_ptr<const Block>> blocks, const PublicKey& key) {
  std::erase_if(
      blocks, [&](const auto& block) { return block->statement.leaf || !names_key(block->statement, key); });
  std::vector<Claim> claims;
  claims.reserve(blocks.size());
  for (const auto& block : blocks) {
    claims.push_back({message_of(as_bytes(block->text)), block->proof});
  }
  const std::vector<bool> valid =
      key.scheme().verify_each(key.bare(), claims, statement_context(key.scheme()), Engine::preferred());
  const std::scoped_lock lock(state_->mutex);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    state_->checked[blocks[i].get()] = {blocks[i], valid[i]};
  }
}

void SignatureMemo::forget_checked() {
  const std::scoped_lock lock(state_->mutex);
  state_->checked.clear();
}

bool SignatureMemo::recall_or_check(const Block& block, const std::function<bool()>& check) {
  std::unique_lock lock(state_->mutex);
  if (const auto checked = state_->checked.find(&block); checked != state_->checked.end()) {
    return checked->second.second;
  }
  // The text names the key, so text and signature together fix the answer.
  for (auto [known, end] = state_->answers.equal_range(block.text); known != end; ++known) {
    if (known->second.signature == block.proof) {
      return known->second.valid;
    }
  }
  lock.unlock();
  const bool valid = check();
  lock.lock();
  if (state_->answers.size() == State::capacity) {
    state_->answers.clear();
  }
  state_->answers.emplace(block.text, State::Answer{block.proof, valid});
  return valid;
}

bool holds(const Block& block, const PublicKey& key, SignatureMemo* memo) {
  const Statement& statement = block.statement;
  if (!names_key(statement, key)) {
    return false;
  }
  if (statement.leaf) {
    return block.batch && block.batch->statement.kind == Kind::batch &&
           block.batch->statement.leaves == statement.leaves &&
           block.batch->statement.root == batch_root_from(block) && holds(*block.batch, key, memo);
  }
  const auto check = [&] {
    return key.scheme().verify(key.bare(), message_of(as_bytes(block.text)), statement_context(key.scheme()),
                               block.proof, Engine::preferred());
  };
  return memo != nullptr ? memo->recall_or_check(block, check) : check();
}

bool attests(const Block& block, const PublicKey& key, Kind kind, const Digests& document) {
  return block.statement.kind == kind && document.confirm(block.statement.digests) && holds(block, key);
}

Block read_signature(FieldReader& fields) {
  Signatures found = decode_signatures(fields.base64(signature_field));
  if (!found.problems.empty()) {
    throw found.problems.front().reason() == Reason::unsupported ? found.problems.front()
                                                                 : fields.bad_value(signature_field);
  }
  return found.blocks.size() == 1 ? std::move(found.blocks.front()) : throw fields.bad_value(signature_field);
}

} // namespace spxsign
