// Beyond not crashing: what is accepted reads back as itself, and nothing holds that was never signed.
#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/key/exchange.hpp"
#include "core/format/key/key_file.hpp"
#include "core/format/keyring/chain.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "repo/signing/use_counter.hpp"
#include "repo/text/plain_text.hpp"
#include "repo/text/tidy.hpp"
#include "unit/typed_share.hpp"

#include <algorithm>

namespace spxsign::fuzz {
namespace {

using sample::text_of;

template <class File> void require_round_trip(const File& file) {
  const std::string text = file.text();
  ensure(surely([&] { return File::decode(as_bytes(text)).text(); }) == text, "a file reads back as itself");
}

/// As it is, as PowerShell saves it, and as a CI secret keeps it.
Seeds with_messy_forms(const Seeds& clean) {
  Seeds all = clean;
  all.push_back(sample::utf16(sample::replaced(clean.front(), "\n", "\r\n")));
  all.push_back(sample::replaced(clean.front(), "\n", " "));
  all.push_back(sample::replaced(clean.front(), "\n", "\\n"));
  return all;
}

void fuzz_values(std::string_view input) {
  if (const std::optional<Time> time = parse_time(input)) {
    ensure(parse_time(format_time(*time)) == time, "a time reads back as itself");
  }
  if (const std::optional<std::uint64_t> number = parse_number(input)) {
    ensure(concat(*number) == input, "a number has one spelling");
  }
  ensure(parse_span(input).value_or(0) >= 0, "no span is negative");
  if (const std::optional<Buffer> bytes = from_base64(input)) {
    std::string bare(input);
    std::erase_if(bare, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
    ensure(to_base64(*bytes) == bare, "base64 has one spelling");
  }
  if (const std::optional<Buffer> bytes = from_hex(input)) {
    ensure(to_hex(*bytes) == lower_case(input), "digits have one meaning");
  }
  static_cast<void>(parse_fingerprint(input));
  const std::string shown = printable(input);
  ensure(printable(shown) == shown && shown.find_first_of("\n\r\x1b") == std::string::npos,
         "shown text is inert");
  if (!input.empty()) {
    const std::string line = FieldWriter().add("Value", input).text();
    ensure(surely([&] { return FieldReader(line, Reason::malformed, "").text("Value"); }) == input,
           "any value survives a field");
  }
  ensure(PlainText::as_far_as_valid(as_bytes(input)).view().find('\r') == std::string_view::npos,
         "plain text has no CR");
  ensure(wrong_file(as_bytes(input), "a key").cause().ends_with("not a key"), "a wrong file is refused");
  static_cast<void>(std::min(kind_by_name(input), kind_by_magic(as_bytes(input))));
  static_cast<void>(find_or_spell_scheme(input));
  const std::string_view pattern = take_until(input, ' ');
  ensure(!glob_matches(pattern, input) || glob_matches(concat('*', pattern, '*'), input), "stars only widen");
}

Seeds value_seeds() {
  return {"2027-01-05T10:00:00.25+01:30",
          "2027-01-05",
          "90d",
          "18446744073709551615",
          "aGVs\nbG8=",
          "00fF",
          "lib*-d?v libfoo-dev",
          " 100% caf\xc3\xa9\xe2\x80\xae\xf0\x9f\x94\x91",
          sample::utf16("<html>\r\n"),
          "0.939000\n12\n",
          "SPHINCS+-SHA2-n16-h22-d1-a24-k6-w4"};
}

void fuzz_statement(std::string_view input) {
  const Statement statement = Statement::parse(input);
  ensure(statement.text() == input, "a statement has one spelling");
  ensure(surely([&] { return statement_fields(input); }).back().first == "Length",
         "a statement ends in Length");
}

Seeds statement_seeds() {
  const std::vector<Block> leaves = sample::batch();
  const Scheme& wide = *find_scheme("SLH-DSA-SHAKE-256s");
  return {sample::statement(Kind::deb).text(), sample::statement(Kind::release).text(), leaves[2].text,
          leaves[2].batch->text, sample::statement(Kind::tar, {wide, Buffer(wide.public_key_size)}).text()};
}

const std::vector<Block>& genuine_blocks() {
  static const std::vector<Block> blocks{sample::block(Kind::file), sample::batch()[2],
                                         *sample::batch()[2].batch};
  return blocks;
}

void fuzz_signature(std::string_view input) {
  const Signatures found = decode_signatures(tidy_signatures(as_bytes(input)));
  ensure(found.blocks.size() <= most_blocks && found.blocks.size() + found.problems.size() > 0,
         "a file has a few blocks, or a problem");
  for (const Block& block : found.blocks) {
    const Buffer bytes = block.bytes();
    const bool genuine = std::ranges::count(genuine_blocks(), bytes, &Block::bytes) > 0;
    ensure(genuine || !holds(block, sample::signer().public_key()), "only what was signed holds");
  }
  if (found.blocks.empty()) {
    throw Error(found.problems.front());
  }
  const Block& added = genuine_blocks()[0];
  const Signatures after = decode_signatures(append_signature(as_bytes(input), added));
  ensure(!after.blocks.empty() && after.blocks.back().bytes() == added.bytes(),
         "what is appended can be found");
}

Seeds signature_seeds() {
  const std::string armored = text_of(encode_signature(genuine_blocks()[0], Armor::yes));
  return {text_of(genuine_blocks()[0].bytes()), text_of(genuine_blocks()[1].bytes()) + armored, armored,
          text_of(genuine_blocks()[0].bytes()) + Evidence{"tlog-proof", {1, 2, 3}}.text()};
}

void fuzz_key(std::string_view input) {
  const std::string format = saved_format(as_bytes(input));
  const SecretBuffer tidied =
      format.empty() ? tidy_foreign_key(as_bytes(input))
                     : tidy_document(as_bytes(input), {secret_key_format, public_key_format, uses_format});
  const ByteView bytes = tidied.view();
  if (format == public_key_format.type) {
    const std::string text = encode_public_key(decode_public_key(bytes));
    ensure(text == as_text(bytes), "a public key has one spelling");
    ensure(surely([&] { return encode_public_key(decode_public_key(as_bytes(text))); }) == text,
           "a public key reads back as itself");
  } else if (format == uses_format.type) {
    require_round_trip(Uses::decode(bytes));
  } else if (format.empty()) {
    const ForeignKey key = decode_foreign_key(bytes, nullptr);
    const SecretBuffer pem = encode_foreign_key(*key.scheme, key.bare.view(), KeyForm::pem);
    ensure(std::ranges::equal(surely([&] { return decode_foreign_key(pem.view(), key.scheme); }).bare.view(),
                              key.bare.view()),
           "a foreign key reads back as itself");
  } else if (const KeyFile file = KeyFile::decode(bytes); !file.cost()) {
    ensure(file.unlock({}).bare.size() == file.public_key().scheme().secret_key_size, "a key has its size");
  }
}

Seeds key_seeds() {
  const SecretKey key = sample::secret_key();
  const Scheme& scheme = key.public_key.scheme();
  return with_messy_forms({text_of(encode_secret_key(key, {}).view()),
                           text_of(encode_secret_key(key, as_bytes("open"), {1, 1}).view()),
                           encode_public_key(key.public_key), Uses{key.public_key.fingerprint(), 7}.text(),
                           text_of(encode_foreign_key(scheme, key.bare.view(), KeyForm::pem).view()),
                           text_of(encode_foreign_key(scheme, key.public_key.bare(), KeyForm::der).view())});
}

const KeyringFile& genuine_keyring() {
  static const KeyringFile file = sample::keyring();
  return file;
}

void fuzz_keyring(std::string_view input) {
  const KeyringFile file = KeyringFile::decode(tidy_trust_file(as_bytes(input)).view());
  require_round_trip(file);
  if (std::ranges::any_of(file.versions,
                          [](const SignedVersion& each) { return !each.signatures.empty(); })) {
    const Fingerprint adopted = adopt_keyring(file).current.fingerprint();
    ensure(
        std::ranges::any_of(genuine_keyring().versions,
                            [&](const SignedVersion& each) { return each.version.fingerprint() == adopted; }),
        "only what was signed is adopted");
  }
}

Seeds keyring_seeds() {
  KeyringVersion later = genuine_keyring().versions[1].version;
  later.openpgp = {0x98, 1, 4};
  later.extensions = {{"X-Contact", "security"}};
  return with_messy_forms({genuine_keyring().versions[1].version.text(), genuine_keyring().text(),
                           later.text(),
                           Revocation::make(sample::signer(), sample::now, Engine::preferred()).text()});
}

void fuzz_share(std::string_view input) {
  const ShareFile file = ShareFile::decode(tidy_share(as_bytes(input)).view());
  ensure(surely([&] { return Share::parse(as_typed(file.share).view()); }) == file.share,
         "a share reads back as itself");
}

Seeds share_seeds() {
  const std::vector<Share> shares = sample::shares();
  const PublicKey& key = sample::signer().public_key();
  return with_messy_forms(
      {text_of(encode_share_file({&key.scheme(), key.fingerprint(), true, "holder 1"}, shares[0]).view()),
       lower_case(as_text(as_typed(shares[1]).view()))});
}

void fuzz_transcript(std::string_view input) {
  const Transcript transcript =
      Transcript::decode(tidy_document(as_bytes(input), {transcript_format}).view());
  ensure(transcript.holders == Seeds{"holder 1", "holder 2"} && transcript.threshold == 2 &&
             transcript.steps.size() == 1 && transcript.outputs.size() == 1,
         "only what was signed is accepted");
}

void fuzz_request(std::string_view input) {
  const SecretBuffer tidied = tidy_document(as_bytes(input), {request_format, response_format});
  if (file_format(tidied.view()) == response_format.type) {
    require_round_trip(Response::decode(tidied.view()));
    return;
  }
  const Request request = Request::decode(tidied.view());
  require_round_trip(request);
  const SigningPlan plan(request, sample::signer().public_key(), sample::now);
  for (const Statement& statement : plan.to_sign()) {
    ensure(is_file_kind(statement.kind) || statement.kind == Kind::batch || statement.kind == Kind::release,
           "a request gets no keyring or revocation signed");
  }
}

Seeds request_seeds() {
  return with_messy_forms({sample::request().text(), Response{{}, sample::now, {{1, 2, 3}, {4}}}.text()});
}

} // namespace

std::vector<Target> format_targets() {
  return {{"values", fuzz_values, value_seeds},
          {"statement", fuzz_statement, statement_seeds},
          {"signature", fuzz_signature, signature_seeds},
          {"key", fuzz_key, key_seeds},
          {"keyring", fuzz_keyring, keyring_seeds},
          {"share", fuzz_share, share_seeds},
          {"transcript", fuzz_transcript, [] { return Seeds{sample::transcript()}; }},
          {"request", fuzz_request, request_seeds}};
}

} // namespace spxsign::fuzz
