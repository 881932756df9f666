// The signer's record of what it signed for whom: one line for each file or release.
#pragma once

#include "core/format/request/response.hpp"
#include "repo/os/file/descriptor.hpp"

namespace spxsign {

/// Any number of threads and processes may share one. It is opened anew each time, so it can be rotated.
class SigningJournal {
public:
  /// Makes the file if need be, and throws if it cannot be written.
  explicit SigningJournal(std::string path);

  /// Returns once the lines are on the disk.
  void record(const Request& request, const SigningPlan& plan, std::string_view caller, Time now) const;

private:
  [[nodiscard]] Descriptor open() const;

  std::string path_;
};

} // namespace spxsign
