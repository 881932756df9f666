// The top tree of a slow key, kept in NAME.key.tree so that signing need not build it again.
#pragma once

#include "core/format/key/secret_key.hpp"

namespace spxsign {

inline constexpr Format tree_format{"spxsign-tree", "a key's cached tree", "Key Nodes Tag"};

/// Whether building the tree takes long enough to be worth a file.
bool wants_tree_cache(const Scheme& scheme);

std::string tree_cache_path(const std::string& key_path);

/// Authenticated with a key that is derived from the secret one: a wrong tree would make a one-time key sign
/// twice.
std::string encode_tree_cache(const PublicKey& key, ByteView secret_key, ByteView top_tree);

/// Throws unless this key wrote it.
Buffer decode_tree_cache(ByteView bytes, const SecretKey& key);

/// Empty if the file is missing, damaged, or not this key's own.
Buffer read_tree_cache(const std::string& path, const SecretKey& key);

} // namespace spxsign
