// Where files are to go, looked at before any slow or costly work.
#pragma once

#include <map>
#include <set>
#include <string>

namespace spxsign {

/// Throws if no file could be made at `path`, as on a stick that is not mounted or is write-protected. That
/// is worth knowing before anyone types a passphrase or shares, or a limited key spends a signature.
void require_place_for(const std::string& path);

/// A set of paths, in which "a/f" and "./a/f" count as one. Two different names for one file, such as a link
/// and its target, count as two, since each gets a signature of its own.
class PlaceSet {
public:
  /// Returns whether it is new.
  bool insert(const std::string& path);

private:
  std::map<std::string, std::string> real_folders_;
  std::set<std::string> places_;
};

} // namespace spxsign
