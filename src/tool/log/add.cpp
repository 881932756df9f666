// log add: logs signatures that were made earlier, and puts the proofs into their files.
#include "core/base/text.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "repo/debian/examine.hpp"
#include "repo/os/file/output.hpp"
#include "repo/publish/signature_folder.hpp"
#include "repo/signing/write.hpp"
#include "tool/log/commands.hpp"
#include "tool/log/earlier_signatures.hpp"
#include "tool/sign/logging.hpp"
#include "tool/trust/trusted.hpp"

namespace spxsign {
namespace {

constexpr Option add_keys_option{"-p,--public", "FILE", "Log only what this key or keyring has signed",
                                 repeatable};

/// One file or suite. What it gives the log has the numbers from `first` on: its documents, then its blocks.
struct LogAddition {
  EarlierSignatures found;
  std::size_t first = 0;
  std::optional<Error> failure;
};

class LogAddRun {
public:
  explicit LogAddRun(const Invocation& invocation)
      : invocation_(invocation), console_(invocation.console()), log_(invocation.operands().front()) {}

  void run() {
    find_all();
    std::vector<const Block*> due;
    std::vector<Block> proved;
    for (LogAddition& addition : additions_) {
      std::vector<Block> unproved;
      for (Block& block : addition.found.blocks) {
        (log_.has_proved(block) ? proved : unproved).push_back(std::move(block));
      }
      addition.found.blocks = std::move(unproved);
      addition.first = due.size();
      for (const std::vector<Block>* const blocks : {&addition.found.documents, &addition.found.blocks}) {
        for (const Block& block : *blocks) {
          due.push_back(&block);
        }
      }
    }
    // These need no new proof, but a thief's copy of the log may have given them theirs.
    for (const Block& block : proved) {
      due.push_back(&block);
    }
    if (!due.empty()) {
      receipt_ = append_and_warn(console_, log_, due.size(), [&](std::size_t i) { return *due[i]; });
    }
    write_proofs();
    for (const LogAddition& addition : additions_) {
      report(addition);
    }
  }

private:
  void find_all() {
    EarlierSignatureFinder finder(chosen_trust(invocation_), invocation_.now());
    const auto reporting = [&](const std::string& name, const std::function<void()>& work) {
      if (const std::optional<Error> failure = attempt(work)) {
        console_.fail(*failure, name);
      }
    };
    const std::vector<std::string>& operands = invocation_.operands();
    for (const std::string& operand : without_their_signatures({operands.begin() + 1, operands.end()})) {
      reporting(operand, [&] {
        for (const auto& one : finder.find(operand)) {
          reporting(one.first, [&] { additions_.push_back({one.second()}); });
        }
      });
    }
    std::set<Fingerprint> unknown;
    for (LogAddition& addition : additions_) {
      unknown.merge(addition.found.unknown_keys);
      for (const Error& reason : addition.found.left_out) {
        console_.warn(concat(addition.found.name, ": one signature is not logged: ", reason.cause()));
      }
    }
    for (const Fingerprint& key : unknown) {
      console_.warn(concat("key ", short_hex(key),
                           " is unknown here, so its signatures are logged unchecked; "
                           "give -p to have them checked"));
    }
  }

  /// Throws if the file has lost one of the blocks since it was read.
  [[nodiscard]] Buffer with_new_proofs(const LogAddition& addition, ByteView file) const {
    const std::vector<Block>& blocks = addition.found.blocks;
    Buffer bytes = to_buffer(file);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const std::size_t number = addition.first + addition.found.documents.size() + i;
      bytes = replace_evidence(bytes, receipt_->proved(number, blocks[i]));
    }
    return bytes;
  }

  void write_proofs() {
    std::vector<LogAddition*> of_files;
    std::vector<std::string> paths;
    for (LogAddition& addition : additions_) {
      if (addition.found.blocks.empty()) {
        continue;
      }
      if (addition.found.suite_folder) {
        addition.failure = attempt([&] { write_suite(addition); });
      } else {
        of_files.push_back(&addition);
        paths.push_back(addition.found.files.front());
      }
    }
    const std::vector<std::optional<Error>> failures = rewrite_signatures(
        paths, [&](std::size_t i, ByteView old) { return with_new_proofs(*of_files[i], old); },
        {.threads = invocation_.threads()});
    for (std::size_t i = 0; i < failures.size(); ++i) {
      of_files[i]->failure = failures[i];
    }
  }

  void write_suite(const LogAddition& addition) const {
    const FileLock lock = lock_signature_folder(*addition.found.suite_folder);
    for (const std::string& path : addition.found.files) {
      concerning(path, [&] { write_file(path, with_new_proofs(addition, read_published_signature(path))); });
    }
  }

  void report(const LogAddition& addition) const {
    const EarlierSignatures& found = addition.found;
    if (addition.failure) {
      console_.fail(*addition.failure, found.name);
      return;
    }
    std::vector<std::uint64_t> added;
    for (std::size_t i = 0; i < found.documents.size() + found.blocks.size(); ++i) {
      if (const LogReceipt::Place& place = receipt_->place(addition.first + i); place.is_new) {
        added.push_back(place.index);
      }
    }
    const std::string what = !added.empty()          ? "logged " + count_of(added.size(), "statement")
                             : !found.blocks.empty() ? "was in the log already, and has a new proof"
                                                     : "is in the log already";
    console_.succeed(found.name, concat(found.name, ": ", what),
                     Json().set("entries", added).set("changed", !added.empty() || !found.blocks.empty()));
  }

  const Invocation& invocation_;
  Console& console_;
  const LogFolder log_;
  std::vector<LogAddition> additions_;
  std::shared_ptr<const LogReceipt> receipt_;
};

} // namespace

Command log_add_command() {
  return {"log add",
          "DIR FILE...",
          "Log signatures that were made earlier, or renew their proofs",
          {add_keys_option},
          [](Invocation& invocation) { LogAddRun(invocation).run(); }};
}

} // namespace spxsign
