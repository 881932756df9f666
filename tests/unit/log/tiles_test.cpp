#include "fuzz/sample_log.hpp"
#include "repo/log/private_files.hpp"
#include "repo/log/witnesses.hpp"
#include "unit/formats/check.hpp"

TEST_CASE("tiles have the names that the specification gives them") {
  CHECK(TileName{0, 1'234'067}.path() == "tile/0/x001/x234/067");
  CHECK(TileName{2, 0, 1}.path() == "tile/2/000.p/1");
  CHECK(TileName{0, 1000, 255}.bundle_path() == "tile/entries/x001/000.p/255");
  CHECK(TileName::at_edge(70'000, 0).path() == "tile/0/273.p/112");
  CHECK(TileName::at_edge(70'000, 1).path() == "tile/1/001.p/17");
  CHECK(TileName::at_edge(70'000, 2).path() == "tile/2/000.p/1");
  CHECK(TileName::in_log(70'000, 0, 272).is_full());
  CHECK(std::vector{tile_levels(0), tile_levels(255), tile_levels(256), tile_levels(INT64_MAX)} ==
        std::vector<std::size_t>{0, 1, 2, 8});
}

TEST_CASE("a tile and a bundle are read whole or not at all") {
  CHECK(outcome([] { return Tile::decode(Buffer(63), 2); }) == "garbled");
  const Reader read = [](ByteView bytes) { decode_bundle(bytes, 2); };
  check_verdict(read, "\0\1a\0\0"s, "ok");
  check_verdict(read, "\0\1a\0"s, "garbled: cut short");
  check_verdict(read, "\1\0a"s, "garbled: cut short");
  check_verdict(read, "\0\0\0\0\0\0"s, "garbled: more than 2");

  std::vector<std::string> entries{std::string(log_entry_limit, 'x')};
  CHECK(decode_bundle(encode_bundle(entries), 1) == entries);
  entries[0] += 'x';
  CHECK(outcome([&] { return encode_bundle(entries); }) == "limit");
}

TEST_CASE("a log's key and its intent are read strictly") {
  const std::string key(as_text(encode_log_key("example.org/log", Buffer(log_seed_size)).view()));
  check_edits([](ByteView bytes) { decode_log_key(bytes); }, key,
              {{"example.org", "example org", "malformed: Origin"},
               {"example.org", std::string(256, 'x'), "malformed: Origin"},
               {" AAAA", " ", "malformed: Secret"},
               {"key: 1", "key: 2", "unsupported"}});
  const std::string intent(as_text(LogIntent{{"example.org/log", 2, {}}, {"a", "b"}}.bytes()));
  check_edits([](ByteView bytes) { LogIntent::decode(bytes); }, intent,
              {{"\n\n", "\n", "garbled: empty line"}, {"\n2\n", "\n1\n", "garbled: more than 1"}});
}

TEST_CASE("each answer of a witness has one meaning") {
  using Type = WitnessAnswer::Type;
  const Note checkpoint = sample::log_key().sign(5, {});
  const auto read = [&](std::uint64_t status, const std::string& body, std::uint64_t old_size = 3) {
    return WitnessAnswer::read({status, body}, sample::witness_key(1), old_size, checkpoint);
  };
  const auto line = [&](std::uint8_t witness, std::string_view text) {
    return note_text({"", {sample::cosignature(witness, text)}}).substr(1);
  };
  const std::string good = line(1, checkpoint.text);
  CHECK(read(200, line(2, checkpoint.text) + good).cosignature.bytes ==
        sample::cosignature(1, checkpoint.text).bytes);
  CHECK(read(200, line(2, checkpoint.text)).problem ==
        "its answer has no cosignature by the key in the policy");
  CHECK(read(200, line(1, "another text\n")).problem == "its cosignature does not hold");
  CHECK(read(200, "").problem == "its answer is not a list of signatures");
  // It cannot make its own text pass for a part of the checkpoint.
  CHECK(read(200, "more\n\n" + line(1, checkpoint.text + "\nmore\n")).type == Type::failed);

  CHECK(read(409, "9\n").type == Type::other_size);
  CHECK(read(409, "9\n").size == 9);
  CHECK(read(422, "").type == Type::other_root);
  CHECK(read(409, "", 5).type == Type::other_root);
  CHECK(read(409, "5\n", 5).type == Type::other_root);
  CHECK(read(409, "3\n").type == Type::failed);
  CHECK(read(422, "", 0).type == Type::failed);
  for (const std::uint64_t status : {201U, 302U, 400U, 403U, 404U, 500U}) {
    CHECK(read(status, good).problem.find(concat("status ", status)) != std::string::npos);
  }
}
