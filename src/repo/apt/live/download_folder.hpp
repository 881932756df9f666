// A temporary folder that apt's methods can write to, also after they have given up root.
#pragma once

#include <string>

namespace spxsign::apt {

class DownloadFolder {
public:
  explicit DownloadFolder(const std::string& sandbox_user);
  DownloadFolder(const DownloadFolder&) = delete;
  DownloadFolder& operator=(const DownloadFolder&) = delete;
  /// Each download removes itself, so the folder is empty by then.
  ~DownloadFolder();

  [[nodiscard]] const std::string& path() const { return path_; }

private:
  std::string path_;
};

} // namespace spxsign::apt
