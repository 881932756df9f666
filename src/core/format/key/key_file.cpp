#include "core/format/key/key_file.hpp"

#include "core/base/text.hpp"
#include "core/crypto/registry/signing.hpp"
#include "core/format/document/secret_writer.hpp"

#include <sodium.h>

namespace spxsign {
namespace {

constexpr std::string_view cipher_name = "argon2id-xchacha20poly1305";
constexpr std::size_t tag_size = crypto_aead_xchacha20poly1305_ietf_ABYTES;

} // namespace

std::string KeyFile::header() const {
  FieldWriter fields = secret_key_format.start();
  public_key_.write(fields);
  fields.add("Contents", has_seed_ ? "seed" : "key").add("Protection", cost_ ? cipher_name : "none");
  if (cost_) {
    fields.add("Memory", cost_->memory_mib)
        .add("Passes", cost_->passes)
        .add("Salt", salt_)
        .add("Nonce", nonce_);
  }
  return fields.text();
}

std::size_t KeyFile::plain_size() const {
  return has_seed_ ? key_seed_size : public_key_.scheme().secret_key_size;
}

SecretBuffer KeyFile::cipher_key(ByteView passphrase) const {
  static_assert(sizeof salt_ == crypto_pwhash_argon2id_SALTBYTES);
  static_assert(sizeof nonce_ == crypto_aead_xchacha20poly1305_ietf_NPUBBYTES);
  SecretBuffer key(crypto_aead_xchacha20poly1305_ietf_KEYBYTES);
  const std::uint64_t memory = cost_->memory_mib * mib;
  if (memory > crypto_pwhash_argon2id_memlimit_max() ||
      crypto_pwhash(key.span().data(), key.size(), as_text(passphrase).data(), passphrase.size(),
                    salt_.bytes.data(), cost_->passes, static_cast<std::size_t>(memory),
                    crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw Error(Reason::memory,
                concat("the passphrase needs ", cost_->memory_mib, " MiB of memory, which is not to be had"),
                "raise the memory limit, or choose less with --kdf-memory in 'keygen' or 'key passwd'");
  }
  return key;
}

SecretBuffer encode_secret_key(const SecretKey& key, ByteView passphrase, PassphraseCost cost) {
  KeyFile file(key.public_key);
  file.has_seed_ = !key.seed.empty();
  const ByteView plain = file.has_seed_ ? key.seed.view() : key.bare.view();
  if (!passphrase.empty()) {
    file.cost_ = cost;
    fill_random(file.salt_.bytes);
    fill_random(file.nonce_.bytes);
  }
  const std::string header = file.header();
  SecretBuffer body = file.cost_ ? SecretBuffer(plain.size() + tag_size) : SecretBuffer::copy_of(plain);
  if (file.cost_) {
    crypto_aead_xchacha20poly1305_ietf_encrypt(
        body.span().data(), nullptr, plain.data(), plain.size(), as_bytes(header).data(), header.size(),
        nullptr, file.nonce_.bytes.data(), file.cipher_key(passphrase).view().data());
  }
  SecretWriter text(key_file_limit);
  text.add(header + "Secret:\n");
  text.add_base64_lines(body.view(), " ");
  text.add(FieldWriter().add("Checksum", key_checksum(header, body.view())).text());
  return text.finish();
}

KeyFile KeyFile::decode(ByteView bytes) {
  DocumentReader fields(bytes, secret_key_format);
  KeyFile file(PublicKey::read(fields));
  file.has_seed_ = fields.one_of("Contents", {"seed", "key"}) == "seed";
  if (fields.one_of("Protection", {cipher_name, "none"}) == cipher_name) {
    file.cost_ = PassphraseCost{fields.number("Memory", 1), fields.number("Passes", 1)};
    if (file.cost_->memory_mib > PassphraseCost::most_memory_mib ||
        file.cost_->passes > PassphraseCost::most_passes) {
      throw Error(Reason::limit,
                  concat("asks for more than the limit of ", PassphraseCost::most_memory_mib, " MiB and ",
                         PassphraseCost::most_passes, " passes for a passphrase"),
                  "get a fresh copy from a backup");
    }
    file.salt_ = fields.hex<Salt>("Salt");
    file.nonce_ = fields.hex<Nonce>("Nonce");
  }
  file.body_ = SecretBuffer(file.plain_size() + (file.cost_ ? tag_size : 0));
  if (decode_base64(fields.folded("Secret"), file.body_.span()) != file.body_.size()) {
    throw fields.bad_value("Secret");
  }
  if (fields.hex<KeyChecksum>("Checksum") != key_checksum(file.header(), file.body_.view())) {
    throw fields.problem("its checksum does not match");
  }
  fields.finish();
  return file;
}

SecretKey KeyFile::unlock(ByteView passphrase) const {
  SecretBuffer plain = cost_ ? SecretBuffer(plain_size()) : SecretBuffer::copy_of(body_.view());
  const std::string authenticated = header();
  if (cost_ && (passphrase.empty() || crypto_aead_xchacha20poly1305_ietf_decrypt(
                                          plain.span().data(), nullptr, nullptr, body_.view().data(),
                                          body_.size(), as_bytes(authenticated).data(), authenticated.size(),
                                          nonce_.bytes.data(), cipher_key(passphrase).view().data()) != 0)) {
    throw Error(Reason::passphrase, "wrong passphrase",
                "check the passphrase and the keyboard layout, and try again");
  }
  if (!has_seed_) {
    return {public_key_, {}, std::move(plain), {}};
  }
  const Scheme& scheme = public_key_.scheme();
  const SecretBuffer random =
      expand_seed(scheme, plain.view(), public_key_.rehearsal ? KeyUse::rehearsal : KeyUse::real);
  return {public_key_,
          std::move(plain),
          signing_with(scheme)->secret_key_of(random.view(), public_key_.bare()),
          {}};
}

} // namespace spxsign
