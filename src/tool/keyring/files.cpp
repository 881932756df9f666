#include "tool/keyring/files.hpp"

#include "core/base/text.hpp"
#include "core/format/keyring/catching_up.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/text/tidy.hpp"
#include "tool/key/open.hpp"
#include "tool/trust/trusted.hpp"

namespace spxsign {
namespace {

std::string keyring_path(const std::string& operand) {
  std::string path = without_suffix(operand, draft_suffix);
  if (path.empty() || path == standard_stream) {
    throw usage_error("a keyring that is edited must be a file with a name",
                      "give one such as vendor.keyring");
  }
  return path;
}

Error no_keyring_at(const std::string& path) {
  return Error(Reason::unreadable, "does not exist, and has no draft",
               "check the path, or start one with 'spxsign keyring init'")
      .about(path);
}

} // namespace

std::pair<std::string, bool> KeyringFiles::discard_draft(const std::string& operand) {
  const std::string path = keyring_path(operand);
  const FileLock lock = FileLock::existing(directory_of(path));
  const bool discarded = remove_file(concat(path, draft_suffix));
  return discarded || exists(path) ? std::pair(path, discarded) : throw no_keyring_at(path);
}

KeyringFiles::KeyringFiles(const std::string& operand, Use use) : path_(keyring_path(operand)) {
  if (use == Use::writing) {
    lock_ = FileLock::existing(directory_of(path_));
  }
  if (exists(path_)) {
    concerning(path_, [&] {
      adopt_keyring(published_.emplace(KeyringFile::decode(read_trust_file(path_).view())));
    });
  }
  if (exists(draft_path())) {
    concerning(draft_path(), [&] { load_draft(); });
  }
}

void KeyringFiles::load_draft() {
  const Buffer saved = InputFile::regular(draft_path()).read_all(draft_file_limit, draft_format.noun);
  draft_ = Draft::decode(tidy_trust_file(saved).view());
  if (!published_) {
    return;
  }
  const KeyringVersion& current = published_->versions.back().version;
  if (draft_->version().fingerprint() == current.fingerprint()) {
    draft_.reset(); // It was published, and only its removal was cut short.
  } else if (draft_->base() == nullptr || draft_->base()->fingerprint() != current.fingerprint()) {
    throw Error(
        Reason::conflict,
        concat("is a draft of version ", draft_->version().serial, " that does not follow version ",
               current.serial, " in ", path_),
        "get the current keyring if that file is old; else run 'spxsign keyring discard', and edit again");
  } else {
    draft_->carry(*published_);
  }
}

std::string KeyringFiles::draft_path() const { return concat(path_, draft_suffix); }

void KeyringFiles::require_any() const {
  if (!published_ && !draft_) {
    throw no_keyring_at(path_);
  }
}

Draft KeyringFiles::require_draft() const {
  require_any();
  if (!draft_) {
    throw Error(Reason::unreadable, "has no draft, so there is nothing to sign",
                "an edit such as 'spxsign keyring renew' opens one")
        .about(path_);
  }
  return *draft_;
}

Draft KeyringFiles::open_draft() const {
  require_any();
  return draft_ ? *draft_ : Draft(*published_);
}

bool KeyringFiles::keep_spare(const Block& signature) {
  if (!published_ || !add_spare(*published_, signature)) {
    return false;
  }
  write_file(follow_link(path_), as_bytes(published_->text()));
  if (draft_) {
    draft_->carry(*published_);
  }
  return true;
}

bool KeyringFiles::save(const Draft& draft) const {
  const std::optional<KeyringFile> finished = concerning(draft_path(), [&] { return draft.finished(); });
  if (!finished) {
    write_file(draft_path(), as_bytes(draft.text()));
    return false;
  }
  write_file(follow_link(path_), as_bytes(finished->text()));
  remove_file(draft_path());
  return true;
}

} // namespace spxsign
