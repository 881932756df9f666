// No caller gets a signature outside the signer's policy, and no signer gets a caller to take a false one.
#include "core/base/text.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/scripted_connection.hpp"
#include "fuzz/target.hpp"
#include "repo/signing/service/call.hpp"
#include "repo/signing/service/service.hpp"

namespace spxsign::fuzz {
namespace {

/// Real signatures would take nearly all of the fuzzer's time.
class BlankSigner final : public Signer {
public:
  [[nodiscard]] const PublicKey& public_key() const override { return sample::signer().public_key(); }
  [[nodiscard]] Block sign(const Statement& statement, const Engine& /*engine*/) const override {
    return {surely([&] { return Statement::parse(statement.text()); }), statement.text(), Buffer(1)};
  }
};

/// A real caller computes its own sizes and checksums, so a change need not end at them. Each zero byte
/// followed by "|" starts a request, and by ">" the contents of a file. What comes before is sent as it is.
std::string framed_for_signer(std::string_view input) {
  const auto until_mark = [&] {
    const std::size_t end =
        std::min(input.find(std::string_view("\0|", 2)), input.find(std::string_view("\0>", 2)));
    const std::string_view part = input.substr(0, end);
    input.remove_prefix(part.size());
    return part;
  };
  std::string stream(until_mark());
  while (!input.empty()) {
    const bool is_request = input[1] == '|';
    input.remove_prefix(2);
    const std::string_view body = until_mark();
    stream += is_request ? message_text(MessageType::request,
                                        concat(body, "Checksum: ", to_hex(Sha256::of(as_bytes(body))), '\n'))
                         : message_text(MessageType::contents, body);
  }
  return stream;
}

void ensure_in_policy(const Statement& statement, bool for_builder) {
  ensure(statement.expires && *statement.expires <= sample::now + year + hour, "nothing lasts too long");
  ensure(for_builder ? is_file_kind(statement.kind) : statement.kind == Kind::release,
         "the kind is in scope");
  ensure(!statement.package || statement.package->name == "hello", "the package is in scope");
}

void fuzz_serve(std::string_view input) {
  static const BlankSigner signer;
  const bool for_builder = input.find("\nRelease:") == std::string_view::npos;
  const Scope scope = for_builder ? Scope{.kinds = {Kind::deb, Kind::file}, .packages = {"hello"}}
                                  : Scope{.kinds = {Kind::release}, .suites = {"stable", "alpha"}};
  const SigningService service{.signer = signer,
                               .engine = Engine::preferred(1),
                               .clock = [] { return sample::now; },
                               .policy = {scope, year},
                               .add_evidence =
                                   [&](std::span<Block> blocks) {
                                     for (const Block& block : blocks) {
                                       ensure_in_policy(block.statement, for_builder);
                                     }
                                   }};
  sample::ScriptedConnection caller(framed_for_signer(input));
  Channel channel(caller, "the caller", signer_patience);
  try {
    service.serve(channel, "fuzzer");
  } catch (const Error& error) {
    ensure(exit_status(surely([&] { return decode_refusal(encode_refusal(error)); }).reason()) >= 3,
           "every refusal can be passed on");
    throw;
  }
}

Seeds serve_seeds() {
  const auto unsealed = [](const Request& request) {
    const std::string text = request.text();
    return concat('\0', '|', text.substr(0, text.rfind("Checksum: ")));
  };
  const auto contents = [](std::string_view bytes) { return concat('\0', '>', bytes); };
  const std::string deb = sample::deb_with_control();
  const Digests digests = Digests::of(as_bytes(deb));
  const std::string changes =
      concat("Source: hello\nChecksums-Sha256:\n ", to_hex(digests.sha256), ' ', deb.size(), " hello.deb\n");
  Request release = sample::request();
  release.files.clear();
  release.releases.front().paths = {"stable"};
  Request files = sample::request();
  files.releases.clear();
  files.files.front().digests = digests;
  files.files.back() = {Kind::file, "hello_1.changes", Digests::of(as_bytes(changes))};
  return {message_text(MessageType::request, release.text()), unsealed(release),
          concat(unsealed(files), contents(deb), contents(changes), contents(deb))};
}

const Request& request_of_call() {
  static const Request request = [] {
    Request made = sample::request();
    made.releases.clear();
    return made;
  }();
  return request;
}

void fuzz_call(std::string_view input) {
  const PublicKey& key = sample::signer().public_key();
  sample::ScriptedConnection signer{std::string(input)};
  Channel channel(signer, "the signer", caller_patience);
  static_cast<void>(receive_greeting(channel));
  const Contents contents = [](const ContentsWanted& wanted, const ContentsReader& reader) {
    ensure(wanted.file < request_of_call().files.size(), "only the request's files are given out");
    reader(6, source_of(as_bytes("hello\n")));
  };
  const Block block = ask_signer(channel, key, request_of_call(), contents, 1)(1);
  ensure(block.statement.name == "hello" && block.statement.created == sample::now && holds(block, key),
         "only what was signed is taken");
  ensure(decode_evidence(encode_evidence(block.evidence)) == block.evidence, "evidence reads back as itself");
}

Seeds call_seeds() {
  const Signer& signer = sample::signer();
  const SigningPlan plan(request_of_call(), signer.public_key(), sample::now);
  const Response response{request_of_call().digest(),
                          sample::now,
                          {signer.sign(plan.to_sign().front(), Engine::preferred()).proof}};
  return {concat(message_text(MessageType::key, encode_public_key(signer.public_key())),
                 message_text(MessageType::wait, ""), message_text(MessageType::want, encode_wanted({1, 0})),
                 message_text(MessageType::response, response.text()),
                 message_text(MessageType::evidence, ""),
                 message_text(MessageType::evidence, encode_evidence({{"proof", Buffer(9)}})))};
}

} // namespace

std::vector<Target> serve_targets() {
  return {{"serve", fuzz_serve, serve_seeds}, {"call", fuzz_call, call_seeds}};
}

} // namespace spxsign::fuzz
