// The expected digests are those of docs/formats-ceremony.md, which OpenSSL and Python computed.
#include "core/crypto/registry/registry.hpp"
#include "core/format/request/response.hpp"
#include "core/format/share/share_file.hpp"
#include "core/format/share/transcript.hpp"
#include "core/format/statement/key_signer.hpp"
#include "unit/catch.hpp"

#include <numeric>

using namespace spxsign;

namespace {

const Time signing_time = *parse_time("2027-01-05T10:00:00Z");

const Signer& known_signer() {
  static const KeySigner signer = [] {
    Buffer seed(key_seed_size);
    std::iota(seed.begin(), seed.end(), 0);
    const Engine engine = Engine::preferred();
    return KeySigner(SecretKey::from_seed(*find_scheme("SLH-DSA-SHA2-128f"), seed, engine),
                     {.redundancy = Redundancy::none, .deterministic = true}, engine);
  }();
  return signer;
}

const PublicKey& known_key() { return known_signer().public_key(); }

std::string hex_digest(std::string_view text) { return to_hex(Sha256::of(as_bytes(text))); }

Request known_request() {
  Request request{.scheme = &known_key().scheme(), .key = known_key().fingerprint()};
  std::iota(request.nonce.bytes.begin(), request.nonce.bytes.end(), 0);
  request.files.push_back({Kind::file, "abc.txt", Digests::of(as_bytes("abc"))});
  return request;
}

Response answer(const Request& request) {
  Response response{request.digest(), signing_time};
  const SigningPlan plan(request, known_key(), response.created);
  for (const Statement& statement : plan.to_sign()) {
    response.signatures.push_back(known_signer().sign(statement, Engine::preferred()).proof);
  }
  return response;
}

/// The offsets below `end` at which a changed bit goes unnoticed.
template <class Decode>
std::vector<std::size_t> unguarded_bytes(std::string text, std::size_t end, Decode decode) {
  std::vector<std::size_t> offsets;
  for (std::size_t i = 0; i < end; ++i) {
    text[i] ^= 1;
    if (test::outcome([&] { return decode(as_bytes(text)); }) == "ok") {
      offsets.push_back(i);
    }
    text[i] ^= 1;
  }
  return offsets;
}

} // namespace

TEST_CASE("a share file and a transcript are spelled as documented, and the transcript cannot be changed") {
  const Share share =
      Share::parse(as_bytes("MS13TESTAR23CLXD5MZFSH79VN6PG0KAYTJEQ8W4UR23CLXD5MZFSH79VN6PG3HX54WEVAFN7Q"));
  const SecretBuffer file =
      encode_share_file({&known_key().scheme(), known_key().fingerprint(), false, "holder 1"}, share);
  CHECK(hex_digest(as_text(file.view())) ==
        "dfc0b698dcefa9b820f03731c48977ecf39bc8cdf78c109aa9207244e864a277");
  CHECK((ShareFile::decode(file.view()).share == share));
  CHECK(identifier_fits_key("RHQQ", known_key().fingerprint().bytes));

  const Transcript transcript{"new",
                              "spxsign 0.1.0",
                              std::nullopt,
                              known_key(),
                              3,
                              "TEST",
                              {"holder 1", "holder 2", "holder 3"},
                              {{signing_time, "the seed was split"}},
                              {{Sha256::of(file.view()), "root.share-1.txt"}}};
  const std::string text = transcript.sign(known_signer(), signing_time, Engine::preferred());
  CHECK(hex_digest(text) == "49872ab5c680f97cd7ac6edbafadce5ecc4defcf75529f2c8e2da0b1fbd39323");
  CHECK(Transcript::decode(as_bytes(text)).holders == transcript.holders);
  CHECK(unguarded_bytes(text, text.find("Signature:"), Transcript::decode).empty());
}

TEST_CASE("a request and its response are spelled as documented") {
  const Request request = known_request();
  CHECK(to_hex(request.digest()) == "e0d0dc42ee57829bca5f0a026e2de1ed4d3b2485d756d601df2fd124bc026d37");
  CHECK(is_request_code(request_code(request.digest()), request.digest()));
  CHECK_FALSE(is_request_code(request_code(request.digest()).substr(0, 19), request.digest()));
  CHECK(hex_digest(answer(request).text()) ==
        "32d5711fc68596f83cba8ab3760d944761bc6c0d3e0ffcf6db9307e2a084dfda");
}

TEST_CASE("a batch and a release in one request give a whole signature for each") {
  Request request = known_request();
  request.batch = true;
  request.expires = signing_time + year;
  request.comment = " 100%\n";
  request.files.push_back(
      {Kind::deb, "a_1_all.deb", Digests::of(as_bytes("a")), PackageIdentity{"a", "1", "all"}});
  request.files.push_back({Kind::tar, "b.tar", Digests::of(as_bytes("b"))});
  request.releases.push_back({Release::parse("Suite: stable\nDate: Tue, 05 Jan 2027 09:00:00 UTC\n"
                                             "Valid-Until: Tue, 12 Jan 2027 10:00:00 UTC\n"),
                              KeyringReference{{}, 7}});
  const std::string text = request.text();
  CHECK(Request::decode(as_bytes(text)).text() == text);
  CHECK(unguarded_bytes(text, text.size() - 1, Request::decode).empty());

  Response response = Response::decode(as_bytes(answer(request).text()));
  const SigningPlan plan(request, known_key(), response.created);
  const SigningPlan::Signed accepted = plan.accept(response.signatures, 1);
  REQUIRE(accepted.size() == 2);
  std::size_t subject = 0;
  for (const char* name : {"abc.txt", "a_1_all.deb", "b.tar", "Release"}) {
    const Block block = plan.block_for(subject++, accepted);
    CHECK(block.statement.name == name);
    CHECK(block.statement.comment == request.comment);
    CHECK(block.statement.expires == signing_time + (block.statement.leaf ? year : 7 * day));
    CHECK(holds(block, known_key()));
  }
  std::swap(response.signatures[0], response.signatures[1]);
  CHECK(test::outcome([&] { return plan.accept(response.signatures, 1); }) == "invalid");
  response.signatures.erase(response.signatures.begin());
  CHECK(test::outcome([&] { return plan.accept(response.signatures, 1); }) == "invalid");
}
