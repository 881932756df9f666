#include "core/crypto/registry/bare.hpp"

#include "core/base/error.hpp"
#include "core/crypto/gravity/gravity.hpp"

namespace spxsign {

Buffer bare_signature(const Scheme& scheme, ByteView public_key, const Message& message, Buffer signature,
                      const Engine& engine) {
  if (const auto* varying = dynamic_cast<const gravity::Gravity*>(&scheme)) {
    const std::optional<std::size_t> length = varying->valid_length(signature, public_key, message, engine);
    if (!length) {
      wipe(signature.data(), signature.size());
      throw Error(Reason::fault, "a new signature does not verify",
                  "stop signing here, and run 'spxsign selftest'");
    }
    signature.resize(*length);
  }
  return signature;
}

bool verify_bare(const Scheme& scheme, ByteView public_key, const Message& message, ByteView context,
                 ByteView signature, const Engine& engine) {
  if (const auto* varying = dynamic_cast<const gravity::Gravity*>(&scheme)) {
    return context.empty() &&
           varying->valid_length(signature, public_key, message, engine) == signature.size();
  }
  return scheme.verify(public_key, message, context, signature, engine);
}

bool varies_in_length(const Scheme& scheme) {
  return dynamic_cast<const gravity::Gravity*>(&scheme) != nullptr;
}

} // namespace spxsign
