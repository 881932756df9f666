// The sources that apt is configured with.
#pragma once

#include "repo/apt/model/address.hpp"
#include "repo/apt/model/config.hpp"
#include "repo/apt/model/source_text.hpp"

namespace spxsign::apt {

struct SourceFile {
  std::string path;
  std::string text;
  std::vector<SourceEntry> entries;
  /// A mirror list's suffix, such as ".gz", if it is stored compressed.
  std::string compression;
};

/// In the order in which apt reads them.
std::vector<SourceFile> read_source_files(const Config& config);

/// The file that a mirror+file: URI names.
SourceFile read_mirror_list(const Uri& uri);

/// All entries that share one set of files in apt's lists.
struct ConfiguredSuite {
  SuiteAddress address;
  std::vector<std::string> components;
  /// Where entries stand that use the transport, and that do not, as "file:line".
  std::vector<std::string> through_transport;
  std::vector<std::string> around_transport;
  /// The options of these names, if an entry has them.
  std::string snapshot;
  std::string check_date;
  std::string date_max_future;
};

std::vector<ConfiguredSuite> configured_suites(const std::vector<SourceFile>& files);

} // namespace spxsign::apt
