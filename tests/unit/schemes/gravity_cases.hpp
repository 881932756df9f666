// The published keys and signatures of Gravity-SPHINCS, for the quick tests and the slow ones.
#pragma once

#include "core/base/encoding.hpp"
#include "core/crypto/registry/bare.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/signing.hpp"
#include "unit/catch.hpp"
#include "unit/schemes/vectors.hpp"

namespace spxsign::test {

inline const Scheme& gravity_set_of(const Record& record) {
  return *find_scheme("Gravity-SPHINCS-" + record.text("set"));
}

inline KeyPair reproduce_gravity_key(const Record& record, const Engine& engine) {
  KeyPair key = signing_with(gravity_set_of(record))->generate(record.bytes("sk"), engine);
  CHECK(to_hex(key.public_key) == record.text("pk"));
  Buffer expanded = to_buffer(key.secret_key.view());
  append(expanded, key.top_tree);
  append(expanded, key.public_key);
  CHECK(sha256_hex(expanded) == record.text("expanded_sk_sha256"));
  return key;
}

/// Returns the compact signature.
inline Buffer reproduce_gravity_case(const Record& record, const KeyPair& key, const Engine& engine) {
  const Scheme& scheme = gravity_set_of(record);
  const Buffer message = record.bytes("msg");
  const Buffer filled = signing_with(scheme)->sign(key, message_of(message), {}, {}, engine);
  CHECK(scheme.verify(key.public_key, message_of(message), {}, filled, engine));
  Buffer compact = bare_signature(scheme, key.public_key, message_of(message), filled, engine);
  CHECK(sha256_hex(compact) == record.text("sig_sha256"));
  return compact;
}

} // namespace spxsign::test
