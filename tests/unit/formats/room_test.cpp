// The places where the formats can grow: evidence, unknown kinds, and keyring format 2.
#include "core/format/keyring/certificates.hpp"
#include "core/format/keyring/chain.hpp"
#include "core/format/keyring/changes.hpp"
#include "core/format/keyring/following.hpp"
#include "core/format/statement/signature_file.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "unit/formats/check.hpp"

namespace {

Block with_evidence(Block block) {
  // The second looks like a block, and fills its last line of base64 exactly.
  Buffer lookalike = to_buffer(as_bytes(statement_start));
  lookalike.resize(48);
  block.evidence = {{"tlog-proof", {1, 2, 3}}, {"other-2", lookalike}, {"empty", {}}};
  return block;
}

std::string bare_text(const Block& block) { return text_of(encode_signature(block)); }

std::string armored_text(std::string_view bare) {
  return concat("-----BEGIN SPXSIGN SIGNATURE-----\n", fold_base64(as_bytes(bare), ""),
                "-----END SPXSIGN SIGNATURE-----\n");
}

std::string appended(std::string_view existing, const Block& block) {
  return text_of(append_signature(as_bytes(existing), block));
}

/// An OpenPGP packet in the current framing, with a length of one octet.
std::string packet(int type, std::string_view body) {
  return concat(static_cast<char>(0xc0 + type), static_cast<char>(body.size()), body);
}

std::string listed(std::string_view keyring) {
  std::vector<std::string> lines;
  for (const OpenPgpCertificate& certificate : list_certificates(as_bytes(keyring))) {
    lines.push_back(certificate.describe());
  }
  return join(lines, "; ");
}

} // namespace

TEST_CASE("evidence belongs to the block before it, and has one spelling") {
  const Block plain = sample::block(Kind::file, sample::signer(2));
  for (const Block& block : {with_evidence(sample::block(Kind::file)), with_evidence(sample::batch()[1])}) {
    const std::string both = bare_text(block) + bare_text(plain);
    for (const std::string& file : {both, armored_text(both)}) {
      const Signatures found = decode_signatures(as_bytes(file));
      REQUIRE((found.blocks.size() == 2 && found.problems.empty()));
      CHECK(found.blocks[0].evidence == block.evidence);
      CHECK(found.blocks[1].evidence.empty());
    }
  }
  const std::string good = Evidence{"tlog-proof", {1, 2, 3}}.text();
  for (const std::string& bad :
       {replaced(good, ": 1", ": 2"), replaced(good, "tlog", "Tlog"), replaced(good, "AQID", "AQI"),
        replaced(good, "Type", "Sort"), replaced(good, "\n\n", "\n"), replaced(good, " AQID", "AQID")}) {
    const Signatures found = decode_signatures(as_bytes(bare_text(plain) + bad));
    CHECK((found.blocks.at(0).evidence.empty() && found.problems.empty()));
  }
}

TEST_CASE("appending takes out a replaced block with its evidence, and no other byte") {
  const Block first = with_evidence(sample::block(Kind::file));
  const Block second = with_evidence(sample::block(Kind::file, sample::signer(2)));
  Statement restated = first.statement;
  restated.comment = "again";
  const Block again = sample::signer().sign(restated, Engine::preferred());
  const std::string one = bare_text(first);
  const std::string two = bare_text(second);
  const std::string newer = replaced(two, "Kind: file", "Kind: image");
  const std::string unknown = "spxsign-evidence: 2\nShape: other\n\n";

  CHECK(appended(one + unknown + two + newer, again) == unknown + two + newer + bare_text(again));
  CHECK(appended("Dear all,\n" + armored_text(two + unknown + one) + "Regards\n", again) ==
        "Dear all,\n" + armored_text(two + unknown) + "Regards\n" + armored_text(bare_text(again)));
  CHECK(appended(armored_text(one + unknown + two), again) ==
        unknown + armored_text(two) + armored_text(bare_text(again)));
  CHECK(text_of(append_signature(as_bytes(two), again, Armor::yes)) ==
        armored_text(two) + armored_text(bare_text(again)));
  // The same statement keeps its evidence, and a block that was cut short takes no other with it.
  CHECK(appended(one, first.without_evidence()) == one);
  CHECK(appended(one.substr(0, 9000) + two, again) == two + bare_text(again));
}

TEST_CASE("a keyring keeps the evidence in its signatures, but a mirror's is not passed on") {
  KeyringFile file = sample::keyring();
  const std::string plain = file.text();
  file.versions[1].signatures[0] = with_evidence(file.versions[1].signatures[0]);
  CHECK(KeyringFile::decode(as_bytes(file.text())).text() == file.text());
  CHECK(file.text() != plain);
  CHECK(KeyringFile{verified_versions(file), file.revocations}.text() == plain);
}

TEST_CASE("format 2 has fields that a reader may ignore, and fields that it must know") {
  KeyringVersion version = sample::keyring().versions[1].version;
  check_edits(KeyringFile::decode, version.text(),
              {{"keyring: 1", "keyring: 2", "malformed: has no field of that format"},
               {"keyring: 1", "keyring: 3", "unsupported: in format 3"},
               {"deb,tar", "deb,image", "unsupported: the kind image"},
               {"deb=2", "image=2", "unsupported: the kind image"},
               {"deb=2", "=2", "malformed: field Signers"},
               {"deb=2", "Deb=2", "malformed: field Signers"},
               {"deb=2", std::string(33, 'd') + "=2", "malformed: field Signers"}});
  check_verdict(KeyringFile::decode, version.text() + "X-A: 1\n", "malformed: need format 2");
  version.openpgp = {1, 2, 3};
  version.extensions = {{"X-A", "1"}, {"X-B", "two\nlines"}};
  CHECK(KeyringVersion::parse(version.text()).text() == version.text());
  check_edits(KeyringFile::decode, version.text(),
              {{"keyring: 2", "keyring: 1", "malformed: "},
               {"X-A: 1", "Later-Rule: 1", "unsupported: the field Later-Rule"},
               {"X-A: 1", "Serial: 1", "malformed: out of place"},
               {"X-A: 1", "X-C: 1", "malformed: in the order of their names"}});
}

TEST_CASE("OpenPGP certificates are told by their packets, and nothing else may stand among them") {
  // The keys of RFC 9580, appendices A.1 and A.3.
  const std::string v4 = text_of(from_hex("0453f35f0b16092b06010401da470f010107403f098994bdd916ed4053197934e4"
                                          "a87c80733a1280d62f8010992e43ee3b2406")
                                     .value());
  const std::string v6 =
      text_of(from_hex("0663877fe31b00000020f94da7bb48d60a61e567706a6587d0331999bb9d891a08242ead84543df895a3")
                  .value());
  const std::string v4_name = "C959BDBAFA32A2F89A153B678CFDE12197965A9A";
  const std::string v6_name = "CB186C4F0609A697E4D52DFA6C722B0C1F1E27C18A56708F6525EC27BAD9ACC9";
  CHECK(listed(packet(6, v4) + packet(13, "A \"b\"") + packet(13, "c") + packet(14, v6) + packet(6, v6)) ==
        concat(v4_name, " with the subkeys ", v6_name, R"(, named "A \"b\""; )", v6_name));

  const std::string key = packet(6, v4);
  const std::string body(200, 's');
  for (const std::string& header :
       {"\xc2\xc0\x08"s, "\xc2\xff\0\0\0\xc8"s, "\x88\xc8"s, "\x89\0\xc8"s, "\x8a\0\0\0\xc8"s}) {
    CHECK(listed(concat(key, header, body, key)) == concat(v4_name, "; ", v4_name));
  }
  CHECK(text_of(list_certificates(as_bytes(key + packet(12, "trust") + packet(17, "photo"))).at(0).bytes) ==
        key + packet(17, "photo"));
  for (const auto& [bad, why] :
       std::vector<std::pair<std::string, std::string>>{{key + packet(5, v4), "a secret key"},
                                                        {key + packet(7, v4), "a secret key"},
                                                        {key + packet(8, key), "of type 8"},
                                                        {key + "\xc2\xe0s", "no fixed length"},
                                                        {key + "\x8bs", "no fixed length"},
                                                        {key + "text", "not made of"},
                                                        {key.substr(0, 20), "cut short"},
                                                        {packet(13, "name") + key, "does not start"},
                                                        {packet(6, "\3"), "of version 3"},
                                                        {packet(6, "\7"), "of version 7"},
                                                        {packet(6, ""), "of version 0"}}) {
    check_verdict(list_certificates, bad, "malformed: " + why);
  }

  // That key was made at 0x53f35f0b. Its owner's latest signature says when it expires.
  const auto lifetime = [&](const std::string& signatures) {
    const auto expiries = list_certificates(as_bytes(key + signatures)).at(0).expiries;
    return expiries.empty() ? 0 : expiries.at(v4_name).since_1970 - 0x53f35f0b;
  };
  const auto signature = [](char made, const std::string& more,
                            const std::string& start = "\4\x13\x16\x08\0"s) {
    const std::string hashed = "\5\2\0\0\0"s + made + more;
    return packet(2, start + static_cast<char>(hashed.size()) + hashed);
  };
  const std::string brief = signature(1, "\5\x89\0\0\0\7"s);
  CHECK(lifetime(brief) == 7);
  CHECK(lifetime(signature(2, "\5\x09\0\0\1\0"s, "\6\x1f\x1b\x08\0\0\0"s) + brief) == 256);
  CHECK(lifetime(brief + signature(2, "\2\x1b\3")) == 0);
  CHECK(lifetime(brief + signature(2, "") + packet(2, "\3")) == 7);

  KeyringVersion before = sample::keyring().versions[1].version;
  KeyringVersion after = before;
  const auto told = [&](std::string_view from, std::string_view to) {
    before.openpgp = to_buffer(as_bytes(from));
    after.openpgp = to_buffer(as_bytes(to));
    return join(compare_versions(&before, after, sample::now).changes, "; ");
  };
  const std::string what = " the OpenPGP certificate ";
  CHECK(told(key, key).empty());
  CHECK(told(key, key + packet(6, v6)) == concat("Keeps", what, v4_name, "; Adds", what, v6_name));
  CHECK(told(packet(6, v6) + key, key + packet(2, "later expiry")) ==
        concat("Updates", what, v4_name, "; Removes", what, v6_name));
}
