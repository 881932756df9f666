#include "core/crypto/registry/registry.hpp"
#include "core/format/key/exchange.hpp"
#include "core/format/key/key_file.hpp"
#include "unit/formats/check.hpp"

TEST_CASE("a public key file is spelled as documented") {
  // The fingerprint and the checksum are from Python's hashlib.
  const std::string file = "spxsign-public-key: 1\nAlgorithm: SLH-DSA-SHA2-128f\n"
                           "Key: 92ed3aa37f9acc42127e8026d563a406ad60d0e8fa1e97caac13997b9d41f40d\n"
                           "Label: tests\nPublic-Key:\n AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=\n"
                           "Checksum: 2c343f5b8d1e25e0\n";
  PublicKey key(*find_scheme(sample::quick_algorithm), Buffer(32), "tests");
  CHECK(encode_public_key(key) == file);
  check_edits(decode_public_key, file,
              {{"key: 1", "key: 2", "unsupported: in format 2, which is newer"},
               {"key: 1", "key: 0", "malformed: wrong value"},
               {"SLH-DSA", "slh-dsa", "malformed: field Algorithm"},
               {"SLH-DSA", "ML-DSA", "unsupported: which this program lacks"},
               {"128f", "128s", "malformed: does not match its fingerprint"},
               {"128f", "256s", "malformed: holds 32 bytes"},
               {"tests", "texts", "malformed: checksum does not match"},
               {"tests\n", "tests\nRehearsal: yes\n", "malformed: checksum does not match"},
               {"tests\n", "tests\nRehearsal: no\n", "malformed: field Rehearsal"},
               {"tests", std::string(label_limit + 1, 'a'), "limit: 1 KiB"},
               {"public-key: 1", "secret-key: 1", "malformed: is a secret key, not a public key"}});
  CHECK(parse_fingerprint(" " + to_hex(key.fingerprint()).insert(2, ":")) == key.fingerprint());
  key.label.clear();
  key.rehearsal = true;
  CHECK(key.describe() == to_hex(key.fingerprint()).substr(0, 16));
  CHECK(outcome([&] { require_trustworthy(decode_public_key(as_bytes(encode_public_key(key))), true); }) ==
        "rehearsal");
}

TEST_CASE("a research algorithm must be asked for") {
  for (const Scheme* scheme : all_schemes()) {
    CHECK(outcome([&] { require_allowed(*scheme, true); }) == "ok");
    CHECK(outcome([&] { require_allowed(*scheme, false); }) ==
          (scheme->tier == Tier::research ? "experimental" : "ok"));
  }
}

TEST_CASE("a secret key file opens with its passphrase and its own header only") {
  const SecretKey key = sample::secret_key();
  const std::string file = text_of(encode_secret_key(key, as_bytes("open"), {1, 1}).view());
  CHECK(equal_in_constant_time(KeyFile::decode(as_bytes(file)).unlock(as_bytes("open")).bare.view(),
                               key.bare.view()));
  for (const char* wrong : {"", "Open"}) {
    CHECK(outcome([&] { return KeyFile::decode(as_bytes(file)).unlock(as_bytes(wrong)); }) == "passphrase");
  }
  check_edits(KeyFile::decode, file,
              {{"Memory: 1", "Memory: 4097", "limit: 4096 MiB"},
               {"Passes: 1", "Passes: 33", "limit: 32 passes"},
               {"Memory: 1", "Memory: 0", "malformed: field Memory"},
               {"Memory: 1", "Memory: 2", "malformed: checksum"},
               {"Contents: seed", "Contents: key", "malformed: field Secret"}});

  // Whoever changes the header can mend the checksum, but not the cipher's tag.
  const std::string header = replaced(file.substr(0, file.find("Secret:")), "key 1", "key 9");
  FieldReader rest(std::string_view(file).substr(header.size()), Reason::malformed, "");
  const Buffer body = rest.base64("Secret");
  const std::string forged =
      header + FieldWriter().add_base64("Secret", body).add("Checksum", key_checksum(header, body)).text();
  CHECK(outcome([&] { return KeyFile::decode(as_bytes(forged)).unlock(as_bytes("open")); }) == "passphrase");
}

TEST_CASE("imported and rehearsed keys come back as they were") {
  const Scheme& scheme = *find_scheme(sample::quick_algorithm);
  const SecretKey imported =
      SecretKey::from_bare(scheme, sample::secret_key().bare.view(), Engine::preferred());
  const SecretKey rehearsed = SecretKey::from_seed(scheme, Buffer(key_seed_size, 1), Engine::preferred(),
                                                   Redundancy::none, KeyUse::rehearsal);
  CHECK(rehearsed.public_key.bare() != imported.public_key.bare());
  for (const SecretKey* key : {&imported, &rehearsed}) {
    const SecretKey again = KeyFile::decode(encode_secret_key(*key, {}).view()).unlock({});
    CHECK(equal_in_constant_time(again.bare.view(), key->bare.view()));
    CHECK(again.seed.size() == key->seed.size());
  }
}

TEST_CASE("keys travel as RFC 9909 has them") {
  const Scheme& scheme = *find_scheme("SLH-DSA-SHA2-128s");
  const Scheme& wide = *find_scheme("SLH-DSA-SHAKE-256f");
  const auto der = [](const Scheme& its_scheme, std::size_t size) {
    return replaced(to_hex(encode_foreign_key(its_scheme, Buffer(size, 0xee), KeyForm::der).view()), "ee",
                    "");
  };
  CHECK(der(scheme, 32) == "3030300b0609608648016503040314032100");
  CHECK(der(scheme, 64) == "3052020100300b06096086480165030403140440");
  CHECK(der(wide, 128) == "308193020100300b060960864801650304031f048180");
  CHECK(outcome([] { return encode_foreign_key(default_scheme(), Buffer(1056), KeyForm::pem); }) == "usage");

  const auto reader = [](const Scheme* wanted) {
    return [wanted](ByteView bytes) { decode_foreign_key(bytes, wanted); };
  };
  for (const std::size_t size : {32, 64}) {
    for (const KeyForm form : {KeyForm::pem, KeyForm::der, KeyForm::raw}) {
      const ForeignKey key =
          decode_foreign_key(encode_foreign_key(scheme, Buffer(size, 7), form).view(), &scheme);
      CHECK(to_buffer(key.bare.view()) == Buffer(size, 7));
      CHECK(key.is_secret == (size == 64));
    }
  }
  const std::string pem = text_of(encode_foreign_key(scheme, Buffer(64), KeyForm::pem).view());
  check_edits(reader(nullptr), pem,
              {{"BEGIN ", "BEGIN ENCRYPTED ", "unsupported: encrypted PKCS#8"},
               {"\n", "\r\n", "ok"},
               {"MFIC", "MFID", "malformed: is a PEM key that is damaged"}});
  check_verdict(reader(&wide), pem, "malformed: is a key of SLH-DSA-SHA2-128s, not of SLH-DSA-SHAKE-256f");
  check_verdict(reader(&wide), "short", "malformed: is not a bare key");
  check_verdict(reader(nullptr), std::string(32, 'a'), "malformed: bare bytes need -a");
}

TEST_CASE("a secret key may come in either version of PKCS#8") {
  const auto element = [](char tag, std::string_view contents) {
    const auto length = static_cast<char>(contents.size());
    return contents.size() < 128   ? concat(tag, length, contents)
           : contents.size() < 256 ? concat(tag, '\x81', length, contents)
                                   : concat(tag, "\x82\x01", length, contents);
  };
  const std::string public_half(32, 'p');
  const std::string bare = std::string(32, 's') + public_half;
  const std::string secret = element('\x04', bare);
  const std::string public_key = element('\x81', '\0' + public_half);
  const auto key_file = [&](std::string_view rest, std::string_view version = "\x01") {
    return element('\x30',
                   concat(element('\x02', version), as_text(*from_hex("300b0609608648016503040314")), rest));
  };
  const Reader read = [&](ByteView der) {
    const ForeignKey key = decode_foreign_key(der, nullptr);
    CHECK(text_of(key.bare.view()) == bare);
  };
  const std::string attributes = element('\xa0', std::string(200, 'a'));
  for (const std::string& rest : {secret, secret + public_key, element('\x04', secret) + public_key,
                                  secret + attributes, concat(secret, attributes, public_key)}) {
    check_verdict(read, key_file(rest), "ok");
  }
  check_verdict(read, key_file(secret + replaced(public_key, "pp", "pq")),
                "malformed: do not belong together");
  for (const std::string& rest :
       {""s, public_key, element('\x04', "short"), element('\x04', element('\x04', "short")),
        secret + "\x81\x82\x01", secret + element('\x81', public_half),
        concat(secret, element('\x81', '\1' + public_half)), concat(secret, public_key, 'x')}) {
    check_verdict(read, key_file(rest), "malformed: an SLH-DSA key");
  }
  for (const std::string& file : {key_file(secret, "\x02"), key_file(secret, ""), key_file(secret) + "x"}) {
    check_verdict(read, file, "malformed: an SLH-DSA key");
  }
}

TEST_CASE("a keyring is well formed before anything asks who signed it") {
  KeyringVersion version = sample::keyring().versions[1].version;
  const std::string text = version.text();
  CHECK(KeyringVersion::parse(text).text() == text);
  check_edits(KeyringFile::decode, text,
              {{"Threshold: 1", "Threshold: 2", "malformed: its threshold is 2, but it has 1 root"},
               {"Threshold: 1", "Threshold: 0", "malformed: field Threshold"},
               {"Signers: deb=2", "Role: root", "malformed: field Role"},
               {"deb=2", "deb=1", "malformed: field Signers"},
               {"deb=2", "deb=17", "malformed: field Signers"},
               {"deb=2", "batch=2", "malformed: field Signers"},
               {"deb=2", "release=2", "malformed: field Signers"},
               {"deb,tar", "tar,deb", "malformed: field Kinds"},
               {"deb,tar", "deb,keyring", "malformed: field Kinds"},
               {"Revoked: 01", "Revoked: 02", "malformed: field Revoked"},
               {"Revoked: 02" + std::string(62, '0'), "Revoked: " + to_hex(version.roots[0].fingerprint()),
                "malformed: is revoked in it"},
               {"key 3\n", "key 3\nRehearsal: yes\n", "malformed: comes from a rehearsal"},
               {"Signers: deb", "Admin: yes\nSigners: deb", "malformed: a line is out of place"}});
  version.roots.push_back(version.signers[0].key);
  check_verdict(KeyringFile::decode, version.text(), "malformed: stands in it twice");
  version.roots.resize(65, version.roots[0]);
  check_verdict(KeyringFile::decode, version.text(), "malformed: the limit of 64 roots");
  check_verdict(KeyringFile::decode, std::string(keyring_file_limit + 1, ' '), "limit: 32 MiB");
}
