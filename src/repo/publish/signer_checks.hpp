// What a publisher is told about the keys and the keyring.
#pragma once

#include "repo/publish/proposal.hpp"

namespace spxsign {

/// Why a client with that policy refuses the signature for its proof, if it does.
std::optional<Error> proof_refusal(const std::optional<LogPolicy>& policy, const Block& block);

/// What Release.keyring in `folder` is to hold. Throws if the given keyring would replace a newer one.
KeyringFile keyring_to_publish(const Proposal& proposal, const std::string& folder);

/// Whether the clients that take what is in `folder` now would take these keys' signatures. Throws for a key
/// whose signature no client would count. Returns the keyring that the statements are to name.
std::optional<KeyringVersion> check_signers(const Proposal& proposal, const std::string& folder,
                                            Advice& advice);

} // namespace spxsign
