// From a file to the statement that a key would sign about it.
#pragma once

#include "core/format/statement/statement.hpp"
#include "repo/os/file/input.hpp"

namespace spxsign {

/// Reads the file once, hashing the very bytes that it checks. Refuses a damaged package or tar archive, and
/// a file that changes meanwhile. `watch` is shown each piece as it is read.
Statement describe_file(const InputFile& file, const std::string& name, const PublicKey& key, Time created,
                        const Sink& watch = {});

} // namespace spxsign
