// OpenPGP's cleartext framing, as around an InRelease, a .changes or a .dsc. The signature in it is not
// checked.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace spxsign {

/// Removes and returns the first line of `text`, without its trailing CRs and then its trailing blanks. This
/// is how apt compares the lines of the framing.
std::string_view take_trimmed_line(std::string_view& text);

/// Whether the first line opens a signed message.
bool is_clearsigned(std::string_view file);

struct Cleartext {
  /// `file` must be clearsigned.
  static Cleartext of(std::string_view file);

  /// The lines between the armor's headers and the signature, without their dash escapes.
  std::string text;
  /// What follows the first signature, as a view of the file.
  std::string_view rest;
  /// The first thing about the framing for which apt would refuse the file.
  std::optional<std::string_view> flaw;
};

} // namespace spxsign
