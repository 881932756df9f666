// A change to any signed byte is refused. One bit of every byte of each signed text is flipped in turn; of a
// bare signature, one in every hash value with $SPXSIGN_EXHAUSTIVE set, and otherwise a spread of them.
#include "core/crypto/registry/registry.hpp"
#include "core/format/keyring/chain.hpp"
#include "core/format/keyring/following.hpp"
#include "core/format/statement/signature_file.hpp"
#include "unit/formats/check.hpp"

#include <algorithm>
#include <cstdlib>

namespace {

std::string with_flip(std::string text, std::size_t at) {
  text.at(at) = static_cast<char>(text.at(at) ^ 1 << at % 5);
  return text;
}

/// The offsets at which a changed `file` is still accepted. All below `dense` are tried.
std::vector<std::size_t> unnoticed(const std::string& file, std::size_t dense, const Reader& accept) {
  REQUIRE(verdict(accept, file) == "ok");
  const std::size_t stride = std::getenv("SPXSIGN_EXHAUSTIVE") != nullptr ? 16 : file.size() / 24;
  std::vector<std::size_t> offsets;
  for (std::size_t at = 0; at < file.size(); at += at < dense ? 1 : stride) {
    const std::string found = verdict(accept, with_flip(file, at));
    if (found == "ok" || found.starts_with("internal")) {
      offsets.push_back(at);
    }
  }
  return offsets;
}

void check_block_is_sealed(const Block& block, const PublicKey& key) {
  const std::string file = text_of(block.bytes());
  const Reader accept = [&](ByteView bytes) {
    if (std::ranges::none_of(decode_signatures(bytes).blocks, [&](const Block& each) {
          return each.statement.kind != Kind::batch && holds(each, key);
        })) {
      throw Error(Reason::invalid, "no block holds", "");
    }
  };
  const std::size_t signature_start = file.size() - key.scheme().signature_size;
  CHECK(unnoticed(file, signature_start, accept).empty());
  CHECK(verdict(accept, with_flip(file, file.size() - 1)) != "ok");
}

} // namespace

TEST_CASE("no byte of a signature can change, in any family") {
  for (const char* algorithm : {"SPHINCS-256", "SLH-DSA-SHA2-128f", "SLH-DSA-SHAKE-128f", "SLH-DSA-SHA2-192f",
                                "SPHINCS+-SHA2-128f-q10", "SPHINCS+-SHA2-128f-robust",
                                "SPHINCS+-Haraka-128f-simple", "SPHINCS-256-Simpira", "SPHINCS-256-Haraka"}) {
    INFO(algorithm);
    if (find_scheme(algorithm) == nullptr) {
      CHECK(SPXSIGN_RESEARCH == 0);
      continue;
    }
    const Signer& signer = sample::signer(1, algorithm);
    const Statement statement =
        Statement::about(signer.public_key(), Kind::file, "a", Digests::of({}), sample::now);
    check_block_is_sealed(signer.sign(statement, Engine::preferred()), signer.public_key());
  }
}

TEST_CASE("no byte of a package's, a release's or a batch's signature can change") {
  for (const Block& block : {sample::block(Kind::deb), sample::block(Kind::release), sample::batch()[1]}) {
    check_block_is_sealed(block, sample::signer().public_key());
  }
}

TEST_CASE("no byte of a keyring, a revocation or a transcript can change") {
  const auto check = [](const std::string& file, const Reader& accept) {
    CHECK(unnoticed(file, file.find("Signature:"), accept).empty());
  };
  const KeyringFile keyring = sample::keyring();
  const Keyring known = adopt_keyring({{keyring.versions[0]}});
  check(KeyringFile{{keyring.versions[0]}}.text(),
        [](ByteView bytes) { adopt_keyring(KeyringFile::decode(bytes)); });
  const std::string second = keyring.versions[1].version.text();
  check(second, [&](ByteView bytes) {
    KeyringFile file = keyring;
    file.versions[1].version = KeyringVersion::parse(as_text(bytes));
    if (!follow_keyring(known, file, {})) {
      throw Error(Reason::rollback, "it is not newer", "");
    }
  });
  check(Revocation::make(sample::signer(), sample::now, Engine::preferred()).text(), KeyringFile::decode);
  check(sample::transcript(), Transcript::decode);
}

TEST_CASE("no byte of a request or a response can change") {
  const Request request = sample::request();
  CHECK(unnoticed(request.text(), request.text().find("Checksum:"), Request::decode).empty());
  const std::string file = sample::response().text();
  CHECK(unnoticed(file, file.find("Signature:"), [&](ByteView bytes) {
          const Response response = Response::decode(bytes);
          if (response.request != request.digest()) {
            throw Error(Reason::unexpected, "it answers another request", "");
          }
          static_cast<void>(SigningPlan(request, sample::signer().public_key(), response.created)
                                .accept(response.signatures, 1));
        }).empty());
}
