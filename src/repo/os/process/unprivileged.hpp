// Work that is too dangerous for root, such as parsing what a mirror sent.
#pragma once

#include <functional>
#include <string>

namespace spxsign {

/// Runs `work` in a child that has none of our open files, no terminal and, if we are root, no privileges. It
/// becomes `user`; if that is empty or root, "nobody" where the system allows. Its answer may be up to
/// `limit` bytes long. An Error in the child is thrown here.
///
/// `open_files` runs in the child before it gives up root, to open what `user` might not be able to reach.
std::string run_unprivileged(const std::string& user, std::size_t limit,
                             const std::function<std::string()>& work,
                             const std::function<void()>& open_files = {});

} // namespace spxsign
