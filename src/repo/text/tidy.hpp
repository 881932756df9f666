// The one step between our files as people bring them and the parsers in `core`, which take one spelling.
// It undoes what editors, shells, mail and CI variables do to text. It changes no value, and trusts nothing:
// checksums and signatures are checked afterwards, on what it returns.
#pragma once

#include "core/format/document/document.hpp"
#include "repo/os/file/input.hpp"

namespace spxsign {

/// The documents in `saved`, as we write them. They may have been encoded anew, indented, wrapped in other
/// text, or squeezed onto one line. `formats` are the ones expected, whose field names show where lines end
/// and where other text begins. A file with no document comes back as plain text, for its parser to refuse.
SecretBuffer tidy_document(ByteView saved, std::initializer_list<Format> formats);

/// The same for a public key, a keyring with its revocations, or a signature file.
SecretBuffer tidy_trust_file(ByteView saved);

/// Reads and tidies a file that holds no secret.
SecretBuffer read_document(const InputFile& file, std::size_t limit, const Format& format);

/// Puts the armored signatures in `saved` right, which may also have been quoted in a mail. Binary ones stay
/// byte for byte.
Buffer tidy_signatures(ByteView saved);

/// A share file, or the share alone out of any text that has one.
SecretBuffer tidy_share(ByteView saved);

/// A key in PEM as plain text. Any other bytes stay as they are, since they may be DER or a bare key.
SecretBuffer tidy_foreign_key(ByteView saved);

/// The `file_format` of a file that starts with these bytes, however it was saved.
std::string saved_format(ByteView start);

} // namespace spxsign
