// Signed notes, checkpoints and proofs.
#include "core/format/log/inclusion.hpp"
#include "fuzz/sample_log.hpp"
#include "unit/formats/check.hpp"

namespace {

const std::string dash(note_signature_start);

// The log with the entries "entry 0" to "entry 4", and what litewitness 0.10.0 answered to it.
const std::string head_text = "example.org/debian/log\n5\nyPFA0nVVp4Kn5u40sWJWSMGpIO/IGbB5vSHKLdpohO4=\n";
const std::string log_line =
    dash + "example.org/debian/log "
           "YvFatHXqC/LNzB/kXIRLCaUNkdcOTrn7OJIl+IM/z5T7zWT4bsH0/5RyC7oQmlQgxqrxIqv5OvI69PYtUQo3vzg3mQE=\n";
const std::string witness_line =
    dash + "witness.example/w1 "
           "xBrE/AAAAABrL2W5K3BadpL3wAI9jrLwGp/pNjDvlmm+xLkgW6LU0kw17ASyh0zORp6OSyKrlSmvplWRObSb/"
           "Ks04omReNhuW7F+CA==\n";
const std::string log_vkey = "example.org/debian/log+62f15ab4+AQOhB7/zzhC+HXDdGOdLwJln5NYwm6UNXx3chmQSVTG4";
const std::string witness_vkey = "witness.example/w1+c41ac4fc+BGtxmmyozsUqXs/ooM+rqQ9hiGeOvEgQYjWGah+Y2MPU";

void read_witnessed(ByteView note) {
  const LogPolicy policy =
      LogPolicy::parse(concat("log ", log_vkey, "\nwitness w ", witness_vkey, "\nquorum w"));
  const Checkpoint head = policy.require_witnessed(Note::parse(as_text(note)));
  CHECK(head.size == 5);
}

Evidence as_evidence(std::string_view text) {
  return {std::string(log_proof_type), to_buffer(as_bytes(text))};
}

} // namespace

TEST_CASE("the example of the signed-note specification holds") {
  const VerifierKey key = VerifierKey::parse(
      "example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k", NoteRole::log);
  const Note note = Note::parse(
      "This is an example message.\n\n" + dash +
      "example.com/foo "
      "Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=\n");
  CHECK(note.signature_of(key) == note.signatures.data());
  CHECK(note.signature_of(sample::log_key().verifier()) == nullptr);
}

TEST_CASE("a log's key signs the checkpoint that real witnesses took") {
  const LogKey key = sample::log_key();
  CHECK(key.verifier().text() == log_vkey);
  CHECK(note_text(key.sign(5, Checkpoint::parse(head_text).root)) == head_text + '\n' + log_line);
  CHECK_THROWS(LogKey("short", Buffer(31)));
  CHECK(is_log_origin(sample::log_origin));
  for (const char* name : {"", "a b", "a+b", "a\n", "a\x7f", "caf\xc3\xa9"}) {
    CHECK_FALSE(is_log_origin(name));
  }
}

TEST_CASE("a verifier key has one spelling") {
  check_edits([](ByteView text) { VerifierKey::parse(as_text(text), NoteRole::log); }, log_vkey,
              {{"62f15ab4", "62F15AB4", "malformed: mistyped"},
               {"example.org", "example.net", "malformed"},
               {"example.org/debian/log", "", "malformed"},
               {"VTG4", "", "malformed"},
               {"VTG4", "VT G4", "malformed"},
               {"+AQOh", "+BgOh", "unsupported: has the type 6"},
               {log_vkey, witness_vkey, "unsupported: has the type 4"},
               {log_vkey, "", "malformed"}});
}

TEST_CASE("unknown signatures on a note are skipped, and a known one must hold") {
  const std::string ml_dsa = concat(dash, "witness.example/w1 ", to_base64(Buffer(2432, 7)), '\n');
  std::string many;
  for (std::size_t i = 2; i < most_note_signatures; ++i) {
    many += concat(dash, "other AAAAAAA=\n");
  }
  check_edits(read_witnessed, head_text + '\n' + log_line + witness_line,
              {{log_line, ml_dsa + log_line, "ok"},
               {log_line, many + log_line, "ok"},
               {log_line, many + ml_dsa + log_line, "limit: 100 signatures"},
               {log_line, log_line + std::string(note_limit, 'a'), "limit: 128 KiB"},
               {witness_line, ml_dsa, "unlogged: too few"},
               {"example/w1", "example/w2", "unlogged: too few"},
               {log_line, "", "unlogged: not signed by a log"},
               {"\n5\n", "\n6\n", "invalid: example.org/debian/log"},
               {"BrL2W5", "BrL2W6", "invalid: witness.example/w1"},
               {"F+CA==", "F+", "invalid"},
               {"\n\n", "\n", "garbled"},
               {"CA==\n", "CA==", "garbled"},
               {"CA==\n", "CA==\n\n", "garbled"},
               {"CA==\n", "CA==\r\n", "garbled"},
               {"example/w1", "example/\xff", "garbled"},
               {"example/w1", "example+w1", "garbled: not a signature"},
               {"witness.example/w1", "", "garbled"},
               {"w1 ", "w1  ", "garbled"},
               {dash + "witness", "- witness", "garbled"},
               {log_line, dash + "other AAAAAA==\n" + log_line, "garbled"}});
}

TEST_CASE("a cosignature's time is below 2^63") {
  const auto holds_at = [](std::uint64_t time) {
    const Note note{head_text, {sample::cosignature(1, head_text, time)}};
    return outcome([&] { return note.signature_of(sample::witness_key(1)); });
  };
  CHECK(holds_at(INT64_MAX) == "ok");
  CHECK(holds_at(std::uint64_t{INT64_MAX} + 1) == "invalid");
}

TEST_CASE("a checkpoint has an origin, a size and a root") {
  CHECK(checkpoint_text(Checkpoint::parse(head_text)) == head_text);
  check_edits([](ByteView text) { Checkpoint::parse(as_text(text)); }, head_text,
              {{"=\n", "=\nmore\n", "ok"},
               {"=\n", "=\n\nmore\n", "garbled"},
               {"=\n", "=", "garbled"},
               {"example.org/debian/log", "", "garbled"},
               {"\n5\n", "\n05\n", "garbled"},
               {"\n5\n", "\n9223372036854775808\n", "garbled"},
               {"hO4=", "", "garbled"},
               {"hO4=", "hO5=", "garbled"}});
}

TEST_CASE("a log's key counts for its own origin only") {
  const LogKey other = sample::log_key(1, "other.example/log");
  const LogPolicy policy = LogPolicy::parse(concat("log ", log_vkey, "\nquorum none"));
  CHECK(outcome([&] { return policy.require_log(other.sign(0, {})); }) == "unlogged");
  // The same key under the policy's name, on a checkpoint of another origin.
  Note note = sample::log_key(0, "other.example/log").sign(0, {});
  note.signatures[0].name = sample::log_origin;
  std::ranges::copy(policy.logs[0].id(), note.signatures[0].bytes.begin());
  CHECK(note.signature_of(policy.logs[0]) != nullptr);
  CHECK(outcome([&] { return policy.require_log(note); }) == "unlogged");
}

TEST_CASE("a proof must be whole, cosigned, and about this statement") {
  const LogPolicy policy = LogPolicy::parse(sample::log_policy());
  const LogProof proof = sample::log_proof("entry");
  const std::string first = path_text({proof.path[0]});
  const auto read = [&](ByteView text) {
    const Inclusion found =
        require_inclusion(policy, {.text = "entry", .evidence = {as_evidence(as_text(text))}});
    CHECK(found.place == LogPlace{std::string(sample::log_origin), 2, 5});
  };
  const std::string good = proof_text(proof);
  check_edits(read, good,
              {{"index", "extra AAAA\nindex", "ok"},
               {"index", "extra !\nindex", "unlogged: damaged"},
               {"@v1\n", "@v2\nextra AAAA\n", "unlogged: damaged"},
               {"index", "Index", "unlogged: damaged"},
               {"index 2", "index 02", "unlogged: damaged"},
               {"index 2", "index 3", "unlogged: another statement"},
               {"index 2", "index 10", "unlogged: another statement"},
               {first, "", "unlogged: another statement"},
               {first, first + first, "unlogged: another statement"},
               {first, "AAAA\n", "unlogged: damaged"},
               {first, std::string(log_proof_limit, 'A'), "unlogged: 128 KiB"},
               {good, good.substr(0, good.find("\n\n")), "unlogged: damaged"},
               {good, proof_text(sample::log_proof("other")), "unlogged: another statement"},
               {good, proof_text(sample::log_proof("entry", {1, 1, 4})), "unlogged: too few"}});
}

TEST_CASE("a signature that has held once vouches for no other text, time or key") {
  const NoteSignature cosignature = sample::cosignature(1, head_text);
  const auto judged = [](const Note& note, const VerifierKey& key) {
    return outcome([&] { return note.signature_of(key); });
  };
  REQUIRE(judged({head_text, {cosignature}}, sample::witness_key(1)) == "ok");
  CHECK(judged({head_text + "more\n", {cosignature}}, sample::witness_key(1)) == "invalid");
  NoteSignature later = cosignature;
  ++later.bytes[11]; // The last byte of the time.
  CHECK(judged({head_text, {later}}, sample::witness_key(1)) == "invalid");
  NoteSignature borrowed{sample::witness_key(2).name, cosignature.bytes};
  std::ranges::copy(sample::witness_key(2).id(), borrowed.bytes.begin());
  CHECK(judged({head_text, {borrowed}}, sample::witness_key(2)) == "invalid");

  // Signing checks each of these, and they are more than are remembered.
  const LogKey log = sample::log_key();
  for (std::uint64_t size = 0; size < 1100; ++size) {
    static_cast<void>(log.sign(size, {}));
  }
  CHECK(judged({head_text, {cosignature}}, sample::witness_key(1)) == "ok");
}

TEST_CASE("a new proof leaves those that a client with other witnesses may need") {
  const LogPolicy policy = LogPolicy::parse(sample::log_policy());
  const Block replaced = sample::logged(sample::logged({.text = "entry"}, {1, 2}), {1, 4});
  CHECK(outcome([&] { return require_inclusion(policy, replaced); }) == "ok");
  CHECK(sample::logged(replaced, {1, 4}).evidence.size() == 2);
  CHECK(sample::logged(replaced, {1, 2, 4}).evidence.size() == 1);
  // Another key under the log's name is another log.
  CHECK(sample::logged(replaced, {1, 2, 4}, sample::log_key(1)).evidence.size() == 3);
  CHECK(sample::logged({.text = "another", .evidence = replaced.evidence}, {}).evidence.size() == 1);
}

TEST_CASE("a block keeps one proof for each log, and any of the first few may count") {
  const LogPolicy policy = LogPolicy::parse(sample::log_policy());
  const auto judged = [&](const Block& block) {
    return outcome([&] { return require_inclusion(policy, block); });
  };
  Block block{.text = "entry", .evidence = {{"other", {1}}, as_evidence("damaged")}};
  CHECK(judged(block) == "unlogged");
  block = sample::logged(sample::logged(block, {1}));
  CHECK((block.evidence.size() == 2 && judged(block) == "ok"));
  for (std::uint8_t i = 1; i < most_log_proofs; ++i) {
    block = sample::logged(block, {}, sample::log_key(i, concat("log", i)));
  }
  CHECK(judged(block) == "ok");
  CHECK(sample::logged(block, {}, sample::log_key(9, "log9")).evidence.size() == most_log_proofs + 1);
  block.evidence.insert(block.evidence.begin(), as_evidence("damaged"));
  CHECK(judged(block) == "unlogged");
}
