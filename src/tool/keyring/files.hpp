// A publisher's FILE and FILE.draft, kept in step.
#pragma once

#include "core/format/keyring/draft.hpp"
#include "repo/os/file/lock.hpp"

namespace spxsign {

class KeyringFiles {
public:
  enum class Use { reading, writing };

  /// Takes either name. For writing, other writers wait for as long as this lives.
  KeyringFiles(const std::string& operand, Use use);

  /// Removes the draft without reading it, as it may be damaged. Returns the keyring's path, and whether
  /// there was a draft.
  static std::pair<std::string, bool> discard_draft(const std::string& operand);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string draft_path() const;
  /// Both are checked.
  [[nodiscard]] const std::optional<KeyringFile>& published() const { return published_; }
  [[nodiscard]] const std::optional<Draft>& draft() const { return draft_; }

  /// Throws if there is neither a keyring nor a draft.
  void require_any() const;
  [[nodiscard]] Draft require_draft() const;
  /// The draft, or else a new one for the next serial.
  [[nodiscard]] Draft open_draft() const;

  /// A draft that has all its signatures becomes the keyring, and then this returns true.
  [[nodiscard]] bool save(const Draft& draft) const;
  /// Adds a spare signature to the published keyring. Returns false if the block is none.
  [[nodiscard]] bool keep_spare(const Block& signature);

private:
  void load_draft();

  std::string path_;
  std::optional<FileLock> lock_;
  std::optional<KeyringFile> published_;
  std::optional<Draft> draft_;
};

} // namespace spxsign
