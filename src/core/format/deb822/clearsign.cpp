// The rules are those of SplitClearSignedFile in apt's contrib/gpgv.cc.
#include "core/format/deb822/clearsign.hpp"

#include "core/base/text.hpp"

namespace spxsign {
namespace {

constexpr std::string_view pgp_message_start = "-----BEGIN PGP SIGNED MESSAGE-----";
constexpr std::string_view pgp_signature_start = "-----BEGIN PGP SIGNATURE-----";
constexpr std::string_view pgp_signature_end = "-----END PGP SIGNATURE-----";
constexpr std::string_view dash_escape = "- ";

void note_flaw(Cleartext& found, std::string_view flaw) { found.flaw = found.flaw.value_or(flaw); }

/// Takes lines off `file` up to and with `last`, and returns those before it.
std::string take_part(Cleartext& found, std::string_view& file, std::string_view last) {
  std::string part;
  while (!file.empty()) {
    std::string_view ahead = file;
    const std::string_view trimmed = take_trimmed_line(ahead);
    const std::string_view line = take_until(file, '\n');
    if (trimmed == last) {
      return part;
    }
    const bool escaped = last == pgp_signature_start && trimmed.starts_with(dash_escape);
    if (trimmed.starts_with('-') && !escaped) {
      note_flaw(found, "its OpenPGP armor has a stray line that starts with a dash");
    }
    part.append(line.substr(escaped ? dash_escape.size() : 0)).push_back('\n');
  }
  note_flaw(found, last == pgp_signature_start ? "its OpenPGP signature is missing"
                                               : "its OpenPGP armor is cut short");
  return part;
}

} // namespace

std::string_view take_trimmed_line(std::string_view& text) {
  std::string_view line = take_until(text, '\n');
  line = line.substr(0, line.find_last_not_of('\r') + 1);
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

bool is_clearsigned(std::string_view file) { return take_trimmed_line(file) == pgp_message_start; }

Cleartext Cleartext::of(std::string_view file) {
  Cleartext found;
  take_until(file, '\n');
  take_part(found, file, "");
  found.text = take_part(found, file, pgp_signature_start);
  take_part(found, file, pgp_signature_end);
  found.rest = file;
  while (!file.empty() && !found.flaw) {
    if (take_trimmed_line(file) != pgp_signature_start) {
      note_flaw(found, "it has text after the OpenPGP signature");
    }
    take_part(found, file, pgp_signature_end);
  }
  return found;
}

} // namespace spxsign
