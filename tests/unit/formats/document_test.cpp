#include "core/format/document/identify.hpp"
#include "repo/text/plain_text.hpp"
#include "unit/formats/check.hpp"

TEST_CASE("text comes back to UTF-8 with LF") {
  for (const auto& [saved, plain] : std::map<std::string, std::string>{
           {"a\r\nb\rc\n", "a\nb\nc\n"},
           {"\ufeffa\n\ufeffb\ufeff", "a\nb\ufeff"},
           {"\xff\xfe\xe9\0\xac\x20\x3d\xd8\x11\xdd"s, "\u00e9\u20ac\U0001f511"},
           {"\xfe\xff\0a\0b\xd8\x3d"s, "ab"},
           {"\xff\xfe", ""},
           {"a\0b\0c\0"s, "a\0b\0c\0"s},
           {"a\0bc"s, "a\0bc"s},
           {"a\0\0b"s, "a\0\0b"s}}) {
    CHECK(PlainText(as_bytes(saved)).view() == plain);
  }
}

TEST_CASE("what is marked as UTF-16 and is not, is refused") {
  const std::string lone_surrogate = "\xfe\xff\0a\xd8\x3d\0b"s;
  check_verdict([](ByteView bytes) { static_cast<void>(PlainText(bytes)); }, lone_surrogate,
                "malformed: starts as UTF-16");
  CHECK(PlainText::as_far_as_valid(as_bytes(lone_surrogate)).view() == "a");
  CHECK(wrong_file(as_bytes("a\0b\0"s), "a key").hint().find("byte-order mark") != std::string::npos);
}

TEST_CASE("the wrong file is called what it is") {
  for (const auto& [file, noun] : std::map<std::string, std::string>{
           {" \r\n", "empty"},
           {"\n<!DOCTYPE HTML>", "an HTML page"},
           {"-----BEGIN PGP SIGNATURE-----", "an OpenPGP signature"},
           {"\x89\x02\x33", "a binary OpenPGP signature"},
           {"untrusted comment: a\nRW\ntrusted comment: b", "a minisign signature"},
           {"spxsign-secret-key: 1", "a secret key"},
           {"see spxsign-apt: a page, spxsign-a: !\nspxsign-share: 1", "a share"},
           {std::string(armor_begin), "a signature"}}) {
    CHECK(wrong_file(as_bytes(file), "a key").cause() == concat("is ", noun, ", not a key"));
  }
  CHECK(wrong_file(as_bytes("spxsign-"), "a key").cause() == "is not a key");
}

TEST_CASE("a parser takes only the spelling that we write") {
  const PublicKey& key = sample::signer(1, "SPHINCS-256").public_key();
  const std::string clean = encode_public_key(key);
  const std::string line = clean.substr(clean.find("\n ") + 2, fold_width);
  const std::string fingerprint = to_hex(key.fingerprint());
  std::string capitals = fingerprint;
  std::ranges::transform(capitals, capitals.begin(),
                         [](char c) { return c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c; });
  check_edits(decode_public_key, clean,
              {{"\n", "\r\n", "malformed: wrong value"},
               {"\nKey: ", "\n Key: ", "malformed: something else"},
               {"\nKey: ", "\n\nKey: ", "malformed: it ends before"},
               {"\nKey: ", "\nKey:", "malformed: wrong value"},
               {"\nKey: ", "\nKey:  ", "malformed: wrong value"},
               {fingerprint, capitals, "malformed: wrong value"},
               {"Public-Key:\n", "Public-Key:", "malformed: wrong value"},
               {line + "\n ", line, "malformed: wrong value"},
               {line, line.substr(0, 4) + "\n " + line.substr(4), "malformed: wrong value"},
               {line, "\n " + line, "malformed: wrong value"},
               {line, ' ' + line.substr(1), "malformed: wrong value"}});
  check_verdict(decode_public_key, "> " + clean, "malformed: wrong value");
  check_verdict(decode_public_key, trim(clean), "malformed: last line has no end");
  check_verdict(decode_public_key, clean + '\n', "malformed: out of place");
  check_verdict(decode_public_key, clean + "Label: other\n", "malformed: out of place");
  check_verdict(decode_public_key, clean + clean, "malformed: another document follows");
}
