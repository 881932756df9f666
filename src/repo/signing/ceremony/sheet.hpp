// The page that a holder keeps: the share, whose key it is, and how to use it.
#pragma once

#include "core/format/key/public_key.hpp"
#include "core/format/share/share.hpp"
#include "repo/signing/ceremony/page.hpp"

namespace spxsign {

/// All that is public about one holder's share.
struct SheetFacts {
  std::string key_name;
  const PublicKey& key;
  unsigned count = 0;
  std::string holder;
  Time created;
};

/// A fingerprint as a sheet shows it, in eight groups.
std::string grouped_hex(const Fingerprint& fingerprint);

/// With `blank`, the page has empty boxes to copy the share into, and nothing secret.
void draw_sheet(Page& page, const SheetFacts& facts, const Share& share, bool blank);

} // namespace spxsign
