// gpgv reads no armor (RFC 4880, section 6.2), while archives publish their keys in it.
#pragma once

#include "core/base/bytes.hpp"

namespace spxsign {

/// The keys of all its armored blocks. A file that has none is returned as it is, for gpgv to judge.
Buffer binary_openpgp_keyring(ByteView file);

} // namespace spxsign
