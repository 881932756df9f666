// No size may ever get two roots, and no tile two contents. The order of the steps sees to that:
//
//   1. Take the lock, and check the last tiles against the last checkpoint that was signed.
//   2. Have the witnesses cosign that old checkpoint. If the folder is an old copy, they say so now.
//   3. Write the intent. From here on these entries are the next ones, whichever run gets to add them.
//   4. Write the tiles and bundles.
//   5. Sign the new checkpoint, and keep it as the head.
//   6. Have the witnesses cosign it, and only then serve it and give out proofs.
//
// Each step is on the disk before the next begins, so no witness ever knows more than the head.
#include "repo/log/append.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/log/growth.hpp"
#include "repo/log/witnesses.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/lock.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/temporary.hpp"

#include <map>
#include <set>

namespace spxsign {
namespace {

constexpr std::size_t document_index_limit = kib;

/// Steps 1 to 6, for a caller that holds the lock.
class LogAppender {
public:
  explicit LogAppender(const LogFolder& log)
      : log_(log), served_folder_(log.path(log_public_name)),
        served_(own_checkpoint(join_path(served_folder_, checkpoint_name))), tree_(open_tree()),
        witnesses_(log.policy(), tree_.head().size) {
    clear_leftovers(log_.name());
    clear_leftovers(served_folder_);
    resume_intent();
    if (has_tiles_beyond(served_folder_, next_index())) {
      log_.raise_alarm(
          concat(served_folder_, " has tiles beyond the last checkpoint, of size ", tree_.head().size));
    }
  }

  LogReceipt::Place add(const Block& block) {
    require_no_foreign_proof(block);
    const LogHash leaf = log_leaf_hash(as_bytes(block.text));
    if (const auto waiting = waiting_.find(leaf); waiting != waiting_.end()) {
      return {waiting->second, true};
    }
    for (const std::uint64_t index : claimed_indexes(block, leaf)) {
      if (index < tree_.head().size && tree_.leaf(index) == leaf) {
        return {index, false};
      }
    }
    if (is_document(block)) {
      documents_[leaf] = next_index();
    }
    return {enqueue(block.text, leaf), true};
  }

  std::shared_ptr<const LogReceipt> finish(std::vector<LogReceipt::Place> places) {
    const LogGrowth growth(tree_, intent_.entries);
    growth.require_no_change_in(served_folder_);
    Note checkpoint = witnessed_head(sign_head());
    if (!intent_.entries.empty()) {
      grow(growth);
      const Note head = sign_head();
      write_file(log_.path(log_file::head), as_bytes(note_text(head)));
      checkpoint = witnessed_head(head);
    }
    remove_file(log_.path(log_file::intent));
    write_file(join_path(served_folder_, checkpoint_name), as_bytes(note_text(checkpoint)),
               {.access = Access::everyone});
    remove_outgrown_tiles(served_folder_, served_.size, tree_.head().size);
    std::vector<std::string> warnings = witnesses_.failures();
    for (std::string& warning : warnings) {
      warning.insert(0, log_.name() + ": the quorum was reached without ");
    }
    return std::make_shared<const LogReceipt>(std::move(tree_), std::move(checkpoint), std::move(places),
                                              std::move(warnings));
  }

private:
  [[nodiscard]] Checkpoint own_checkpoint(const std::string& path) const {
    return concerning(path, [&] {
      const Buffer note = InputFile::regular(path).read_all(note_limit, "a checkpoint");
      return log_.policy().require_log(Note::parse(as_text(note)));
    });
  }

  /// The served checkpoint is the later one after the served files were put back over a backup.
  [[nodiscard]] TileTree open_tree() const {
    const std::string path = log_.path(log_file::head);
    const Checkpoint kept = exists(path) ? own_checkpoint(path) : served_;
    const Checkpoint& earlier = kept.size < served_.size ? kept : served_;
    TileTree tree(LogSource(log_.name()), kept.size < served_.size ? served_ : kept);
    if (tree.root_at(earlier.size) != earlier.root) {
      log_.raise_alarm(concat(path, " and the served checkpoint differ at size ", earlier.size));
    }
    return tree;
  }

  void resume_intent() {
    const std::string path = log_.path(log_file::intent);
    if (!exists(path)) {
      return;
    }
    const LogIntent left = concerning(path, [&] {
      return LogIntent::decode(InputFile::regular(path).read_all(log_intent_limit, "the entries of one run"));
    });
    if (left.head.size <= tree_.head().size) {
      return;
    }
    if (LogGrowth(tree_, left.entries).head() != left.head) {
      throw Error(Reason::altered, "does not continue the log's last checkpoint",
                  "restore the log's whole folder from its newest copy; see 'Alarms' in spxsign-log(1)")
          .about(path);
    }
    is_resumed_ = true;
    for (const std::string& entry : left.entries) {
      enqueue(entry, log_leaf_hash(as_bytes(entry)));
    }
  }

  [[nodiscard]] std::uint64_t next_index() const { return tree_.head().size + intent_.entries.size(); }

  std::uint64_t enqueue(const std::string& entry, const LogHash& leaf) {
    const std::uint64_t index = waiting_[leaf] = next_index();
    intent_.entries.push_back(entry);
    return index;
  }

  static bool is_document(const Block& block) {
    return block.statement.kind == Kind::keyring || block.statement.kind == Kind::revocation;
  }

  [[nodiscard]] std::string document_path(const LogHash& leaf) const {
    return join_path(log_.path(log_file::documents), to_hex(leaf));
  }

  /// A checkpoint that has this log's signature, and is not of its history, comes from a copy of its key.
  void require_no_foreign_proof(const Block& block) {
    for (const Evidence& evidence : block.evidence) {
      std::optional<Checkpoint> head;
      input_failure_of([&] {
        if (const Note note = LogProof::parse(as_text(evidence.data)).note; !own_heads_.contains(note.text)) {
          head = log_.policy().require_log(note);
          own_heads_.insert(note.text);
        }
      });
      if (head && (head->size > tree_.head().size || tree_.root_at(head->size) != head->root)) {
        log_.raise_alarm(concat("the proof of ", printable(block.statement.name),
                                " has a checkpoint of size ", head->size, " that this log never had"));
      }
    }
  }

  /// Where the statement is said to stand already. Only the tree's word counts.
  [[nodiscard]] std::vector<std::uint64_t> claimed_indexes(const Block& block, const LogHash& leaf) const {
    std::vector<std::uint64_t> indexes;
    for (const Evidence& evidence : block.evidence) {
      input_failure_of([&] { indexes.push_back(LogProof::parse(as_text(evidence.data)).index); });
    }
    if (is_document(block) && exists(document_path(leaf))) {
      const Buffer index = InputFile::regular(document_path(leaf)).read_all(document_index_limit, "an index");
      indexes.push_back(parse_number(trim(as_text(index))).value_or(0));
    }
    return indexes;
  }

  void grow(const LogGrowth& growth) {
    intent_.head = growth.head();
    const Buffer intent = intent_.bytes();
    // These come first, since an index that is wrong does no harm, and one that is missing means a second
    // entry.
    for (const auto& [leaf, index] : documents_) {
      make_directories(log_.path(log_file::documents));
      write_file(document_path(leaf), as_bytes(concat(index, '\n')));
    }
    write_file(log_.path(log_file::intent), intent);
    growth.write_to(served_folder_, is_resumed_);
    tree_ = TileTree(LogSource(log_.name()), growth.head());
  }

  /// Ed25519 is deterministic, so for the old head this only repeats the signature that it has had.
  [[nodiscard]] Note sign_head() const { return log_.key().sign(tree_.head().size, tree_.head().root); }

  Note witnessed_head(const Note& head) {
    Note cosigned;
    const std::optional<Error> failure = attempt([&] { cosigned = witnesses_.cosign(head, tree_); });
    if (!witnesses_.forks().empty()) {
      log_.raise_alarm(join(witnesses_.forks(), "; "));
    }
    if (failure) {
      throw Error(*failure);
    }
    if (!log_.policy().has_quorum(
            [&](const VerifierKey& key) { return cosigned.signature_of(key) != nullptr; })) {
      throw Error(Reason::unwritable,
                  concat("too few witnesses cosigned, so no signature was written (",
                         join(witnesses_.failures(), "; "), ')'),
                  concat("run the command again when they answer, or check their lines in ",
                         log_.path(log_file::policy)))
          .about(log_.name());
    }
    return cosigned;
  }

  const LogFolder& log_;
  const std::string served_folder_;
  const Checkpoint served_;
  TileTree tree_;
  Witnesses witnesses_;
  LogIntent intent_;
  bool is_resumed_ = false;
  /// The indexes that the intent's entries will have, and of those the keyrings' and revocations'.
  std::map<LogHash, std::uint64_t> waiting_;
  std::map<LogHash, std::uint64_t> documents_;
  /// The texts of the earlier checkpoints that have been compared with the tree.
  std::set<std::string> own_heads_;
};

} // namespace

LogReceipt::LogReceipt(TileTree tree, Note checkpoint, std::vector<Place> places,
                       std::vector<std::string> warnings)
    : tree_(std::move(tree)), checkpoint_(std::move(checkpoint)), places_(std::move(places)),
      warnings_(std::move(warnings)) {}

Block LogReceipt::proved(std::size_t number, Block block) const {
  LogProof proof{place(number).index, {}, checkpoint_};
  {
    const std::scoped_lock lock(tree_in_use_);
    proof.path = tree_.inclusion(proof.index);
  }
  attach_proof(block, proof);
  return block;
}

std::shared_ptr<const LogReceipt> append_to_log(const LogFolder& log, std::size_t count,
                                                const BatchSignatures& block) {
  const FileLock lock = FileLock::dedicated(log.path(log_file::lock));
  log.require_no_alarm();
  LogAppender appender(log);
  std::vector<LogReceipt::Place> places(count);
  for (std::size_t i = 0; i < count; ++i) {
    places[i] = appender.add(block(i));
  }
  return appender.finish(std::move(places));
}

} // namespace spxsign
