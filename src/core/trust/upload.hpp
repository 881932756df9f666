// Source uploads: which source package a .changes, .dsc or .buildinfo belongs to, and each file that it
// lists.
#pragma once

#include "core/trust/subject.hpp"

namespace spxsign {

/// How much of a .changes, .dsc or .buildinfo is read to find its source package.
inline constexpr std::size_t upload_limit = 4 * mib;

/// Finds every line that any reader could take for the field Source, inside an OpenPGP signature or outside.
/// If `text` is only the start of the file, its source cannot be told.
UploadText scan_upload_text(std::string_view text, bool is_whole);

/// Whether the file is part of a source upload beyond doubt: by its own name, or that of the list that it is
/// in. Only then does a scope for packages reach it, since a script could have an upload's fields too.
bool is_in_upload(const Observed& observed);

/// Every source package that the file could be taken to belong to, by its names, its text or its list. A
/// scope must allow them all. An empty name stands for one that cannot be told. None for a file of no upload.
std::vector<std::string> source_packages(const Observed& observed);

} // namespace spxsign
