// The caller's side of a conversation with a signer. It believes nothing that it has not verified.
#pragma once

#include "core/format/statement/signer.hpp"
#include "repo/signing/service/channel.hpp"

namespace spxsign {

/// The key that the signer greets with.
PublicKey receive_greeting(Channel& channel);

/// The block of each file or release of the request, by its number, with its evidence. The statements are
/// built here, from the request, and this throws unless `key` has signed each of them.
BatchSignatures ask_signer(Channel& channel, const PublicKey& key, const Request& request,
                           const Contents& contents, unsigned threads);

} // namespace spxsign
