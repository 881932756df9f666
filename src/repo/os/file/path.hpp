// Paths: std::filesystem, with our errors. A path is bytes, in no particular encoding.
#pragma once

#include <string>
#include <system_error>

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

enum class FileType { absent, regular, directory, other };

/// Follows links. Throws if the answer cannot be had, so that "no permission" never passes for "absent".
FileType file_type(const std::string& path);
inline bool exists(const std::string& path) { return file_type(path) != FileType::absent; }
inline bool is_directory(const std::string& path) { return file_type(path) == FileType::directory; }

/// Throws Reason::unreadable for a problem that the library reported.
void require_done(const std::error_code& problem, std::string_view action, const std::string& path);

} // namespace spxsign
