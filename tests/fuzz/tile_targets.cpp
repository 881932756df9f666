// What a log's server and its witnesses send, and what its publisher keeps.
#include "core/base/text.hpp"
#include "fuzz/sample_log.hpp"
#include "fuzz/target.hpp"
#include "repo/log/private_files.hpp"
#include "repo/log/witnesses.hpp"

namespace spxsign::fuzz {
namespace {

/// The first byte chooses the parser.
void fuzz_tiles(std::string_view input) {
  const ByteView bytes = as_bytes(input.substr(input.empty() ? 0 : 1));
  if (input.starts_with('t')) {
    const Tile tile = Tile::decode(bytes, std::min(tile_width, bytes.size() / sizeof(LogHash)));
    ensure(tile.bytes() == to_buffer(bytes), "a tile has one spelling");
  } else if (input.starts_with('i')) {
    const LogIntent intent = LogIntent::decode(bytes);
    const LogIntent again = surely([&] { return LogIntent::decode(intent.bytes()); });
    ensure(again.head == intent.head && again.entries == intent.entries, "an intent reads back as itself");
  } else if (input.starts_with('k')) {
    ensure(is_log_origin(decode_log_key(bytes).verifier().name), "a log's key has a name that others take");
  } else {
    const std::vector<std::string> entries = decode_bundle(bytes, tile_width);
    ensure(entries.size() <= tile_width && encode_bundle(entries) == to_buffer(bytes),
           "a bundle has one spelling");
  }
}

Seeds tile_seeds() {
  const std::vector<std::string> entries{"entry 0\n", "", std::string(300, 'x')};
  return {concat('t', as_text(Tile(std::vector<LogHash>(5)).bytes())),
          concat('i', as_text(LogIntent{{"example.org/log", 7, {}}, entries}.bytes())),
          concat('k', as_text(encode_log_key("example.org/log", Buffer(log_seed_size)).view())),
          concat('b', as_text(encode_bundle(entries)))};
}

const Note& asked_checkpoint() {
  static const Note note = sample::log_key().sign(5, {});
  return note;
}

/// The status, a space, and the body.
void fuzz_witness(std::string_view input) {
  static const VerifierKey key = sample::witness_key(1);
  static const NoteSignature genuine = sample::cosignature(1, asked_checkpoint().text);
  const std::uint64_t status = parse_number(take_until(input, ' ')).value_or(0);
  const WitnessAnswer answer = WitnessAnswer::read({status, std::string(input)}, key, 3, asked_checkpoint());
  if (answer.type == WitnessAnswer::Type::failed) {
    throw Error(Reason::unreadable, answer.problem, "ask again");
  }
  ensure(answer.type != WitnessAnswer::Type::cosigned ||
             (status == 200 && answer.cosignature.bytes == genuine.bytes),
         "only what the witness signed is taken");
  ensure(answer.type != WitnessAnswer::Type::other_size || answer.size != 3, "a retry asks something new");
}

Seeds witness_seeds() {
  const std::string& text = asked_checkpoint().text;
  const std::string lines =
      note_text({"", {sample::cosignature(2, text), sample::cosignature(1, text)}}).substr(1);
  return {"200 " + lines, "409 4\n", "422 bad proof\n"};
}

} // namespace

std::vector<Target> tile_targets() {
  return {{"tiles", fuzz_tiles, tile_seeds}, {"witness", fuzz_witness, witness_seeds}};
}

} // namespace spxsign::fuzz
