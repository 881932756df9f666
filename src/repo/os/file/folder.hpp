// Folders, and the names in them: listing, making, removing and syncing.
#pragma once

#include "core/base/time.hpp"
#include "repo/os/file/path.hpp"

#include <vector>

namespace spxsign {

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

/// For a link to a file, the path of that file, so that the file is replaced and the link stays. Any other
/// path is returned as it is.
std::string follow_link(std::string path);

bool is_same_file(const std::string& a, const std::string& b);

Time modified_time(const std::string& path);

} // namespace spxsign
