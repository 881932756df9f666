// The folder that a ceremony writes to. It ends up with all of the ceremony's files or with none.
#pragma once

#include "core/format/share/transcript.hpp"
#include "repo/os/file/lock.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/signal_pause.hpp"

namespace spxsign {

/// Throws unless `name` can start the name of a file on any USB stick, and so on FAT.
void require_portable_name(std::string_view name);

/// The files come in two lots, since the shares are read back before the rest is signed. A journal lists them
/// until the end, so that the next run can remove what a killed one left.
///
/// From the first write on, Ctrl-C and similar signals are held back. A write that finds one waiting throws,
/// the destructor removes the files, and only then does the signal end the process.
class CeremonyFolder {
public:
  /// Makes the folder if need be, and holds a lock on it.
  CeremonyFolder(const std::string& folder, std::string key_name);
  CeremonyFolder(const CeremonyFolder&) = delete;
  CeremonyFolder& operator=(const CeremonyFolder&) = delete;
  /// Removes what was written, unless `finish` has returned.
  ~CeremonyFolder();

  /// "FOLDER/NAME.`suffix`"
  [[nodiscard]] std::string path(std::string_view suffix) const;
  /// Whether an unfinished ceremony's files had to be removed first.
  [[nodiscard]] bool was_cleared() const { return was_cleared_; }
  [[nodiscard]] const std::vector<Transcript::Output>& written() const { return written_; }

  void write(const std::vector<NewFile>& files);
  void finish(const std::vector<NewFile>& files);

  /// Throws if a signal is waiting. Long work between two writes can call this to stop sooner.
  static void stop_if_asked();

private:
  void write_lot(const std::vector<NewFile>& files, bool is_last);
  bool undo_unfinished();

  std::optional<SignalPause> pause_;
  std::string folder_;
  std::string key_name_;
  FileLock lock_;
  std::vector<Transcript::Output> written_;
  bool was_cleared_ = false;
  bool is_finished_ = false;
};

Transcript::Output output_of(const NewFile& file);

} // namespace spxsign
