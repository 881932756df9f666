// The files that cross an air gap: shares, transcripts, requests and responses.
#include "core/crypto/registry/registry.hpp"
#include "repo/text/tidy.hpp"
#include "unit/formats/check.hpp"
#include "unit/typed_share.hpp"

TEST_CASE("a share is found in its file, or bare in any text") {
  const Share share = std::move(sample::shares()[0]);
  const PublicKey& key = sample::signer().public_key();
  const std::string text = text_of(share.text().view());
  const std::string groups = text_of(as_typed(share).view());
  const std::string file =
      text_of(encode_share_file({&key.scheme(), key.fingerprint(), false, "holder 1"}, share).view());
  CHECK(file == concat("spxsign-share: 1\nAlgorithm: SLH-DSA-SHA2-128f\nKey: ", to_hex(key.fingerprint()),
                       "\nHolder: holder 1\nShare: ", text, '\n'));
  const auto read = [](ByteView saved) { return ShareFile::decode(tidy_share(saved).view()); };
  for (const std::string& form : {file, "MS Word, MSI file:\n" + lower_case(text) + "\nthanks",
                                  replaced(groups, " ", "\n"), replaced(groups, " ", "\u2013")}) {
    CHECK(read(as_bytes(form)).share == share);
  }
  check_edits(read, text,
              {{"MS12", "MX12", "shares: 1 wrong character, in group 1"},
               {"MS12TESTA", "MS12T?STC", "shares: 2 wrong characters, in groups 2 and 3"},
               {"TESTA", "TESA", "shares: left out near group 2"},
               {"TESTA", "TEXSTA", "shares: added near group 2"},
               {"TESTA", "", "shares: 69 characters instead of 74"},
               {"TESTA", "TESTAQQQQQ", "shares: 79 characters instead of 74"},
               {text.substr(10, 30), std::string(30, '?'), "shares: too many wrong characters"},
               {"MS12", "<S12", "malformed: is not a share"}});
  check_verdict(read, std::string(200, 'a'), "malformed: is not a share");
  check_verdict(read, "hello", "malformed: is not a share");
}

TEST_CASE("a transcript names its steps and outputs plainly") {
  const std::string file = sample::transcript();
  const Transcript read = Transcript::decode(as_bytes(file));
  CHECK(read.sign(sample::signer(), sample::now, Engine::preferred()) == file);
  check_edits(Transcript::decode, file,
              {{"Ceremony: new", "Ceremony: old", "malformed: field Ceremony"},
               {"Threshold: 2", "Threshold: 10", "malformed: field Threshold"},
               {"Step: 2027", "Step: 27", "malformed: field Step"},
               {"Output: 58", "Output: ", "malformed: field Output"},
               {" root.pub", "", "malformed: field Output"},
               {"root.pub", "../root.pub", "malformed: field Output"},
               {"Program-SHA256: " + to_hex(*read.program_digest) + '\n', "", "invalid: is not as key"},
               {"holder 2", "holder 3", "invalid: is not as key"}});
}

TEST_CASE("a request holds facts about files and releases only") {
  Request request = sample::request();
  const std::string file = request.text();
  CHECK(Request::decode(as_bytes(file)).text() == file);
  check_edits(Request::decode, file,
              {{"Kind: file", "Kind: keyring", "kind: other than deb, tar or file"},
               {"Kind: file", "Kind: rpm", "kind: other than deb, tar or file"},
               {"Batch: yes", "Batch: no", "altered: was changed"},
               {"Serial: 2", "Serial: 0", "malformed: field Keyring-Serial"}});
  CHECK(request_code({{0x3f, 0x9a, 0x61}}) == "3f9a-6100-0000-0000-0000");
  CHECK(is_request_code("3F9A 6100:0000-0000 0000\n", {{0x3f, 0x9a, 0x61}}));
  CHECK_FALSE(is_request_code("3f9a-6100", {{0x3f, 0x9a, 0x61}}));
  request.releases[0].keyring.reset();
  request.files.clear();
  check_verdict(Request::decode, request.text(), "ok");
  request.releases[0].release.text += '\n';
  check_verdict(Request::decode, request.text(), "malformed: not in its canonical form");
  request.releases.clear();
  check_verdict(Request::decode, request.text(), "malformed: asks for nothing");

  const Request wide = sample::request({*find_scheme("SLH-DSA-SHA2-192f"), Buffer(48)});
  CHECK(Request::decode(as_bytes(wide.text())).files[0].digests.sha512 == Sha512::of(as_bytes("hello\n")));
}

TEST_CASE("the offline signer builds only what sign would") {
  const PublicKey& key = sample::signer().public_key();
  const auto plan = [](const PublicKey& signing_key, const std::function<void(Request&)>& edit) {
    Request request = sample::request();
    request.scheme = &signing_key.scheme();
    request.key = signing_key.fingerprint();
    edit(request);
    return outcome([&] { return SigningPlan(request, signing_key, sample::now); });
  };
  CHECK(plan(key, [](Request& request) { request.files.clear(); }) == "ok");
  CHECK(plan(key, [](Request& request) { request.key = {}; }) == "unexpected");
  CHECK(plan(key, [](Request& request) { request.scheme = &default_scheme(); }) == "unexpected");
  CHECK(plan(key, [](Request& request) { request.files[1].name = "a.deb"; }) == "kind");
  CHECK(plan(key, [](Request& request) { request.comment = std::string(statement_limit, 'a'); }) == "limit");
  CHECK(plan(key, [](Request& request) {
          request.batch = false;
          request.files.resize(12'000, request.files[1]);
        }) == "limit");
  if (const Scheme* const research = find_scheme("SPHINCS+-SHA2-128f-simple")) {
    CHECK(plan({*research, Buffer(32)}, [](Request&) {}) == "experimental");
  }
}

TEST_CASE("a response has one good signature for each statement") {
  const Response response = sample::response();
  check_edits(Response::decode, response.text(),
              {{"Count: 2", "Count: 3", "malformed: ends before the field Signature"},
               {"Count: 2", "Count: 1", "malformed: Signature is out of place"},
               {"Count: 2\n", "Count: 3\nSignature:\n", "malformed: field Signature"}});
  const PublicKey& key = sample::signer().public_key();
  const SigningPlan plan(sample::request(), key, sample::now);
  const SigningPlan::Signed accepted = plan.accept(response.signatures, 2);
  for (std::size_t i = 0; i < plan.subjects().size(); ++i) {
    CHECK(holds(plan.block_for(i, accepted), key));
    CHECK(plan.block_for(i, accepted).statement.name == plan.subjects()[i].name);
  }
  CHECK(outcome([&] { return plan.accept({response.signatures[0]}, 1); }) == "invalid");
  CHECK(outcome([&] { return plan.accept({response.signatures[1], response.signatures[0]}, 2); }) ==
        "invalid");
}

TEST_CASE("the record of a request has a path for each file and each release") {
  const std::string record = sample::pending().text();
  check_edits(PendingRequest::decode, record,
              {{"File: hello\n", "", "malformed: paths do not match"},
               {"Operand: repo\nFolder: repo/dists/stable\n", "", "malformed: paths do not match"},
               {sample::request().text(), "", "malformed: the request is missing"}});
}
