// spxsign inspect
#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/key/key_file.hpp"
#include "core/format/keyring/draft.hpp"
#include "core/format/request/response.hpp"
#include "core/format/share/journal.hpp"
#include "core/format/share/share_file.hpp"
#include "core/format/share/transcript.hpp"
#include "repo/apt/state/enrolment.hpp"
#include "repo/log/private_files.hpp"
#include "repo/os/file/input.hpp"
#include "repo/signing/ceremony/sheet.hpp"
#include "repo/signing/pending.hpp"
#include "repo/signing/tree_cache.hpp"
#include "repo/signing/use_counter.hpp"
#include "repo/text/tidy.hpp"
#include "tool/commands.hpp"
#include "tool/trust/describe.hpp"
#include "tool/trust/trusted.hpp"

#include <algorithm>

namespace spxsign {
namespace {

Json inspect_statement(Console& console, const Block& block) {
  Json details;
  for (const auto& [name, value] : statement_fields(block.text)) {
    if (!name.starts_with(type_prefix)) {
      console.field(name, value);
      std::string member = lower_case(name);
      std::ranges::replace(member, '-', '_');
      const bool is_count = name == "Size" || name == "Length" || name == "Leaf" || name == "Leaves" ||
                            name == "Keyring-Serial";
      is_count ? details.set(member, parse_number(value)) : details.set(member, value);
    }
  }
  return details;
}

/// Without a policy there is no key to check its signatures with.
Json inspect_proof(Console& console, const Block& block, ByteView text) {
  Json details;
  const std::optional<Error> problem = input_failure_of([&] {
    const LogProof proof = LogProof::parse(as_text(text));
    const Checkpoint head = Checkpoint::parse(proof.note.text);
    const LogPlace place{head.origin, proof.index, head.size};
    const bool included = proof.includes(as_bytes(block.text));
    console.field("  Claims", place_text(place) + (included ? "" : ", but is about another statement"));
    std::vector<std::string> names;
    for (const NoteSignature& signature : proof.note.signatures) {
      console.field("  Signed by", names.emplace_back(signature.name) + " (not checked)");
    }
    details.set("log", place_json(place)).set("includes", included).set("signers", names);
  });
  if (problem) {
    console.field("  Problem", "it " + problem->cause());
    details.set("problem", problem->cause());
  }
  return details;
}

Json inspect_signatures(Console& console, ByteView bytes) {
  const Signatures signatures = decode_signatures(bytes);
  if (signatures.blocks.empty()) {
    throw Error(signatures.problems.front());
  }
  std::vector<Json> blocks;
  for (const Block& block : signatures.blocks) {
    console.line(concat(" Block ", blocks.size() + 1));
    blocks.push_back(inspect_statement(console, block));
    if (block.batch) {
      console.line(" Its batch");
      blocks.back().set("batch", inspect_statement(console, *block.batch));
    }
    std::vector<Json> evidence;
    for (const auto& [type, data] : block.evidence) {
      console.field("Evidence", concat(type, ", ", count_of(data.size(), "byte"), ", not signed"));
      evidence.push_back(Json().set("type", type).set("size", data.size()));
      if (type == log_proof_type) {
        evidence.back().merge(inspect_proof(console, block, data));
      }
    }
    blocks.back().set("evidence", evidence);
  }
  std::vector<std::string> problems;
  for (const Error& problem : signatures.problems) {
    console.line(" Another block " + problems.emplace_back(problem.cause()));
  }
  return Json().set("blocks", blocks).set("problems", problems);
}

Json inspect_key(Console& console, const PublicKey& key) {
  show_key(console, key);
  console.field("On paper", grouped_hex(key.fingerprint()));
  return key_json(key).set("tier", tier_name(key.scheme().tier)).set("rehearsal", key.rehearsal);
}

Json inspect_public_key(Console& console, ByteView bytes) {
  return inspect_key(console, decode_public_key(bytes));
}

Json inspect_secret_key(Console& console, ByteView bytes) {
  const KeyFile file = KeyFile::decode(bytes);
  Json details = inspect_key(console, file.public_key());
  const std::optional<PassphraseCost> cost = file.cost();
  console.field("Passphrase",
                cost ? concat("Argon2id, ", cost->memory_mib, " MiB, passes: ", cost->passes) : "none");
  console.field("Seed", file.has_seed() ? "yes" : "none, as it was imported");
  return details.set("encrypted", cost.has_value()).set("has_seed", file.has_seed());
}

Json inspect_keyring(Console& console, ByteView bytes) {
  const KeyringFile file = KeyringFile::decode(bytes);
  Json details;
  if (!file.versions.empty()) {
    show_keyring(console, file.versions.back().version);
    details = keyring_json(file.versions.back().version);
    std::vector<Json> earlier;
    for (const auto& [version, signatures] : std::span(file.versions).first(file.versions.size() - 1)) {
      console.field("Carries", concat("version ", version.serial, ", ", to_hex(version.fingerprint())));
      earlier.push_back(
          Json().set("serial", version.serial).set("fingerprint", to_hex(version.fingerprint())));
    }
    details.set("earlier", earlier);
  }
  std::vector<Json> revocations;
  for (const Revocation& revocation : file.revocations) {
    console.field("Revocation", concat("by and of ", revocation.key().describe_fully(), ", made ",
                                       format_time(revocation.created())));
    revocations.push_back(key_json(revocation.key()).set("created", revocation.created()));
  }
  return details.set("revocations", revocations);
}

Json inspect_draft(Console& console, ByteView bytes) {
  const Draft draft = Draft::decode(bytes);
  show_keyring(console, draft.version());
  return keyring_json(draft.version());
}

Json inspect_counter(Console& console, ByteView bytes) {
  const Uses uses = Uses::decode(bytes);
  console.field("Key", to_hex(uses.key));
  console.field("Uses", std::to_string(uses.count));
  return Json().set("key", to_hex(uses.key)).set("uses", uses.count);
}

Json inspect_tree(Console& console, ByteView bytes) {
  const std::string key = to_hex(DocumentReader(bytes, tree_format).hex<Fingerprint>("Key"));
  console.field("Key", key);
  return Json().set("key", key);
}

Json inspect_share(Console& console, ByteView bytes) {
  const auto [header, share] = ShareFile::decode(bytes);
  Json details;
  if (header) {
    console.field("Key", concat(to_hex(header->key), ' ', header->scheme->name,
                                header->rehearsal ? ", a rehearsal" : ""));
    console.field("Holder", header->holder.value_or("not named"));
    details.set("key", to_hex(header->key)).set("algorithm", header->scheme->name);
    details.set("rehearsal", header->rehearsal).set("holder", header->holder);
  }
  console.field("Share", concat("number ", share.number(), " of set ", share.identifier(), "; ",
                                share.threshold(), " recover the key"));
  return details.set("number", share.number())
      .set("set", share.identifier())
      .set("threshold", share.threshold());
}

Json inspect_transcript(Console& console, ByteView bytes) {
  const Transcript transcript = Transcript::decode(bytes);
  Json details = inspect_key(console, transcript.key);
  console.field("Ceremony", concat(transcript.ceremony, ", with ", transcript.program));
  console.field("Shares",
                concat(transcript.threshold, " of ", transcript.holders.size(), ", set ", transcript.set));
  console.field("Holders", join(transcript.holders, ", "));
  for (const auto& [time, text] : transcript.steps) {
    console.field("Step", concat(format_time(time), ' ', text));
  }
  for (const auto& [digest, name] : transcript.outputs) {
    console.field("Output", concat(to_hex(digest), ' ', name));
  }
  return details.set("ceremony", transcript.ceremony)
      .set("threshold", transcript.threshold)
      .set("holders", transcript.holders);
}

Json request_summary(Console& console, const Request& request) {
  const std::string code = request_code(request.digest());
  console.field("Code", code);
  console.field("Key", concat(to_hex(request.key), ' ', request.scheme->name));
  console.field("To sign",
                concat(count_of(request.files.size(), "file"), request.batch ? " as a batch, and " : " and ",
                       count_of(request.releases.size(), "release")));
  Json details;
  details.set("code", code).set("key", to_hex(request.key)).set("algorithm", request.scheme->name);
  return details.set("files", request.files.size())
      .set("releases", request.releases.size())
      .set("batch", request.batch);
}

Json inspect_request(Console& console, ByteView bytes) {
  return request_summary(console, Request::decode(bytes));
}

Json inspect_pending(Console& console, ByteView bytes) {
  const PendingRequest pending = PendingRequest::decode(bytes);
  Json details = request_summary(console, pending.request);
  console.field("Folder", pending.directory);
  return details.set("directory", pending.directory);
}

Json inspect_response(Console& console, ByteView bytes) {
  const Response response = Response::decode(bytes);
  const std::string code = request_code(response.request);
  console.field("Code", code);
  console.field("Created", format_time(response.created));
  console.field("Signatures", std::to_string(response.signatures.size()));
  return Json()
      .set("code", code)
      .set("created", response.created)
      .set("signatures", response.signatures.size());
}

Json inspect_journal(Console& console, ByteView bytes) {
  std::vector<std::string> names;
  for (const Transcript::Output& output : Journal::decode(bytes).outputs) {
    console.field("Output", names.emplace_back(output.name));
  }
  return Json().set("outputs", names);
}

Json inspect_log_key(Console& console, ByteView bytes) {
  const VerifierKey key = decode_log_key(bytes).verifier();
  console.field("Key", key.text());
  return Json().set("origin", key.name).set("key", key.text());
}

Json inspect_enrolments(Console& console, ByteView bytes) {
  std::vector<std::string> uris;
  for (const apt::Enrolment& enrolment : apt::parse_enrolments(bytes)) {
    if (enrolment.problem) {
      throw Error(*enrolment.problem);
    }
    const std::string& uri = uris.emplace_back(enrolment.repository.shown());
    console.field("Source", enrolment.enabled ? concat(uri, ", of the origin \"", enrolment.origin,
                                                       "\", under ", enrolment.trust, enrolment.keyring)
                                              : uri + ", disabled");
  }
  return Json().set("uris", uris);
}

struct Inspector {
  const Format& format;
  /// Shows the contents as lines for people, and returns them as JSON. Never a secret.
  Json (*inspect)(Console&, ByteView);
};

constexpr Format signature_format{signature_type, "a signature", ""};
constexpr Format enrolment_format{apt::enrolment_type, "an enrolment", ""};

constexpr std::array inspectors{
    Inspector{signature_format, inspect_signatures},  Inspector{public_key_format, inspect_public_key},
    Inspector{secret_key_format, inspect_secret_key}, Inspector{keyring_format, inspect_keyring},
    Inspector{revocation_format, inspect_keyring},    Inspector{draft_format, inspect_draft},
    Inspector{uses_format, inspect_counter},          Inspector{tree_format, inspect_tree},
    Inspector{share_format, inspect_share},           Inspector{transcript_format, inspect_transcript},
    Inspector{request_format, inspect_request},       Inspector{response_format, inspect_response},
    Inspector{pending_format, inspect_pending},       Inspector{journal_format, inspect_journal},
    Inspector{enrolment_format, inspect_enrolments},  Inspector{log_key_format, inspect_log_key},
};

void inspect_store(Console& console, const std::string& path) {
  const TrustStore store = TrustStore::read(path);
  const std::vector<std::string> names = store.names();
  console.succeed(path, path + ": a trust store (unverified)",
                  Json()
                      .set("type", "store")
                      .set("verified", false)
                      .set("entries", names)
                      .set("revocations", store.revoked().size()));
  console.field("Entries", join(names, ", "));
  console.field("Revocations", std::to_string(store.revoked().size()));
}

SecretBuffer tidy_as(const Format& format, ByteView saved) {
  if (format.type == signature_type) {
    return tidy_trust_file(saved);
  }
  if (format.type == share_format.type) {
    return tidy_share(saved);
  }
  // An enrolment is deb822, in which empty lines and indentation have a meaning.
  return format.type == enrolment_format.type
             ? SecretBuffer::copy_of(saved)
             : tidy_document(saved, {format, keyring_format, revocation_format});
}

void inspect_file(Console& console, const std::string& path) {
  const InputFile file(path);
  // A package that was named by mistake is called one, however large it is.
  if (file.size()) {
    SecretBuffer start(identifying_start);
    start.truncate(read_fully(file.source(), start.span()));
    if (as_text(start.view()).starts_with("SQLite format 3")) {
      inspect_store(console, path);
      return;
    }
    if (saved_format(start.view()).empty()) {
      throw wrong_file(tidy_trust_file(start.view()).view(), "a file of spxsign");
    }
    file.rewind();
  }
  const SecretBuffer bytes =
      file.read_secret(file.size() ? response_limit : keyring_file_limit, "a file of spxsign");
  const std::string type = saved_format(bytes.view());
  const auto* const inspector =
      std::ranges::find(inspectors, type, [](const Inspector& known) { return known.format.type; });
  if (inspector == inspectors.end()) {
    throw type.empty()
        ? wrong_file(tidy_trust_file(bytes.view()).view(), "a file of spxsign")
        : Error(Reason::unsupported, concat("is of type ", type, ", which this program does not know"),
                "upgrade spxsign");
  }
  console.line(
      concat(path, ": ", inspector->format.noun, " (unverified: this is only what it says of itself)"));
  const Json contents = inspector->inspect(console, tidy_as(inspector->format, bytes.view()).view());
  console.succeed(path, "",
                  Json().set("type", type.substr(type_prefix.size())).set("verified", false).merge(contents));
}

void run_inspect(Invocation& invocation) {
  for (const std::string& path : invocation.operands()) {
    if (const std::optional<Error> failure = attempt([&] { inspect_file(invocation.console(), path); })) {
      invocation.console().fail(*failure, path);
    }
  }
}

} // namespace

std::vector<Command> inspect_commands() {
  return {{"inspect",
           "FILE...",
           "Say what a file of spxsign is and holds, without trusting it",
           {},
           run_inspect}};
}

} // namespace spxsign
