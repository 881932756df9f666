// Where a log's public files come from: a folder, or a web server.
#pragma once

#include "core/format/log/note.hpp"

#include <map>

namespace spxsign {

/// Nothing that it returns has been checked.
class LogSource {
public:
  /// An http or https URI, a folder with a checkpoint in it, or a publisher's folder, which stands for its
  /// subfolder "public".
  explicit LogSource(const std::string& place);

  /// What messages call the log or one of its files. It has no password in it.
  [[nodiscard]] std::string name(std::string_view path = "") const;

  /// Nothing if there is no such file.
  [[nodiscard]] std::optional<Buffer> find(std::string_view path, std::size_t limit) const;
  [[nodiscard]] Note checkpoint() const;

  /// Says that `find` will be asked for these next, so that a server can be asked for them all at once.
  void read_ahead(const std::vector<std::string>& paths);

private:
  bool is_remote_;
  std::string place_;
  /// The files that the last `read_ahead` got, by their paths.
  std::map<std::string, std::string, std::less<>> ahead_;
};

inline constexpr std::string_view log_public_name = "public";

} // namespace spxsign
