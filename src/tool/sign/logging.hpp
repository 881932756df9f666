// The option --log, for every command that writes signatures.
#pragma once

#include "repo/log/append.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

inline constexpr Option log_option{"--log", "DIR",
                                   "Enter each signature in this log, and add the proof to it"};

/// The log that the option names, if it was given.
std::optional<LogFolder> chosen_log(const Invocation& invocation);

/// As `append_to_log`, and warns of each witness that the quorum had to do without.
std::shared_ptr<const LogReceipt> append_and_warn(Console& console, const LogFolder& log, std::size_t count,
                                                  const BatchSignatures& block);

/// Logs `count` signatures and the `documents` under one checkpoint, and returns the signatures with their
/// proofs. Without a log it returns them as they are.
BatchSignatures with_proofs(Console& console, const std::optional<LogFolder>& log, std::size_t count,
                            BatchSignatures signature, const std::vector<Block>& documents = {});

} // namespace spxsign
