#include "repo/signing/ceremony/recovery.hpp"

#include "core/base/text.hpp"
#include "core/crypto/scheme/counting.hpp"
#include "core/format/key/key_file.hpp"
#include "core/format/share/share_file.hpp"
#include "repo/os/file/input.hpp"
#include "repo/text/tidy.hpp"

namespace spxsign {

static_assert(key_seed_size == codex32::seed_size);

void require_shareable(const Scheme& scheme) {
  if (counts_signatures(scheme)) {
    throw Error(
        Reason::usage,
        concat("a key of ", scheme.name, " must count its signatures, so it cannot be kept as shares"),
        "use SPHINCS-256 or an SLH-DSA set; 'spxsign params list' shows them");
  }
}

Recovery::Recovery(const Scheme& scheme, const Fingerprint& fingerprint)
    : scheme_(scheme), fingerprint_(fingerprint) {
  require_shareable(scheme);
}

Recovery::Recovery(const PublicKey& key) : Recovery(key.scheme(), key.fingerprint()) { label_ = key.label; }

void Recovery::add_file(const std::string& path) {
  concerning(path, [&] {
    const SecretBuffer bytes = InputFile(path).read_secret(key_file_limit, share_format.noun);
    if (as_text(bytes.view()).starts_with("%PDF-")) {
      throw Error(Reason::malformed, "is a PDF file, not a share",
                  "give the share's .txt file, or leave out --share and type it from the sheet");
    }
    ShareFile file = ShareFile::decode(tidy_share(bytes.view()).view());
    if (file.header && file.header->key != fingerprint_) {
      throw Error(
          Reason::shares,
          concat("is a share of key ", short_hex(file.header->key), ", not of ", short_hex(fingerprint_)),
          "compare the fingerprint on its sheet with the key's");
    }
    add(std::move(file.share));
  });
}

bool Recovery::is_plausible(const Share& share) const {
  return identifier_fits_key(share.identifier(), fingerprint_.bytes);
}

SecretKey Recovery::key(const Engine& engine) const {
  const SecretBuffer seed = quorum_.seed();
  // Nothing in a share says whether it was rehearsed, but only one of the two keys has this fingerprint.
  for (const KeyUse use : {KeyUse::real, KeyUse::rehearsal}) {
    SecretKey key = SecretKey::from_seed(scheme_, seed.view(), engine, Redundancy::independent, use);
    if (key.public_key.fingerprint() == fingerprint_) {
      key.public_key.label = label_;
      return key;
    }
  }
  throw Error(Reason::shares,
              concat("the shares do not give key ", short_hex(fingerprint_), " of ", scheme_.name),
              "they are of another key, or of mixed sets, or one was altered; compare their sheets");
}

} // namespace spxsign
