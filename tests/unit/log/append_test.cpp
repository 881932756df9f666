#include "core/format/log/inclusion.hpp"
#include "core/format/statement/signature_file.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "repo/log/append.hpp"
#include "repo/log/reissue.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "unit/formats/check.hpp"
#include "unit/scratch.hpp"

namespace {

Block numbered(std::uint64_t number) { return {.text = concat("entry ", number, '\n')}; }

/// A log without witnesses, whose entries are numbered.
struct TestLog {
  TestLog() { LogFolder::create(folder, "example.org/log"); }

  [[nodiscard]] std::shared_ptr<const LogReceipt> add(const std::vector<Block>& blocks) const {
    return append_to_log(LogFolder(folder), blocks.size(), [&](std::size_t i) { return blocks[i]; });
  }

  std::shared_ptr<const LogReceipt> grow_to(std::uint64_t wanted) {
    const std::uint64_t first = size;
    auto receipt = append_to_log(LogFolder(folder), static_cast<std::size_t>(wanted - first),
                                 [&](std::size_t i) { return numbered(first + i); });
    size = wanted;
    return receipt;
  }

  [[nodiscard]] Checkpoint served() const { return Checkpoint::parse(LogSource(folder).checkpoint().text); }
  [[nodiscard]] std::string at(std::string_view name) const { return join_path(folder, name); }
  [[nodiscard]] Buffer read(std::string_view name) const { return read_file(at(name), mib, "a file"); }

  void flip_last_bit(std::string_view name) const {
    Buffer bytes = read(name);
    bytes.back() ^= 1;
    write_file(at(name), bytes);
  }

  void read_all(const Checkpoint& head) const {
    std::uint64_t right = 0;
    TileTree(LogSource(folder), head)
        .for_each_entry(0, head.size, [&](std::uint64_t i, const std::string& entry) {
          right += entry == numbered(i).text ? 1U : 0U;
        });
    CHECK(right == head.size);
  }

  Scratch scratch;
  std::string folder = scratch / "log";
  std::uint64_t size = 0;
};

} // namespace

TEST_CASE("a log that grows across the edges of tiles has the right roots and proofs") {
  TestLog log;
  const LogPolicy policy = read_log_policy(log.folder);
  GrowingTree reference;
  std::vector<Checkpoint> heads;
  for (const std::uint64_t size : {0U, 1U, 3U, 255U, 256U, 257U, 800U, 65'535U, 65'536U, 65'537U, 65'800U}) {
    INFO(size);
    const std::uint64_t first = log.size;
    const auto receipt = log.grow_to(size);
    while (reference.size() < size) {
      reference.add(log_leaf_hash(as_bytes(numbered(reference.size()).text)));
    }
    heads.push_back(log.served());
    CHECK(heads.back() == Checkpoint{"example.org/log", size, reference.root()});
    for (std::uint64_t index = first; index < size; index += 1 + (size - index) / 2) {
      const Block proved = receipt->proved(static_cast<std::size_t>(index - first), numbered(index));
      CHECK(require_inclusion(policy, proved).place == LogPlace{"example.org/log", index, size});
    }
  }
  log.read_all(heads.back());
  TileTree tree(LogSource(log.folder), heads.back());
  for (const Checkpoint& head : heads) {
    CHECK(tree.root_at(head.size) == head.root);
  }
  // A reader with an old checkpoint makes do with the full tiles.
  CHECK(!exists(log.at("public/tile/entries/003.p")));
  CHECK(!exists(log.at("public/tile/1/000.p")));
  log.read_all(heads[6]);
}

TEST_CASE("an append needs none of the full tiles") {
  TestLog log;
  log.grow_to(600);
  for (const char* name : {"0/000", "0/001", "entries/000", "entries/001"}) {
    REQUIRE(remove_file(log.at(concat("public/tile/", name))));
  }
  log.grow_to(601);
  CHECK(outcome([&] { log.read_all(log.served()); }) == "unreadable");
}

TEST_CASE("a reader notices damage in any file, and the publisher in those that it builds on") {
  TestLog log;
  log.grow_to(300);
  const Checkpoint head = log.served();
  for (const std::string name : {"0/000", "entries/000", "0/001.p/44", "entries/001.p/44", "1/000.p/1"}) {
    INFO(name);
    log.flip_last_bit("public/tile/" + name);
    CHECK(outcome([&] { log.read_all(head); }) == "altered");
    if (name.find(".p") != std::string::npos) {
      CHECK(outcome([&] { log.grow_to(301); }) == "altered");
      CHECK(log.served() == head);
    }
    log.flip_last_bit("public/tile/" + name);
  }
  log.grow_to(301);
}

TEST_CASE("what a stopped run meant to add comes first in the next") {
  TestLog log;
  log.grow_to(250);
  const Buffer old_head = log.read("head");
  log.grow_to(260);
  LogIntent intent{log.served(), {}};
  for (std::uint64_t i = 250; i < 260; ++i) {
    intent.entries.push_back(numbered(i).text);
  }
  write_file(log.at("head"), old_head);
  write_file(log.at("public/checkpoint"), old_head);

  SECTION("as it was") {
    write_file(log.at("intent"), intent.bytes());
    CHECK(log.grow_to(261)->place(0).index == 260);
    log.read_all(log.served());
    CHECK(!exists(log.at("intent")));
  }
  SECTION("but not if the record of it is damaged") {
    intent.entries.back() = "another";
    write_file(log.at("intent"), intent.bytes());
    CHECK(outcome([&] { log.grow_to(261); }) == "altered");
  }
  SECTION("and no tile is ever changed for it") {
    write_file(log.at("intent"), intent.bytes());
    log.flip_last_bit("public/tile/1/000.p/1");
    log.flip_last_bit("public/tile/entries/000");
    CHECK(outcome([&] { log.grow_to(261); }) == "altered");
  }
  SECTION("and without that record, the tiles show that the head is an old one") {
    CHECK(outcome([&] { log.grow_to(261); }) == "conflict");
    CHECK(outcome([&] { return LogFolder(log.folder); }) == "conflict");
  }
}

TEST_CASE("the later of the head and the served checkpoint counts, if they agree") {
  TestLog log;
  log.grow_to(2);
  const Buffer old_head = log.read("head");
  log.grow_to(4);
  for (const char* name : {"head", "public/checkpoint"}) {
    write_file(log.at(name), old_head);
    log.grow_to(log.size + 1);
    log.read_all(log.served());
  }
  write_file(log.at("head"), as_bytes(note_text(LogFolder(log.folder).key().sign(2, {}))));
  CHECK(outcome([&] { log.grow_to(9); }) == "conflict");
}

TEST_CASE("a statement that is known to be in the log gets no second entry") {
  TestLog log;
  const Block proved = log.grow_to(3)->proved(1, numbered(1));
  Block keyring = numbered(3);
  keyring.statement.kind = Kind::keyring;
  CHECK(log.add({keyring, keyring})->place(1).index == 3);

  Block impostor = proved;
  impostor.text = numbered(4).text;
  const auto receipt = log.add({proved, keyring, impostor});
  CHECK((receipt->place(0).index == 1 && !receipt->place(0).is_new));
  CHECK((receipt->place(1).index == 3 && !receipt->place(1).is_new));
  CHECK((receipt->place(2).index == 4 && receipt->place(2).is_new));
  CHECK(receipt->proved(0, proved).evidence.size() == 1);
  log.read_all(log.served());
}

TEST_CASE("an entry that is too long changes nothing") {
  TestLog log;
  CHECK(outcome([&] { return log.add({{.text = std::string(log_entry_limit + 1, 'x')}}); }) == "limit");
  CHECK(log.grow_to(1)->place(0).index == 0);
}

TEST_CASE("a new proof changes nothing else in a signature file") {
  Block ours = sample::block(Kind::file);
  const std::string other = concat("a note\n", as_text(encode_signature(sample::block(Kind::deb))));
  for (const Armor armor : {Armor::no, Armor::yes}) {
    ours.evidence = {{"old", {1}}};
    const std::string before = concat(other, as_text(encode_signature(ours, armor)));
    ours.evidence = {{"new", {2}}};
    CHECK(as_text(replace_evidence(as_bytes(before), ours)) ==
          concat(other, as_text(encode_signature(ours, armor))));
  }
  CHECK(outcome([&] { return replace_evidence(as_bytes(other), ours); }) == "changed");
}

TEST_CASE("an entry stands for a file only if all that it says is true of that file") {
  TestLog log;
  const Statement file = sample::statement(Kind::deb);
  Statement other_package = file;
  other_package.package->name = "another";
  Statement other_size = file;
  ++other_size.digests.size;
  Statement commented = file;
  commented.comment = "later";
  static_cast<void>(log.add({numbered(0),
                             {.text = other_package.text()},
                             {.text = other_size.text()},
                             {.text = file.text()},
                             {.text = commented.text()}}));
  TileTree tree(LogSource(log.folder), log.served());
  const auto index_within = [&](std::uint64_t size) {
    return LoggedFiles(tree, size, {file}).entry_for(file, {file.key}, sample::now).index;
  };
  CHECK(outcome([&] { return index_within(1); }) == "unlogged");
  CHECK(outcome([&] { return index_within(2); }) == "kind");
  CHECK(outcome([&] { return index_within(3); }) == "kind");
  CHECK(index_within(4) == 3);
  CHECK(index_within(5) == 4);
}

TEST_CASE("an entry's kind counts, and its SHA-512 if the new key asks for one too") {
  TestLog log;
  const PublicKey& strong = sample::signer(1, "SLH-DSA-SHA2-192f").public_key();
  const Statement logged = sample::statement(Kind::file, strong);
  Statement by_stranger = logged;
  by_stranger.key = sample::signer(2).public_key().fingerprint();
  static_cast<void>(log.add({{.text = sample::statement(Kind::release).text()},
                             {.text = logged.text()},
                             {.text = by_stranger.text()}}));
  TileTree tree(LogSource(log.folder), log.served());
  const auto entry_for = [&](const Statement& file) {
    const LoggedFiles files(tree, 3, {file});
    CHECK_FALSE(files.signers().contains(sample::signer().public_key().fingerprint()));
    return outcome([&] { return files.entry_for(file, {logged.key}, sample::now).index; });
  };
  CHECK(entry_for(logged) == "ok");

  // The stranger's later entry does not hide why the key's own is refused.
  Statement file = logged;
  file.kind = Kind::tar;
  CHECK(entry_for(file) == "kind");
  file = logged;
  file.digests.sha512 = Sha512Digest{};
  CHECK(entry_for(file) == "kind");
  file.digests.sha512.reset();
  CHECK(entry_for(file) == "ok");
}
