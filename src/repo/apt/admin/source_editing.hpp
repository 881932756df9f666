// Putting the transport's prefix and Signed-By into apt's source files and mirror lists, and changing nothing
// else.
#pragma once

#include "repo/apt/model/sources.hpp"

namespace spxsign::apt {

/// `text` with the transport's prefix put on, or taken off, each of `entries`, which were parsed from it.
std::string with_prefix(std::string text, std::vector<SourceEntry> entries, bool wanted);

/// The same for a file, which is written anew. A plain line is dropped if the file has its twin with the
/// prefix. Returns whether that changed it.
bool rewrite_source_file(const SourceFile& file, const std::vector<SourceEntry>& chosen, bool prefixed);

/// `text` with Signed-By set to `path` for each of `entries`, no two of which may share a stanza. A key that
/// stood in the field itself stays, as a comment.
std::string with_signed_by(std::string text, std::vector<SourceEntry> entries, const std::string& path);

} // namespace spxsign::apt
