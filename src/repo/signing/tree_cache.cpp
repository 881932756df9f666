#include "repo/signing/tree_cache.hpp"

#include "core/crypto/gravity/gravity.hpp"
#include "core/crypto/scheme/counting.hpp"
#include "core/format/key/authenticate.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "repo/text/tidy.hpp"

namespace spxsign {
namespace {

/// The tree of Gravity-SPHINCS-M has 2 MiB, before base64.
constexpr std::size_t tree_file_limit = 4 * mib;

FieldWriter tree_fields(const PublicKey& key, ByteView top_tree) {
  return tree_format.start().add("Key", key.fingerprint()).add_base64("Nodes", top_tree);
}

} // namespace

bool wants_tree_cache(const Scheme& scheme) {
  return counts_signatures(scheme) || dynamic_cast<const gravity::Gravity*>(&scheme) != nullptr;
}

std::string tree_cache_path(const std::string& key_path) { return follow_link(key_path) + ".tree"; }

std::string encode_tree_cache(const PublicKey& key, ByteView secret_key, ByteView top_tree) {
  FieldWriter fields = tree_fields(key, top_tree);
  return fields.add("Tag", authenticate(secret_key, fields.text())).text();
}

Buffer decode_tree_cache(ByteView bytes, const SecretKey& key) {
  DocumentReader fields(bytes, tree_format);
  const auto owner = fields.hex<Fingerprint>("Key");
  Buffer nodes = fields.base64("Nodes");
  const AuthenticationTag wanted = authenticate(key.bare.view(), tree_fields(key.public_key, nodes).text());
  if (!equal_in_constant_time(fields.hex<AuthenticationTag>("Tag").bytes, wanted.bytes) ||
      owner != key.public_key.fingerprint()) {
    throw fields.problem("this key did not write it");
  }
  return nodes;
}

Buffer read_tree_cache(const std::string& path, const SecretKey& key) {
  try {
    return decode_tree_cache(read_document(InputFile::regular(path), tree_file_limit, tree_format).view(),
                             key);
  } catch (const Error&) {
    return {};
  }
}

} // namespace spxsign
