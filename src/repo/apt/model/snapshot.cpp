// The rules are those of CreateItemInternal in apt's deb/debmetaindex.cc.
#include "repo/apt/model/snapshot.hpp"

#include "core/base/text.hpp"
#include "core/format/deb822/stanza.hpp"
#include "core/format/release/canonical.hpp"

namespace spxsign::apt {
namespace {

constexpr std::string_view snapshot_servers = "Acquire::Snapshots::URI::";

std::string server_by_release(const Config& config, std::string_view release_file) {
  const std::string text = canonical_release_text(release_file);
  const Stanza release = parse_stanzas(text, Comments::none).at(0);
  const auto configured = [&](std::string_view section, std::string_view field) {
    return config.get(concat(snapshot_servers, section, field, "::", release.get(field)));
  };
  if (release.get("Label").empty() && release.get("Origin").empty()) {
    return "";
  }
  for (const std::string& server :
       {configured("Override::", "Label"), configured("Override::", "Origin"),
        std::string(release.get("Snapshots")), configured("", "Label"), configured("", "Origin")}) {
    if (!server.empty()) {
      return server;
    }
  }
  return "";
}

/// For a.b.c, the first that is configured of a.b.c, .b.c and .c.
std::string server_by_host(const Config& config, std::string_view host) {
  std::string server;
  for (; server.empty() && !host.empty(); host.remove_prefix(std::min(host.find('.', 1), host.size()))) {
    server = config.get(concat(snapshot_servers, "Host::", host));
  }
  return server;
}

} // namespace

std::string wanted_snapshot(const Config& config, const ConfiguredSuite& suite) {
  const std::optional<bool> flag = parse_flag(suite.snapshot.empty() ? "yes" : suite.snapshot);
  return without_suffix(!flag ? suite.snapshot : *flag ? config.get("APT::Snapshot") : "", "?");
}

std::string snapshot_uri(const Config& config, const ConfiguredSuite& suite, std::string_view release_file) {
  const Uri& repository = suite.address.repository;
  std::string server = release_file.empty() ? "" : server_by_release(config, release_file);
  server = server.empty() ? server_by_host(config, repository.host) : server;
  if (server == "no") {
    return "";
  }
  return substituted(substituted(server, "@SNAPSHOTID@", wanted_snapshot(config, suite)), "@PATH@",
                     trim(repository.path, "/"));
}

} // namespace spxsign::apt
