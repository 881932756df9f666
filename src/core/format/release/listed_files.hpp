// The fields in which a Release or an index of sources lists its files.
#pragma once

#include "core/format/release/listing.hpp"

#include <functional>

namespace spxsign {

/// Merges two fields that hold a digest, a size and a path for each file. The result is in the order of the
/// paths. A garbled digest or size is an error, and so are two lines that disagree about a file, unless that
/// file `is_dispensable`. Those lines are then left out.
std::vector<Listing> parse_listed_files(
    std::string_view sha256_field, std::string_view sha512_field,
    const std::function<bool(std::string_view path)>& is_dispensable = [](std::string_view) {
      return false;
    });

} // namespace spxsign
