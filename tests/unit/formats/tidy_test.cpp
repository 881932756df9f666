#include "core/format/document/identify.hpp"
#include "core/format/key/key_file.hpp"
#include "core/format/share/share_file.hpp"
#include "core/format/share/transcript.hpp"
#include "core/format/statement/signature_file.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "repo/text/tidy.hpp"
#include "unit/formats/check.hpp"

namespace {

std::string tidied(std::string_view saved, const Format& format = public_key_format) {
  return text_of(tidy_document(as_bytes(saved), {format, revocation_format}).view());
}

std::vector<std::string> as_people_bring(const std::string& clean) {
  return {clean,
          std::string(trim(clean)),
          sample::utf16(replaced(clean, "\n", "\r\n")),
          replaced(clean, "\n", "\n    "),
          replaced(clean, "\n", " \t\n\n"),
          replaced(clean, "\n", ""),
          '"' + replaced(clean, "\n", " ") + '"',
          replaced(clean, "\n", "\\r\\n"),
          "> " + clean,
          "Subject: here it is\n\n" + clean + "\nRegards\nPS: thanks\n"};
}

} // namespace

TEST_CASE("every document comes back to the spelling that we write") {
  const std::vector<std::pair<Format, std::string>> documents{
      {public_key_format, encode_public_key(sample::signer().public_key())},
      {secret_key_format, text_of(encode_secret_key(sample::secret_key(), {}).view())},
      {keyring_format, sample::keyring().text()},
      {transcript_format, sample::transcript()},
      {request_format, sample::request().text()}};
  for (const auto& [format, clean] : documents) {
    for (const std::string& saved : as_people_bring(clean)) {
      INFO(printable(saved.substr(0, 100)));
      CHECK((tidied(saved, format) == clean));
      CHECK(saved_format(as_bytes(saved)) == format.type);
    }
  }
}

TEST_CASE("tidying drops nothing that could belong to a document") {
  const std::string clean = encode_public_key(sample::signer().public_key());
  CHECK(tidied(clean + "Regards\n" + clean) == clean + clean);
  for (const std::string& odd :
       {clean + "Regards\nLabel: other\n", replaced(clean, "\nKey: ", "\nNew: field\nKey: "),
        clean + "X-New: field\n", "spxsign-unheard-of: 1\nAny: field\n"s, "no document\n"s}) {
    CHECK(tidied(odd) == odd);
  }
}

TEST_CASE("base64 is folded anew, and ends before what follows it") {
  const std::string start = "spxsign-public-key: 1\nPublic-Key:";
  const std::string line(fold_width, 'A');
  const std::string folded = start + "\n " + line + '\n';
  CHECK(tidied(start + "\n " + line + "\n AAAA\nBest") == folded + " AAAA\n");
  CHECK(tidied(start + ' ' + line + "\n\n AAAA") == folded + " AAAA\n");
  CHECK(tidied(start + line + "AA\nAA") == folded + " AAAA\n");
  CHECK(tidied(start + ' ' + line + "\n\nThanks") == folded);
  CHECK(tidied(start + ' ' + line + "\nLabel: a") == folded + "Label: a\n");
}

TEST_CASE("an armor is put right, and a binary signature is never touched") {
  const Block block = sample::block(Kind::file);
  const std::string bare = text_of(block.bytes());
  const std::string armored = text_of(encode_signature(block, Armor::yes));
  for (const std::string& saved :
       {sample::utf16(armored), replaced(armored, "\n", "\n> "), replaced(armored, "\n", "\\r\\n")}) {
    CHECK(text_of(tidy_trust_file(as_bytes(saved)).view()).starts_with(trim(armored)));
  }
  const std::string quoting =
      replaced(bare, "Length: ", concat("X-Quote: ", armor_begin, " AAAA ", armor_end, "\nLength: "));
  CHECK((text_of(tidy_signatures(as_bytes(quoting + replaced(armored, "\n", "")))) ==
         concat(quoting, trim(armored))));
  for (const std::string& broken : {concat(armor_begin, " ! ", armor_end), concat(armor_begin, " AAAA "),
                                    concat(statement_start, armor_begin)}) {
    CHECK(text_of(tidy_signatures(as_bytes(broken))) == broken);
  }
}

TEST_CASE("a share is found in its file or alone, on one line or in rows") {
  const std::vector<Share> shares = sample::shares();
  const PublicKey& key = sample::signer().public_key();
  const std::string share = text_of(shares[0].text().view());
  const std::string rows = share.substr(0, 20) + '\n' + share.substr(20);
  const std::string file = text_of(encode_share_file({&key.scheme(), key.fingerprint()}, shares[0]).view());
  const auto read = [](ByteView saved) { return ShareFile::decode(tidy_share(saved).view()); };
  std::vector<std::string> forms = as_people_bring(file);
  forms.insert(forms.end(),
               {replaced(file, share, '\n' + rows) + "Best\n", "My share is\n" + rows + "\nBest\n"});
  for (const std::string& saved : forms) {
    CHECK(read(as_bytes(saved)).share == shares[0]);
  }
  check_verdict(read, "X" + share.substr(1), "shares: in group 1");
  check_verdict(read, "<html>", "malformed: is an HTML page");
  check_verdict(read, "spxsign-share: 1\n", "malformed: it ends before");
}

TEST_CASE("only a key in PEM is treated as text") {
  const auto foreign = [](const std::string& saved) {
    return text_of(tidy_foreign_key(as_bytes(saved)).view());
  };
  CHECK(foreign(sample::utf16("-----BEGIN A\\nB\r\n")) == "-----BEGIN A  B\n");
  CHECK(foreign("\xff\xfe\r\n\\n") == "\xff\xfe\r\n\\n");
}
