#include "repo/signing/file_contents.hpp"

#include "repo/debian/checksum_list.hpp"
#include "repo/os/file/path.hpp"

namespace spxsign {
namespace {

void require_at_hand(const std::string& path, std::string_view hint) {
  if (path == standard_stream || file_type(path) != FileType::regular) {
    throw Error(Reason::unreadable, "is not at hand as a file, and the signer's scope needs it to be read",
                std::string(hint))
        .about(path);
  }
}

InputFile open_again(const std::string& path) {
  require_at_hand(path, "save a stream to a file first; for 'request sign', put the file beside the request");
  return InputFile::regular(path);
}

class FileContents {
public:
  FileContents(std::function<std::string(std::size_t)> path_of, std::optional<std::string_view> unwritten)
      : path_of_(std::move(path_of)), unwritten_(unwritten) {}

  void operator()(const ContentsWanted& wanted, const ContentsReader& reader) {
    if (unwritten_ && !wanted.listed) {
      reader(unwritten_->size(), source_of(as_bytes(*unwritten_)));
      return;
    }
    const InputFile file =
        wanted.listed ? open_entry(wanted.file, *wanted.listed) : open_again(path_of_(wanted.file));
    reader(file.size().value_or(0), file.source());
  }

private:
  InputFile open_entry(std::size_t list, std::size_t entry) {
    const std::string path = path_of_(list);
    if (parsed_ != list) {
      const Buffer text = unwritten_ ? to_buffer(as_bytes(*unwritten_))
                                     : open_again(path).read_all(checksum_list_limit, "a checksum list");
      entries_ = concerning(path, [&] { return parse_checksum_list(text).files; });
      parsed_ = list;
    }
    if (entry >= entries_.size()) {
      throw changed_while_read(path);
    }
    require_at_hand(join_path(directory_of(path), entries_[entry].path),
                    "a signed list vouches for each file that it names, so put them all beside it");
    return open_listed(directory_of(path), entries_[entry]);
  }

  std::function<std::string(std::size_t)> path_of_;
  std::optional<std::string_view> unwritten_;
  /// The file that `entries_` is from.
  std::optional<std::size_t> parsed_;
  std::vector<Listing> entries_;
};

} // namespace

Contents file_contents(std::function<std::string(std::size_t)> path_of,
                       std::optional<std::string_view> unwritten) {
  return FileContents(std::move(path_of), unwritten);
}

} // namespace spxsign
