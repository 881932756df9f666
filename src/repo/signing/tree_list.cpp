#include "repo/signing/tree_list.hpp"

#include "core/base/encoding.hpp"
#include "core/base/failure.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/format/statement/kind.hpp"
#include "repo/debian/checksum_list.hpp"
#include "repo/os/file/path.hpp"
#include "repo/os/file/place.hpp"
#include "repo/os/file/temporary.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <map>

namespace spxsign {
namespace {

/// Gathers names relative to one folder. It enters no link to a folder, so it cannot run in circles.
class TreeWalk {
public:
  TreeWalk(const std::string& folder, const std::function<void(const std::string&)>& skipped)
      : folder_(folder), root_(join_path(real_path(folder), "")), skipped_(skipped) {}

  void leave_out(const std::string& output) {
    const std::string place = place_of(output);
    if (std::ranges::count(left_out_, place) > 0) {
      throw Error(Reason::usage, "is named both for the list and for its signature", "leave out -o")
          .about(output);
    }
    left_out_.push_back(place);
  }

  void add_operand(const std::string& path) {
    const FileType type = file_type(path);
    const std::string place = type == FileType::directory ? join_path(real_path(path), "") : place_of(path);
    if (!place.starts_with(root_)) {
      throw Error(Reason::usage, "lies outside the list's folder", "put the list into a folder above it")
          .about(path);
    }
    if (type == FileType::absent && std::ranges::count(left_out_, place) == 0) {
      errno = ENOENT;
      throw system_failure(Reason::unreadable, "open", path);
    }
    type == FileType::directory ? add_folder(place) : add(place, std::filesystem::directory_entry(place));
  }

  std::vector<std::string> finish() {
    std::ranges::sort(names_);
    names_.erase(std::ranges::unique(names_).begin(), names_.end());
    return std::move(names_);
  }

private:
  /// The absolute path, in which only the last step may be a link.
  std::string place_of(const std::string& path) {
    const auto [known, is_new] = real_folders_.try_emplace(directory_of(path));
    known->second = is_new ? real_path(known->first) : known->second;
    return join_path(known->second, base_name(path));
  }

  [[nodiscard]] std::string shown(const std::string& place) const {
    return join_path(folder_, place.substr(root_.size()));
  }

  /// `place` ends in a slash.
  void add_folder(const std::string& place) {
    std::error_code problem;
    std::vector<std::string> subfolders;
    bool has_leftovers = false;
    for (std::filesystem::directory_iterator entry(place, problem); entry != end(entry);
         entry.increment(problem)) {
      const std::string& path = entry->path().native();
      has_leftovers = has_leftovers || is_temporary_name(std::string_view(path).substr(place.size()));
      !entry->is_symlink() && entry->is_directory() ? subfolders.push_back(path + '/') : add(path, *entry);
    }
    if (problem) {
      errno = problem.value();
      throw system_failure(Reason::unreadable, "list the folder", shown(place));
    }
    if (has_leftovers) {
      clear_leftovers(place);
    }
    for (const std::string& subfolder : subfolders) {
      add_folder(subfolder);
    }
  }

  void add(const std::string& place, const std::filesystem::directory_entry& entry) {
    if (std::ranges::count(left_out_, place) > 0 ||
        is_temporary_name(std::string_view(place).substr(place.rfind('/') + 1))) {
      return;
    }
    std::error_code dangling;
    const std::string target =
        entry.is_symlink() ? std::filesystem::weakly_canonical(place, dangling).native() : place;
    if (std::ranges::count(left_out_, target) > 0) {
      return;
    }
    if (!dangling && !(target + '/').starts_with(root_)) {
      skipped_(shown(place) + ": is not listed, as it is a link that leads out of the list's folder");
    } else if (entry.is_regular_file(dangling)) {
      names_.push_back(place.substr(root_.size()));
    } else if (!entry.is_directory(dangling)) {
      skipped_(shown(place) + ": is not listed, as it is no regular file");
    }
  }

  const std::string& folder_;
  /// Absolute, and ends in a slash.
  std::string root_;
  const std::function<void(const std::string&)>& skipped_;
  std::map<std::string, std::string> real_folders_;
  std::vector<std::string> left_out_;
  std::vector<std::string> names_;
};

/// sha256sum escapes three characters and then marks the line, and takes "-" for standard input.
std::string sum_line(const Sha256Digest& digest, const std::string& name) {
  std::string spelled = name == standard_stream ? "./" : "";
  for (const char c : name) {
    c == '\\'   ? spelled += "\\\\"
    : c == '\n' ? spelled += "\\n"
    : c == '\r' ? spelled += "\\r"
                : spelled += c;
  }
  return concat(spelled.find('\\') == std::string::npos ? "" : "\\", to_hex(digest), "  ", spelled, '\n');
}

} // namespace

TreeList::TreeList(const std::string& list, const std::string& signature,
                   const std::vector<std::string>& paths,
                   const std::function<void(const std::string&)>& skipped)
    : folder_(directory_of(list)) {
  TreeWalk walk(folder_, skipped);
  walk.leave_out(list);
  if (signature != standard_stream) {
    walk.leave_out(signature);
  }
  for (const std::string& path : paths) {
    walk.add_operand(path);
  }
  names_ = walk.finish();
  if (names_.empty()) {
    throw Error(Reason::unreadable, "there is no file to list", "name the files or folders after the list");
  }
}

std::string TreeList::text(unsigned threads, const std::function<void()>& file_done) const {
  std::size_t size = 0;
  for (const std::string& name : names_) {
    size += sum_line({}, name).size();
  }
  if (size > checksum_list_limit) {
    throw Error(Reason::limit, over_limit("a checksum list", checksum_list_limit).cause(),
                "make one list for each of several subfolders");
  }
  std::vector<Sha256Digest> digests(names_.size());
  parallel_for(names_.size(), threads, [&](std::size_t i) {
    const InputFile file = InputFile::regular(join_path(folder_, names_[i]));
    Sha256 hash;
    drain(file.source(), [&](ByteView piece) { hash.update(piece); });
    file.require_unchanged();
    digests[i] = hash.finish();
    file_done();
  });
  std::string text;
  text.reserve(size);
  for (std::size_t i = 0; i < names_.size(); ++i) {
    text += sum_line(digests[i], names_[i]);
  }
  return text;
}

void require_place_for_list(const std::string& list) {
  const auto refuse = [&](std::string cause) {
    throw Error(Reason::usage, std::move(cause), "name the list first, as in --list dist/SHA256SUMS dist")
        .about(list);
  };
  const FileType type = file_type(list);
  if (list == standard_stream || kind_by_name(list) != Kind::file ||
      (type != FileType::absent && type != FileType::regular)) {
    refuse("cannot be the name of a checksum list");
  }
  require_place_for(list);
  if (type == FileType::regular) {
    const Buffer start = peek(InputFile::regular(list).source(), 8 * kib).start;
    std::string_view text = as_text(start);
    if (!text.empty() && input_failure_of([&] { parse_checksum_list(as_bytes(take_until(text, '\n'))); })) {
      refuse("is no checksum list, and would be overwritten");
    }
  }
}

} // namespace spxsign
