#include "repo/publish/signature_folder.hpp"

#include "core/base/encoding.hpp"
#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/text/tidy.hpp"

#include <algorithm>
#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>

namespace spxsign {
namespace {

/// A file's time says when its release was replaced, since it is touched then.
void prune_digest_names(const std::string& folder, const Sha256Digest& current, Time before) {
  const std::string digests = join_path(folder, digest_folder_name);
  for (const std::string& name : list_directory(digests)) {
    const std::optional<Sha256Digest> digest = parse_hex<Sha256Digest>(name);
    if (digest && digest != current && modified_time(join_path(digests, name)) <= before) {
      remove_file(join_path(digests, name));
    }
  }
}

/// Empty `bytes` stand for no file.
bool file_holds(const std::string& path, ByteView bytes) {
  if (!exists(path)) {
    return bytes.empty();
  }
  InputFile file = InputFile::regular(path);
  return file.size() == bytes.size() && std::ranges::equal(file.read_all(bytes.size(), "a file"), bytes);
}

/// A file that is right already keeps its time, so that clients need not fetch it again.
void make_file_hold(const std::string& path, ByteView bytes) {
  if (bytes.empty()) {
    remove_file(path);
  } else if (!file_holds(path, bytes)) {
    write_file(path, bytes);
  }
}

/// A new keyring gets the date of the same file beside another suite, which tells a client of both that it
/// has the file already. The date must still move on from that of the file it replaces.
void put_keyring(const std::string& folder, ByteView keyring) {
  const std::string path = join_path(folder, release_keyring_name);
  if (file_holds(path, keyring)) {
    return;
  }
  const Time replaced = exists(path) ? modified_time(path) : Time();
  write_file(path, keyring);
  // The date only saves downloads, so other suites that cannot be read are no error.
  best_effort([&] {
    const std::string dists = directory_of(real_path(folder));
    for (const std::string& suite :
         base_name(dists) == "dists" ? list_directory(dists) : std::vector<std::string>()) {
      const std::string twin = join_path(join_path(dists, suite), release_keyring_name);
      if (file_holds(twin, keyring) && replaced < modified_time(twin) &&
          modified_time(twin) < modified_time(path)) {
        std::filesystem::last_write_time(path, std::filesystem::last_write_time(twin));
      }
    }
  });
}

} // namespace

std::string signature_folder(const SuiteFolder& suite, const std::string& path,
                             const std::string& elsewhere) {
  if (elsewhere.empty()) {
    return suite.folder;
  }
  const std::string root = suite.prefix.empty() ? elsewhere : join_path(elsewhere, suite.prefix);
  return path.empty() ? root : join_path(root, "dists/" + path);
}

Buffer read_published_signature(const std::string& path) {
  return exists(path)
             ? tidy_signatures(InputFile::regular(path).read_all(signature_file_limit, "a signature file"))
             : Buffer();
}

KeyringFile read_published_keyring(const std::string& folder) {
  const std::string path = join_path(folder, release_keyring_name);
  return concerning(path, [&] {
    if (!exists(path)) {
      return KeyringFile();
    }
    const Buffer saved = InputFile::regular(path).read_all(keyring_file_limit, "a keyring");
    return KeyringFile::decode(tidy_trust_file(saved).view());
  });
}

std::vector<Block> last_signed(const std::string& folder) {
  return decode_signatures(read_published_signature(join_path(folder, release_signature_name))).blocks;
}

std::vector<Block> signed_earlier(const std::string& folder, const Sha256Digest& release) {
  return decode_signatures(read_published_signature(join_path(folder, digest_signature_name(release))))
      .blocks;
}

Buffer signatures_to_keep(const std::string& folder, const Sha256Digest& release) {
  Buffer by_digest = read_published_signature(join_path(folder, digest_signature_name(release)));
  Buffer current = read_published_signature(join_path(folder, release_signature_name));
  const Signatures in_current = decode_signatures(current);
  if (std::ranges::none_of(in_current.blocks,
                           [&](const Block& block) { return block.statement.digests.sha256 == release; })) {
    return by_digest;
  }
  if (as_text(current).starts_with(as_text(by_digest))) {
    return current;
  }
  // The file under the digest is written first, so after an interrupted run it is the newer one.
  const Signatures in_other = decode_signatures(by_digest);
  const auto too_new = [](const Signatures& signatures) {
    return std::ranges::count(signatures.problems, Reason::unsupported, &Error::reason);
  };
  if (too_new(in_current) > too_new(in_other)) {
    throw Error(Reason::unsupported,
                concat(release_signature_name, " differs from ", digest_signature_name(release),
                       ", and has a block that this version cannot move"),
                "remove whichever of the two is out of date");
  }
  for (const Block& block : in_current.blocks) {
    const auto outdoes_it = [&](const Block& other) {
      return other.statement.key == block.statement.key && other.statement.created >= block.statement.created;
    };
    if (block.statement.digests.sha256 == release && std::ranges::none_of(in_other.blocks, outdoes_it)) {
      by_digest = append_signature(by_digest, block);
    }
  }
  return by_digest;
}

bool SignatureFiles::are_in(const std::string& folder) const {
  return file_holds(join_path(folder, release_keyring_name), as_bytes(keyring)) &&
         file_holds(join_path(folder, digest_signature_name(release)), signatures) &&
         (!kept_release || file_holds(join_path(folder, kept_release_name), as_bytes(*kept_release))) &&
         file_holds(join_path(folder, release_signature_name), signatures);
}

void SignatureFiles::put_in(const std::string& folder, Seconds keep) const {
  if (!keyring.empty()) {
    put_keyring(folder, as_bytes(keyring));
  }
  write_file(join_path(folder, digest_signature_name(release)), signatures);
  if (kept_release) {
    make_file_hold(join_path(folder, kept_release_name), as_bytes(*kept_release));
  }
  for (const Block& replaced : last_signed(folder)) {
    ::utimensat(AT_FDCWD, join_path(folder, digest_signature_name(replaced.statement.digests.sha256)).c_str(),
                nullptr, 0);
  }
  write_file(join_path(folder, release_signature_name), signatures);
  prune_digest_names(folder, release, modified_time(join_path(folder, release_signature_name)) - keep);
}

FileLock lock_signature_folder(const std::string& folder) {
  make_directories(join_path(folder, digest_folder_name));
  return FileLock::existing(join_path(folder, digest_folder_name));
}

} // namespace spxsign
