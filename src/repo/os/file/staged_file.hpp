// New contents wait beside their final name until they are complete, and then take it in one step.
#pragma once

#include "repo/os/file/descriptor.hpp"
#include "repo/os/file/output.hpp"

#include <memory>

namespace spxsign {

enum class Staging {
  /// The file syncs itself. Where the file system allows, it has no name until it is published, so that a
  /// kill leaves no stray copy of a secret.
  alone,
  /// The file is closed at once under a temporary name, and the caller syncs many together.
  in_bulk,
};

/// If it is not published, nothing of it stays.
class StagedFile {
public:
  StagedFile(std::string path, WriteMode mode, Staging staging);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  void fill(ByteView bytes);
  /// Gives the contents their final name. The caller then syncs the folder.
  void publish();

private:
  void name_temporary();

  // These answer as system calls do: 0, or -1 with errno set.
  [[nodiscard]] int link_as(const std::string& name) const;
  int replace();
  int add();
  int add_without_links();
  int after_move(int result);

  void check(int result, std::string_view action) const;
  void set_access() const;

  std::string path_;
  /// Empty while the file has no name, and once it has its final one.
  std::string temporary_;
  std::shared_ptr<const Descriptor> mark_;
  WriteMode mode_;
  Staging staging_;
  Descriptor file_;
};

/// Reason::exists.
Error already_exists(const std::string& path);

} // namespace spxsign
