#include "repo/signing/write.hpp"

#include "repo/os/file/bulk_output.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/lock.hpp"
#include "repo/text/tidy.hpp"

#include <map>

namespace spxsign {

// A folder at a time, under its lock, so that two signers neither lose a block nor wait for each other for
// ever.
std::vector<std::optional<Error>> rewrite_signatures(const std::vector<std::string>& paths,
                                                     const SignatureEdit& edit,
                                                     const SignatureWriting& writing) {
  std::map<std::string, std::vector<std::size_t>> by_folder;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    by_folder[directory_of(paths[i])].push_back(i);
  }
  std::vector<std::optional<Error>> errors(paths.size());
  for (const auto& folder : by_folder) {
    const std::vector<std::size_t>& members = folder.second;
    std::vector<std::string> here;
    here.reserve(members.size());
    for (const std::size_t i : members) {
      here.push_back(paths[i]);
    }
    std::vector<std::optional<Error>> results;
    const std::optional<Error> unlocked = attempt([&] {
      const FileLock lock = FileLock::existing(folder.first);
      results = write_files(
          here, writing.threads,
          [&](std::size_t i) {
            const bool has_old = here[i] != standard_stream && file_type(here[i]) == FileType::regular;
            const Buffer old =
                has_old ? InputFile::regular(here[i]).read_all(signature_file_limit, "a signature file")
                        : Buffer();
            return concerning(here[i], [&] { return edit(members[i], tidy_signatures(old)); });
          },
          {.may_stream = writing.may_stream});
    });
    for (std::size_t i = 0; i < members.size(); ++i) {
      errors[members[i]] = unlocked ? unlocked : results[i];
    }
  }
  return errors;
}

std::vector<std::optional<Error>> write_signatures(const std::vector<std::string>& paths,
                                                   const std::function<Block(std::size_t)>& block,
                                                   const SignatureWriting& writing) {
  if (writing.append) {
    return rewrite_signatures(
        paths, [&](std::size_t i, ByteView old) { return append_signature(old, block(i), writing.armor); },
        writing);
  }
  return write_files(paths, writing.threads,
                     [&](std::size_t i) { return encode_signature(block(i), writing.armor); },
                     {.may_stream = writing.may_stream});
}

} // namespace spxsign
