// Temporary files are named after the run that makes them, so that a later run can clear those of one that
// was killed, and leave those of one that is still at work.
#pragma once

#include "repo/os/file/descriptor.hpp"

#include <memory>

namespace spxsign {

/// It is short, so that it fits wherever the final name does.
std::string new_temporary_name();
bool is_temporary_name(std::string_view name);

/// Keep the result for as long as there is a temporary file of this run in the folder.
std::shared_ptr<const Descriptor> mark_folder_in_use(const std::string& folder);

/// Removes the temporary files of runs that have ended. What cannot be removed stays, and does no harm.
void clear_leftovers(const std::string& folder);

} // namespace spxsign
