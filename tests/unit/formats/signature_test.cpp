#include "core/crypto/registry/registry.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/statement/signature_file.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "unit/formats/check.hpp"

#include <bit>

namespace {

void read_statement(ByteView bytes) { Statement::parse(as_text(bytes)); }

/// Throws the file's first problem.
void read_whole_signatures(ByteView bytes) {
  if (const Signatures found = decode_signatures(bytes); !found.problems.empty()) {
    throw Error(found.problems.front());
  }
}

std::string repeated(const std::string& text, std::size_t count) {
  return join(std::vector(count, text), "");
}

/// MTH of RFC 9162, section 2.1.1, as it is defined there: by halving.
template <class Hash> std::string tree_hash(std::span<const std::string> leaves) {
  const std::size_t left = std::bit_floor(leaves.size() - 1);
  const std::string input =
      leaves.size() == 1 ? '\0' + leaves[0]
                         : '\1' + tree_hash<Hash>(leaves.first(left)) + tree_hash<Hash>(leaves.subspan(left));
  return text_of(Hash::of(as_bytes(input)).bytes);
}

} // namespace

TEST_CASE("a statement has one spelling") {
  const std::string text = sample::statement(Kind::deb).text();
  CHECK(text ==
        concat("spxsign-signature: 1\nAlgorithm: SLH-DSA-SHA2-128f\nKey: ",
               to_hex(sample::signer().public_key().fingerprint()),
               "\nKind: deb\nName: hello.deb\nSize: 6\n"
               "SHA256: 5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03\n"
               "Package: hello\nVersion: 1:2.10-3\nArchitecture: amd64\nCreated: 2027-01-05T10:00:00Z\n"
               "Expires: 2028-01-05T10:00:00Z\nComment: %20100%25 caf\xc3\xa9%0A\n"
               "X-Build: 7\nX-Host: builder\nLength: 17088\n\n"));
  check_edits(read_statement, text,
              {{"signature: 1", "signature: 2", "unsupported: newer than this program"},
               {"Size: 6", "Size:  6", "garbled: field Size"},
               {"5891b5", "5891B5", "garbled: field SHA256"},
               {"\n\n", "\n\n\n", "garbled: one spelling"},
               {"17088\n\n", "17088\n", "garbled: one spelling"},
               {"Size: 6", "Size: 06", "garbled: field Size"},
               {"Size: 6", "Size: 9223372036854775808", "garbled: field Size"},
               {"Size: 6\n", "Size: 6\nSize: 6\n", "garbled: in place of the field SHA256"},
               {"Kind: deb", "Kind: rpm", "unsupported: the kind rpm"},
               {"Kind: deb", "Kind: d.b", "garbled: field Kind"},
               {"Kind: deb", "Kind: file", "garbled: in place of the field Created"},
               {"hello.deb", "a/hello.deb", "garbled: field Name"},
               {"hello.deb", "a%00b", "garbled: field Name"},
               {"hello.deb", ".", "garbled: field Name"},
               {"hello.deb", "..", "garbled: field Name"},
               {"2027-01-05T10:00:00Z", "2027-01-05", "garbled: field Created"},
               {"2027-01-05T10:00:00Z", "today", "garbled: field Created"},
               {"X-Host", "Y-Host", "garbled: in place of the field Length"},
               {"X-Host", "X-Build", "garbled: in place of the field Length"},
               {"X-Host", "X-Ho st", "garbled: in place of the field Length"},
               {"X-Host", "X-Ho\x7f", "garbled: in place of the field Length"},
               {"X-Build", "X-", "garbled: in place of the field Length"},
               {"17088", "17089", "garbled: field Length"},
               {"builder", std::string(statement_limit - text.size() + 7, 'a'), "ok"},
               {"builder", std::string(statement_limit - text.size() + 8, 'a'), "limit: 64 KiB"}});
  const Block leaf = sample::batch()[2];
  check_edits(read_statement, leaf.text, {{"Leaves: 3", "Leaves: 2", "garbled: field Leaves"}});
  check_edits(read_statement, leaf.batch->text, {{"Root: ", "Root: 00", "garbled: field Root"}});
  check_edits(read_statement, sample::statement(Kind::release).text(),
              {{"Serial: 2", "Serial: 0", "garbled: field Keyring-Serial"}});
  for (const char* name : {"", "a/b"}) {
    CHECK(outcome([&] {
            return Statement::about(sample::signer().public_key(), Kind::file, name, {}, {});
          }) == "usage");
  }
}

TEST_CASE("a signature file says what is wrong with it") {
  const Block block = sample::block(Kind::file);
  const std::string bare = text_of(block.bytes());
  const std::string armored = text_of(encode_signature(block, Armor::yes));
  check_verdict(read_whole_signatures, replaced(bare, "\n", "\r\n"), "garbled: line ends were converted");
  check_verdict(read_whole_signatures, bare.substr(0, 50), "garbled: ends inside its statement");
  check_verdict(read_whole_signatures, bare.substr(0, bare.size() - 1), "garbled: cut short");
  check_verdict(read_whole_signatures, bare.substr(0, 50) + std::string(statement_limit, 'a'),
                "limit: 64 KiB");
  check_verdict(read_whole_signatures, "<html>", "garbled: is an HTML page");
  check_verdict(read_whole_signatures, std::string(signature_file_limit + 1, ' '), "limit: 2 MiB");
  check_edits(read_whole_signatures, armored,
              {{std::string(armor_end), "", "garbled: no end line"},
               {"END SPXSIGN", "END PGP", "garbled: no end line"},
               {"c3B4c2lnbi1z", "\\3B4c2lnbi1z", "garbled: does not hold one"},
               {"c3B4c2lnbi1z", "d3B4c2lnbi1z", "garbled: does not hold one"}});
  check_verdict(read_whole_signatures, replaced(armored, "\n", "\r\n"), "garbled: does not hold one");
}

TEST_CASE("a bad block hides no good one, and sixteen are the most") {
  const Block block = sample::block(Kind::file);
  const std::string bare = text_of(block.bytes());
  const std::string armored = text_of(encode_signature(block, Armor::yes));
  for (const std::string& bad : {bare.substr(0, 50), bare.substr(0, 9000), replaced(bare, "ure: 1", "ure: 2"),
                                 armored.substr(0, 99)}) {
    for (const std::string& good : {bare, armored}) {
      CHECK(decode_signatures(as_bytes(bad + good)).blocks.back().bytes() == block.bytes());
    }
  }
  const std::string leaf = text_of(sample::batch()[0].bytes());
  CHECK(decode_signatures(as_bytes(replaced(leaf, "Leaf: 0", "Leaf: x"))).blocks.empty());
  for (const std::string& one : {bare, armored, leaf, leaf + '\n'}) {
    CHECK(decode_signatures(as_bytes(repeated(one, 16))).blocks.size() == 16);
    check_verdict(read_whole_signatures, repeated(one, 17), "limit: 16 signatures");
  }
}

TEST_CASE("appending replaces a key's own block and loses no other") {
  const Block first = sample::block(Kind::file);
  const Block second = sample::block(Kind::file, sample::signer(2));
  const Buffer both = append_signature(append_signature({}, first), second);
  CHECK(text_of(both) == text_of(first.bytes()) + text_of(second.bytes()));
  CHECK(text_of(append_signature(both, first)) == text_of(second.bytes()) + text_of(first.bytes()));
  CHECK(append_signature(encode_signature(first, Armor::yes), first) == encode_signature(first, Armor::yes));
  Block other_contents = second;
  other_contents.statement.digests = {};
  CHECK(append_signature(first.bytes(), other_contents) == second.bytes());
  CHECK(outcome([&] { return append_signature(as_bytes("notes"), first); }) == "malformed");
  CHECK(outcome([&] { return append_signature(as_bytes(repeated(text_of(first.bytes()), 16)), second); }) ==
        "limit");
}

TEST_CASE("a document carries exactly one block in a field") {
  const std::string bare = text_of(sample::block(Kind::file).bytes());
  const Reader read = [](ByteView bytes) {
    const std::string text = FieldWriter().add_base64(signature_field, bytes).text();
    FieldReader fields(text, Reason::malformed, "a test");
    read_signature(fields);
  };
  check_edits(read, bare,
              {{"ure: 1", "ure: 2", "unsupported: newer"}, {"Kind", "Mind", "malformed: field Signature"}});
  check_verdict(read, bare + bare, "malformed: field Signature");
}

TEST_CASE("a batch is the tree of RFC 9162") {
  for (const char* algorithm : {"SLH-DSA-SHA2-128f", "SLH-DSA-SHA2-192f"}) {
    const Scheme& scheme = *find_scheme(algorithm);
    const Statement statement = sample::statement(Kind::file, {scheme, Buffer(scheme.public_key_size)});
    for (const std::size_t count : {1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 17}) {
      const BatchTree tree(std::vector(count, statement));
      const Buffer root = tree.root_statement(sample::now).root;
      std::vector<std::string> leaves;
      for (std::size_t i = 0; i < count; ++i) {
        const Block leaf = tree.leaf_block(i, nullptr);
        CHECK(leaf.proof.size() == Statement::parse(leaf.text).length());
        CHECK(batch_root_from(leaf) == root);
        leaves.push_back(leaf.text);
      }
      CHECK(text_of(root) == (root.size() == 64 ? tree_hash<Sha512> : tree_hash<Sha256>)(leaves));
    }
  }
  const Statement file = sample::statement(Kind::file);
  CHECK_THROWS_AS(BatchTree({file, sample::statement(Kind::keyring)}), std::logic_error);
  CHECK_THROWS_AS(BatchTree({file, sample::statement(Kind::file, sample::signer(2).public_key())}),
                  std::logic_error);
}

TEST_CASE("a leaf holds only under its own signed root") {
  const PublicKey& key = sample::signer().public_key();
  const Block leaf = sample::batch()[1];
  CHECK(holds(leaf, key));
  CHECK_FALSE(holds(leaf, sample::signer(2).public_key()));
  Statement wider = leaf.batch->statement;
  ++wider.leaves;
  for (const std::shared_ptr<Block>& root :
       {std::shared_ptr<Block>(), std::make_shared<Block>(sample::block(Kind::file)),
        std::make_shared<Block>(sample::signer().sign(wider, Engine::preferred()))}) {
    CHECK_FALSE(holds({leaf.statement, leaf.text, leaf.proof, root}, key));
  }
}

TEST_CASE("a remembered answer is for one text and one signature") {
  SignatureMemo memo;
  int checks = 0;
  const auto recall = [&](const std::string& text, std::uint8_t proof) {
    return memo.recall_or_check({.text = text, .proof = {proof}}, [&] { return ++checks == 1; });
  };
  CHECK((recall("a", 0) && recall("a", 0) && checks == 1));
  CHECK_FALSE(recall("b", 0));
  for (std::uint8_t proof = 1; proof < 100; ++proof) {
    CHECK_FALSE(recall("a", proof));
  }
  CHECK(checks == 101);
}
