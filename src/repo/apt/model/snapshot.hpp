// apt 3 can fetch a source from a server of past states in place of the source's own URI.
#pragma once

#include "repo/apt/model/sources.hpp"

namespace spxsign::apt {

/// The snapshot that the source or apt's --snapshot asks for. Empty if there is none.
std::string wanted_snapshot(const Config& config, const ConfiguredSuite& suite);

/// Where apt fetches that snapshot, given the release file that it has for the suite, which it parses. Empty
/// if apt knows no server.
std::string snapshot_uri(const Config& config, const ConfiguredSuite& suite, std::string_view release_file);

} // namespace spxsign::apt
