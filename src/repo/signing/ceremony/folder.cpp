#include "repo/signing/ceremony/folder.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/share/journal.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/signing/ceremony/surroundings.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr std::string_view journal_suffix = "unfinished";

FileLock make_and_lock(const std::string& folder) {
  make_directories(folder, Access::owner);
  return FileLock::existing(folder);
}

/// A file is removed only if its digest is listed too, so that someone else's file of the same name is safe.
void remove_outputs(const std::string& folder, const std::vector<Transcript::Output>& outputs) {
  for (const std::string& name : list_directory(folder)) {
    const std::string path = join_path(folder, name);
    const bool is_staged = name.starts_with(".spxsign-");
    if ((is_staged || std::ranges::count(outputs, name, &Transcript::Output::name) > 0) &&
        file_type(path) == FileType::regular &&
        std::ranges::count(outputs, digest_of_file(path), &Transcript::Output::digest) > 0) {
      remove_file(path);
    }
  }
}

} // namespace

void require_portable_name(std::string_view name) {
  constexpr std::size_t longest = 200;
  std::string_view rest = name;
  const std::string stem = lower_case(take_until(rest, '.'));
  const bool is_device = glob_matches(concat("* ", stem, " *"), " con prn aux nul ") ||
                         (stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                          parse_number(stem.substr(3)));
  if (stem.empty() || is_device || name.size() > longest || name != printable(name) ||
      name.find_first_of("\"*/:<>?\\|") != std::string_view::npos) {
    throw Error(Reason::usage, concat('"', name, "\" cannot name files on a USB stick"),
                "use letters, digits and dashes, and give the folder with --output");
  }
}

Transcript::Output output_of(const NewFile& file) { return {Sha256::of(file.bytes), base_name(file.path)}; }

CeremonyFolder::CeremonyFolder(const std::string& folder, std::string key_name)
    : folder_(folder), key_name_(std::move(key_name)), lock_(make_and_lock(folder)) {
  was_cleared_ = undo_unfinished();
}

CeremonyFolder::~CeremonyFolder() {
  if (!is_finished_ && !written_.empty()) {
    // If the removal fails too, the journal stays, and the next run removes the files.
    best_effort([&] {
      remove_outputs(folder_, written_);
      remove_file(path(journal_suffix));
    });
  }
}

std::string CeremonyFolder::path(std::string_view suffix) const {
  return join_path(folder_, concat(key_name_, '.', suffix));
}

void CeremonyFolder::write(const std::vector<NewFile>& files) { write_lot(files, false); }

void CeremonyFolder::finish(const std::vector<NewFile>& files) {
  write_lot(files, true);
  remove_file(path(journal_suffix));
  sync_directory(folder_);
  is_finished_ = true;
}

void CeremonyFolder::write_lot(const std::vector<NewFile>& files, bool is_last) {
  for (const NewFile& file : files) {
    require_absent(file.path);
  }
  if (!pause_) {
    pause_.emplace();
  }
  std::ranges::transform(files, std::back_inserter(written_), output_of);
  write_file(path(journal_suffix), as_bytes(Journal{is_last, written_}.text()));
  create_files(files);
  stop_if_asked();
}

void CeremonyFolder::stop_if_asked() {
  if (SignalPause::is_stop_waiting()) {
    throw Error(Reason::declined, "the ceremony was interrupted", "run the command again");
  }
}

bool CeremonyFolder::undo_unfinished() {
  const std::string journal = path(journal_suffix);
  if (!exists(journal)) {
    return false;
  }
  const auto [had_last_lot, outputs] = concerning(journal, [&] {
    return Journal::decode(InputFile::regular(journal).read_all(transcript_limit, "a journal"));
  });
  // The files are written in order. If the last one is there, the ceremony was complete and its key may be in
  // use, so nothing is removed.
  const bool is_whole = had_last_lot && !outputs.empty() && exists(join_path(folder_, outputs.back().name));
  if (!is_whole) {
    remove_outputs(folder_, outputs);
  }
  remove_file(journal);
  return !is_whole;
}

} // namespace spxsign
