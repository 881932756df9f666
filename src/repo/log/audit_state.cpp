#include "repo/log/audit_state.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/log/text.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/text/plain_text.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace spxsign {

AuditState::AuditState(std::string path)
    : path_(std::move(path)), lock_(FileLock::dedicated(path_ + ".lock")) {
  if (!exists(path_)) {
    return;
  }
  const Buffer saved = InputFile::regular(path_).read_all(note_limit, "a checkpoint");
  // Its signatures are not checked again, since the keys in the policy may have been replaced.
  if (input_failure_of([&] { last_ = Checkpoint::parse(Note::parse(PlainText(saved).view()).text); })) {
    throw Error(Reason::malformed, "is not the checkpoint that an audit leaves",
                "put it back from a backup; if you remove it, the next audit compares the log with nothing")
        .about(path_);
  }
}

void AuditState::require_continued(TileTree& tree, const Note& note) const {
  const Checkpoint& head = tree.head();
  if (!last_) {
    return;
  }
  if (last_->origin != head.origin) {
    throw Error(Reason::conflict,
                concat("is the log ", head.origin, ", but ", path_, " is about ", last_->origin),
                "if the publisher has started a new log, give it a --state file of its own");
  }
  if (head.size < last_->size) {
    throw Error(Reason::rollback, concat("has shrunk from size ", last_->size, " to ", head.size),
                "try again in case a cache is behind; if it stays so, tell the publisher");
  }
  if (tree.root_at(last_->size) != last_->root) {
    const std::string kept = path_ + ".conflict";
    best_effort([&] { write_file(kept, as_bytes(note_text(note))); });
    throw Error(
        Reason::conflict,
        concat("its history was changed: up to size ", last_->size, " it is not the log of the last audit"),
        concat("tell the publisher and the witnesses, and send them ", path_, " and ", kept));
  }
}

void AuditState::save(const Note& note) const { write_file(path_, as_bytes(note_text(note))); }

std::optional<Time> witnessed_since(const LogPolicy& policy, const Note& note) {
  std::map<std::string, Time> times;
  for (const LogPolicy::Party& party : policy.parties) {
    if (const NoteSignature* const signature = party.key ? note.signature_of(*party.key) : nullptr) {
      Seconds seconds = 0;
      for (const std::uint8_t byte :
           ByteView(signature->bytes).subspan(party.key->id().size(), sizeof seconds)) {
        seconds = seconds << 8 | byte;
      }
      times[party.key->text()] = std::min(Time{seconds}, end_of_time);
    }
  }
  std::optional<Time> latest;
  for (const auto& each : times) {
    const auto is_as_late = [&](const VerifierKey& key) {
      return times.contains(key.text()) && times.at(key.text()) >= each.second;
    };
    if (policy.quorum && policy.has_quorum(is_as_late)) {
      latest = std::max(latest, std::optional(each.second));
    }
  }
  return latest;
}

} // namespace spxsign
