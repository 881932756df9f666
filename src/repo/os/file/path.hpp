// Paths and folders: std::filesystem, with our errors. A path is bytes, in no particular encoding.
#pragma once

#include "core/base/time.hpp"

#include <string>
#include <vector>

namespace spxsign {

/// The operand that means standard input or output.
inline constexpr std::string_view standard_stream = "-";

std::string base_name(std::string_view path);
/// "." for a path without a slash.
std::string directory_of(std::string_view path);
/// `name` alone if `directory` is ".". Otherwise a slash at the start of `name` makes no difference.
std::string join_path(std::string_view directory, std::string_view name);
/// Absolute and free of links. The file must exist.
std::string real_path(const std::string& path);

/// For a link to a file, the path of that file, so that the file is replaced and the link stays. Any other
/// path is returned as it is.
std::string follow_link(std::string path);

enum class FileType { absent, regular, directory, other };

/// Follows links. Throws if the answer cannot be had, so that "no permission" never passes for "absent".
FileType file_type(const std::string& path);
inline bool exists(const std::string& path) { return file_type(path) != FileType::absent; }
inline bool is_directory(const std::string& path) { return file_type(path) == FileType::directory; }
bool is_same_file(const std::string& a, const std::string& b);
Time modified_time(const std::string& path);

/// Who may read a new file or folder.
enum class Access {
  usual,    ///< as the umask says; a file that is replaced keeps its mode and owner
  owner,    ///< for secrets
  everyone, ///< whatever the umask, because unprivileged readers depend on it
};

/// Makes `path` and its missing parents, durably.
void make_directories(const std::string& path, Access access = Access::usual);

/// The names in a folder, sorted, without "." and "..". Empty if the folder is absent.
std::vector<std::string> list_directory(const std::string& path);

/// Returns whether there was a file.
bool remove_file(const std::string& path);

/// Makes changes to the folder's list of names durable.
void sync_directory(const std::string& path);

} // namespace spxsign
