// From a file and its signature file to what the trust decision needs.
#pragma once

#include "core/trust/decision.hpp"
#include "repo/os/file/input.hpp"

namespace spxsign {

/// Throws Reason::no_signature if there is no such file.
Signatures read_signatures(const std::string& path);
/// The same for FILE.spxsig, which must be a regular file, since nobody asked us to wait for a pipe.
Signatures read_signatures_beside(const std::string& file);
Signatures read_signatures(const InputFile& file);

/// A pattern such as `dist/*` also names the signature files of the others, which are not signed themselves.
std::vector<std::string> without_their_signatures(std::vector<std::string> paths);

struct Examination {
  bool with_sha512 = false;
  /// Whether the start of a package or an upload is kept, so that the decision can read its identity from the
  /// bytes that were hashed. Nothing is parsed here.
  bool keep_package = false;
  /// Shown each piece as it is read.
  Sink watch;
};

/// Reads the file once. The subject's name is the file's.
Subject examine_file(const InputFile& file, const Examination& examination);
Subject examine_stream(std::string name, std::optional<std::uint64_t> size, const Source& source,
                       const Examination& examination);

/// Whether any of these entries restricts a key to some packages.
bool has_package_scope(const Trust& trust);

} // namespace spxsign
