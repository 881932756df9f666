#include "core/format/document/identify.hpp"
#include "unit/formats/check.hpp"

TEST_CASE("text comes back to UTF-8 with LF") {
  for (const auto& [saved, plain] : std::map<std::string, std::string>{
           {"a\r\nb\rc\n", "a\nb\nc\n"},
           {"\ufeffa\n\ufeffb\ufeff", "a\nb\ufeff"},
           {"\xff\xfe\xe9\0\xac\x20\x3d\xd8\x11\xdd"s, "\u00e9\u20ac\U0001f511"},
           {"\xfe\xff\0a\xd8\x3d\0b\xd8\x3d"s, "a\xed\xa0\xbd\x62\xed\xa0\xbd"},
           {"a\0b\0c"s, "ab"},
           {"\0a\0b"s, "ab"},
           {"a\0bc"s, "a\0bc"s},
           {"a\0\0b"s, "a\0\0b"s}}) {
    CHECK(PlainText(as_bytes(saved)).view() == plain);
  }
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

TEST_CASE("a document is found however it travelled") {
  const std::string clean = encode_public_key(sample::signer().public_key());
  for (const std::string& messy :
       {sample::utf16(replaced(clean, "\n", "\r\n")), replaced(clean, "\n", "\n    "),
        replaced(clean, "\n", "\n\n"), replaced(clean, "\n", ""), '"' + replaced(clean, "\n", " ") + '"',
        replaced(clean, "\n", "\\r\\n"), "Here is the key:\n\n" + clean + "\nRegards\n"}) {
    CHECK(encode_public_key(decode_public_key(as_bytes(messy))) == clean);
  }
  check_verdict(decode_public_key, clean + clean, "malformed: another document follows");
  check_verdict(decode_public_key, clean + "Label: other\n", "malformed: its field Label is out of place");
  check_verdict(decode_public_key, "> " + clean, "ok");
}

TEST_CASE("a folded value ends before what follows it") {
  const std::string line(fold_width, 'A');
  const auto size_of = [](const std::string& text) {
    return FieldReader(text, Reason::malformed, "a test").base64("A").size();
  };
  CHECK(size_of("A:\n " + line + "\n AAAA\nBest") == 51);
  CHECK(size_of("A: " + line + "\n\n AAAA") == 51);
  CHECK(size_of("A: " + line + "\n\nThanks") == 48);
  CHECK(size_of("A: " + line + "\nB: 1") == 48);
  CHECK(size_of("A:") == 0);
  CHECK(outcome([&] { return size_of("A: !"); }) == "malformed");
}
