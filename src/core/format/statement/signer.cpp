#include "core/format/statement/signer.hpp"

#include "core/base/file_name.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/crypto/scheme/counting.hpp"
#include "core/format/statement/batch_tree.hpp"

#include <atomic>

namespace spxsign {

Block Signer::sign_text(const Statement& statement, std::string_view /*text*/, const Engine& engine) const {
  return sign(statement, engine);
}

std::vector<Block> Signer::sign_each(std::span<const Statement> statements, const Engine& engine,
                                     const Contents& /*contents*/) const {
  // Giving each thread a statement of its own is quickest. All threads share one signature only if there are
  // too few statements to go round, or if each takes so long that its progress should be seen.
  const bool one_at_a_time = statements.size() < engine.threads || counts_signatures(public_key().scheme());
  std::atomic<std::size_t> finished = 0;
  const auto report = [&](double of_current) {
    if (engine.progress) {
      engine.progress((static_cast<double>(finished.load()) + of_current) /
                      static_cast<double>(statements.size()));
    }
  };
  const Engine for_one =
      one_at_a_time ? Engine{engine.backend, engine.threads, report} : Engine{engine.backend, 1, {}};
  std::vector<Block> blocks(statements.size());
  parallel_for(blocks.size(), one_at_a_time ? 1 : engine.threads, [&](std::size_t i) {
    blocks[i] = sign(statements[i], for_one);
    ++finished;
    report(0);
  });
  return blocks;
}

BatchSignatures Signer::sign_batch(std::vector<Statement> statements, Time created, const Engine& engine,
                                   const Contents& /*contents*/) const {
  const auto tree = std::make_shared<const BatchTree>(std::move(statements));
  const auto root = std::make_shared<const Block>(sign(tree->root_statement(created), engine));
  return [tree, root](std::size_t leaf) { return tree->leaf_block(leaf, root); };
}

Block Signer::sign_document(Kind kind, std::string_view text, Time created, const Engine& engine) const {
  const Statement statement = Statement::about(public_key(), kind, std::string(kind_name(kind)),
                                               Digests::of(as_bytes(text)), created);
  return sign_text(statement, text, engine);
}

Statement Statement::about(const PublicKey& key, Kind kind, std::string name, Digests digests, Time created) {
  if (!is_plain_name(name)) {
    throw Error(Reason::usage, concat("\"", name, "\" cannot be signed as a name"),
                "give a file name without a folder");
  }
  return {.scheme = &key.scheme(),
          .key = key.fingerprint(),
          .kind = kind,
          .name = std::move(name),
          .digests = digests,
          .created = created};
}

} // namespace spxsign
