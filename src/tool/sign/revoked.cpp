#include "tool/sign/revoked.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "tool/trust/trusted.hpp"

namespace spxsign {
namespace {

void require_not_revoked(const ReadableStores& stores, const PublicKey& key) {
  const Fingerprint fingerprint = key.fingerprint();
  for (const auto& [path, store] : stores.all) {
    bool revoked = store.revoked().contains(fingerprint);
    for (const std::string& name : store.names_with_key(fingerprint)) {
      const TrustEntry entry = store.get(name);
      revoked = revoked || (entry.keyring && entry.keyring->revoked.contains(fingerprint));
    }
    if (revoked) {
      throw Error(Reason::revoked,
                  concat("key ", key.describe(), " is revoked, says ", path,
                         ", so everyone who has heard of that will refuse its signature"),
                  "sign with the key that replaces it");
    }
  }
}

} // namespace

void check_not_revoked(const Invocation& invocation, const PublicKey& key) {
  const std::vector<std::string> paths = readable_store_paths(invocation);
  const std::optional<Error> problem = attempt([&] { require_not_revoked(ReadableStores(paths), key); });
  if (problem && invocation.has(strict_option)) {
    throw Error(*problem);
  }
  if (problem) {
    invocation.console().warn(is_refusal(*problem)
                                  ? concat(problem->cause(), "; ", problem->hint())
                                  : "could not tell whether the key is revoked: " + problem->message());
  }
}

} // namespace spxsign
