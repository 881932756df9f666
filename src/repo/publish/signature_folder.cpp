#include "repo/publish/signature_folder.hpp"

#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "repo/text/tidy.hpp"

namespace spxsign {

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

} // namespace spxsign
