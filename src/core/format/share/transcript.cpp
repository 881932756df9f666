#include "core/format/share/transcript.hpp"

#include "core/base/text.hpp"
#include "core/format/statement/signature_writing.hpp"

namespace spxsign {
namespace {

FieldWriter transcript_fields(const Transcript& transcript) {
  FieldWriter fields = transcript_format.start();
  fields.add("Ceremony", transcript.ceremony)
      .add("Program", transcript.program)
      .add("Program-SHA256", transcript.program_digest);
  transcript.key.write(fields);
  fields.add("Threshold", transcript.threshold).add("Set", transcript.set);
  for (const std::string& holder : transcript.holders) {
    fields.add("Holder", holder);
  }
  for (const Transcript::Step& step : transcript.steps) {
    fields.add("Step", concat(format_time(step.time), ' ', step.text));
  }
  for (const Transcript::Output& output : transcript.outputs) {
    fields.add("Output", concat(to_hex(output.digest), ' ', output.name));
  }
  return fields;
}

Transcript::Step read_step(FieldReader& fields) {
  const std::string line = fields.text("Step");
  std::string_view text = line;
  const std::optional<Time> time = parse_time(take_until(text, ' '));
  return time ? Transcript::Step{*time, std::string(text)} : throw fields.bad_value("Step");
}

Transcript::Output read_output(FieldReader& fields) {
  const std::string line = fields.text("Output");
  std::string_view name = line;
  const auto digest = parse_hex<Sha256Digest>(take_until(name, ' '));
  if (!digest || name.empty() || name.find_first_of(std::string_view("/\0", 2)) != std::string_view::npos) {
    throw fields.bad_value("Output");
  }
  return {*digest, std::string(name)};
}

} // namespace

Transcript Transcript::decode(ByteView bytes) {
  DocumentReader fields(bytes, transcript_format);
  Transcript transcript{
      .ceremony = std::string(fields.one_of("Ceremony", {"new", "reshare"})),
      .program = fields.text("Program"),
      .program_digest = fields.next_is("Program-SHA256")
                            ? std::optional(fields.hex<Sha256Digest>("Program-SHA256"))
                            : std::nullopt,
      .key = PublicKey::read(fields),
      .threshold = static_cast<unsigned>(fields.number("Threshold", least_threshold, greatest_threshold)),
      .set = fields.text("Set"),
      .holders = fields.repeated_text("Holder")};
  while (fields.next_is("Step")) {
    transcript.steps.push_back(read_step(fields));
  }
  while (fields.next_is("Output")) {
    transcript.outputs.push_back(read_output(fields));
  }
  const Block signature = read_signature(fields);
  fields.finish();
  if (!attests(signature, transcript.key, Kind::transcript,
               Digests::of(as_bytes(transcript_fields(transcript).text())))) {
    throw Error(Reason::invalid, concat("is not as key ", transcript.key.describe(), " signed it"),
                "get a fresh copy from someone who was at the ceremony");
  }
  return transcript;
}

std::string Transcript::sign(const Signer& signer, Time created, const Engine& engine) const {
  FieldWriter fields = transcript_fields(*this);
  write_signature(fields, signer.sign_document(Kind::transcript, fields.text(), created, engine));
  return fields.text();
}

} // namespace spxsign
