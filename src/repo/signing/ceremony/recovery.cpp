#include "tool/ceremony/quorum.hpp"

#include "core/base/text.hpp"
#include "core/format/share/share_file.hpp"
#include "repo/os/file/input.hpp"
#include "tool/ceremony/screen.hpp"
#include "tool/cli/progress.hpp"
#include "tool/key/passphrase.hpp"

namespace spxsign {

static_assert(key_seed_size == codex32::seed_size);

void require_shareable(const Scheme& scheme) {
  if (scheme.tier == Tier::limited) {
    throw usage_error(
        concat("a key of ", scheme.name, " must count its signatures, so it cannot be kept as shares"),
        "use SPHINCS-256 or an SLH-DSA set; 'spxsign params list' shows them");
  }
}

Recovery::Recovery(const Invocation& invocation, const Scheme& scheme, const Fingerprint& fingerprint)
    : invocation_(invocation), scheme_(scheme), fingerprint_(fingerprint) {
  require_shareable(scheme);
  forbid_tracing();
}

Recovery::Recovery(const Invocation& invocation, const PublicKey& key)
    : Recovery(invocation, key.scheme(), key.fingerprint()) {
  label_ = key.label;
}

void Recovery::add_file(const std::string& path) {
  concerning(path, [&] {
    const SecretBuffer bytes = InputFile(path).read_secret(key_file_limit, share_format.noun);
    if (as_text(bytes.view()).starts_with("%PDF-")) {
      throw Error(Reason::malformed, "is a PDF file, not a share",
                  "give the share's .txt file, or leave out --share and type it from the sheet");
    }
    ShareFile file = ShareFile::decode(bytes.view());
    if (file.header && file.header->key != fingerprint_) {
      throw Error(
          Reason::shares,
          concat("is a share of key ", short_hex(file.header->key), ", not of ", short_hex(fingerprint_)),
          "compare the fingerprint on its sheet with the key's");
    }
    add(std::move(file.share));
  });
}

bool Recovery::add_typed() {
  const std::optional<Terminal> terminal = Terminal::find();
  if (!terminal) {
    return false;
  }
  Console& console = invocation_.console();
  console.flush();
  {
    const PrivateScreen screen(*terminal);
    screen.say(concat("Key ", to_hex(fingerprint_)));
    screen.say(concat(quorum_.shares().empty() ? "First" : "Next",
                      " holder: when no one else can see, type or scan your share. An empty line stops."));
    if (!screen.ask_for_share([&](Share share) { add(std::move(share)); })) {
      return false;
    }
  }
  const Share& share = quorum_.shares().back();
  console.note(concat("Took share ", share.number(), " of set ", share.identifier(), ": ",
                      quorum_.shares().size(), " of ", share.threshold(), '.'));
  if (!identifier_fits_key(share.identifier(), fingerprint_.bytes)) {
    console.warn("that share seems to be of another key; compare the fingerprint on its sheet");
  }
  return true;
}

void Recovery::gather() {
  for (const std::string& path : invocation_.values(share_option)) {
    add_file(path);
  }
  while (!quorum_.complete() && add_typed()) {
  }
}

SecretKey Recovery::key() const {
  const SecretBuffer seed = quorum_.seed();
  Progress progress(invocation_.console(), "Recovering the key");
  // Nothing in a share says whether it was rehearsed, but only one of the two keys has this fingerprint.
  for (const KeyUse use : {KeyUse::real, KeyUse::rehearsal}) {
    SecretKey key = SecretKey::from_seed(scheme_, seed.view(), progress.watching(invocation_.engine()),
                                         Redundancy::independent, use);
    if (key.public_key.fingerprint() == fingerprint_) {
      key.public_key.label = label_;
      return key;
    }
  }
  throw Error(Reason::shares,
              concat("the shares do not give key ", short_hex(fingerprint_), " of ", scheme_.name),
              "they are of another key, or of mixed sets, or one was altered; compare their sheets");
}

SecretKey key_from_shares(const Invocation& invocation, const PublicKey& key) {
  Recovery recovery(invocation, key);
  recovery.gather();
  return recovery.key();
}

} // namespace spxsign
