// Puts finished signatures into their files.
#pragma once

#include "core/format/statement/signature_file.hpp"
#include "core/format/statement/signature_writing.hpp"

namespace spxsign {

struct SignatureWriting {
  Armor armor = Armor::no;
  /// Keeps other keys' blocks, also those that another process is adding at the same moment.
  bool append = false;
  unsigned threads = 1;
  /// The user gave the path, so it may be "-", a pipe or a device.
  bool may_stream = false;
};

/// `block(i)` goes to `paths[i]`. The result has the error, if any, for each path.
std::vector<std::optional<Error>> write_signatures(const std::vector<std::string>& paths,
                                                   const std::function<Block(std::size_t)>& block,
                                                   const SignatureWriting& writing);

/// What a signature file is to hold in place of `old`, which has been tidied, and is empty if there was no
/// file.
using SignatureEdit = std::function<Buffer(std::size_t, ByteView old)>;

/// Replaces `paths[i]` by `edit(i, old)`, and loses nothing that another process is adding at the same
/// moment.
std::vector<std::optional<Error>> rewrite_signatures(const std::vector<std::string>& paths,
                                                     const SignatureEdit& edit,
                                                     const SignatureWriting& writing);

} // namespace spxsign
