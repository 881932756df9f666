// The signer's side of a conversation: it judges each request, records it, and only then signs.
#pragma once

#include "core/format/statement/signer.hpp"
#include "repo/signing/service/channel.hpp"
#include "repo/signing/service/journal.hpp"
#include "repo/signing/service/policy.hpp"

namespace spxsign {

/// Any number of callers may be served at once, so its functions are called from many threads.
struct SigningService {
  const Signer& signer;
  Engine engine;
  std::function<Time()> clock;
  RequestPolicy policy;
  std::optional<SigningJournal> journal;
  /// Throws unless the key has that many signatures left.
  std::function<void(std::uint64_t)> require_room = [](std::uint64_t) {};
  /// Is given the block of each file or release of a request, leaves included, and may add evidence to them.
  /// If it throws, none of them leaves.
  std::function<void(std::span<Block>)> add_evidence = [](std::span<Block>) {};

  /// Greets `caller` and answers its requests until it hangs up. Throws at the first that is not answered.
  void serve(Channel& channel, std::string_view caller, const MemoryAccount& memory = {}) const;
};

/// Tells the caller why there is no answer. Returns whether it could be told.
bool send_refusal(Channel& channel, const Error& error);

} // namespace spxsign
