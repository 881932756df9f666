// A small log in memory, with witnesses that cosign anything.
#pragma once

#include "core/format/log/tree.hpp"
#include "core/format/log/writing.hpp"

namespace spxsign::sample {

inline constexpr std::string_view log_origin = "example.org/debian/log";

/// Its seed is the 32 bytes from `first` upward.
LogKey log_key(std::uint8_t first = 0, std::string_view origin = log_origin);
VerifierKey witness_key(std::uint8_t number);
NoteSignature cosignature(std::uint8_t number, std::string_view text, std::uint64_t time = 1'799'143'200);
/// The log, and two of the witnesses 1, 2 and 3.
std::string log_policy();

/// Over these entries, which must outlive it.
FullSubtree subtrees_of(const std::vector<std::string>& entries);
/// That `entry` is the third of five.
LogProof log_proof(std::string_view entry, const std::vector<std::uint8_t>& witnesses = {1, 2},
                   const LogKey& log = log_key());
/// With such a proof.
Block logged(Block block, const std::vector<std::uint8_t>& witnesses = {1, 2}, const LogKey& log = log_key());

} // namespace spxsign::sample
