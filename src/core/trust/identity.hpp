// The part of the decision that asks whether a good signature is about the thing that was wanted.
#pragma once

#include "core/trust/decision.hpp"

namespace spxsign {

/// The kind of the subject, which the statement must have too.
Kind require_kind(const Subject& subject, const Statement& statement);

/// The subject's name and expectations.
void require_identity(const Subject& subject, const Block& block);

} // namespace spxsign
