// A place in a log as every command shows it.
#pragma once

#include "core/base/text.hpp"
#include "core/format/log/inclusion.hpp"
#include "tool/cli/json.hpp"

namespace spxsign {

inline std::string place_text(const LogPlace& place) {
  return concat("entry ", place.index, " of log ", place.origin, " at size ", place.size);
}

inline Json place_json(const LogPlace& place) {
  return Json().set("origin", place.origin).set("index", place.index).set("size", place.size);
}

} // namespace spxsign
