// Callers that lie to a signer, and signers that lie to a caller.
#include "core/base/text.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/scripted_connection.hpp"
#include "repo/signing/service/call.hpp"
#include "repo/signing/service/service.hpp"
#include "unit/catch.hpp"

using namespace spxsign;
using test::outcome;

namespace {

const PublicKey& served_key() { return sample::signer().public_key(); }

SigningService service_for(Scope scope) {
  return {sample::signer(), Engine::preferred(1), [] { return sample::now; }, {std::move(scope)}};
}

Scope builder_scope() { return {.kinds = {Kind::deb, Kind::file}, .packages = {"hello"}}; }

Request asking(std::vector<RequestedFile> files) {
  return {.scheme = &served_key().scheme(), .key = served_key().fingerprint(), .files = std::move(files)};
}

RequestedFile claim(Kind kind, std::string name, std::string_view bytes) {
  const PackageIdentity hello{"hello", "1:2.10-3", "amd64"};
  return {kind, std::move(name), Digests::of(as_bytes(bytes)),
          kind == Kind::deb ? std::optional(hello) : std::nullopt};
}

/// All that the signer says to a caller who sends this request and then these files.
std::string answer_to(const SigningService& service, const std::string& request,
                      const std::vector<std::string>& files = {}) {
  std::string script = message_text(MessageType::request, request);
  for (const std::string& file : files) {
    script += message_text(MessageType::contents, file);
  }
  sample::ScriptedConnection caller(script);
  Channel channel(caller, "the caller", signer_patience);
  if (const std::optional<Error> failure = attempt([&] { service.serve(channel, "test"); })) {
    CHECK(send_refusal(channel, *failure));
    CHECK(caller.heard.find("Signature:") == std::string::npos);
  }
  return caller.heard;
}

BatchSignatures taken_by_caller(const std::string& answer, const Request& request) {
  sample::ScriptedConnection signer(answer);
  Channel channel(signer, "the signer", caller_patience);
  const Contents nothing = [](const ContentsWanted&, const ContentsReader& reader) {
    reader(0, source_of({}));
  };
  return ask_signer(channel, receive_greeting(channel), request, nothing, 1);
}

std::string result_of(Scope scope, const Request& request, const std::vector<std::string>& files = {}) {
  const std::string answer = answer_to(service_for(std::move(scope)), request.text(), files);
  return outcome([&] { return taken_by_caller(answer, request); });
}

} // namespace

TEST_CASE("a builder's false claims about a file get nothing signed") {
  const std::string hello = sample::deb_with_control();
  const std::string other =
      sample::deb_with_control(sample::replaced(sample::control_text, "hello", "other"));
  const auto result = [](const RequestedFile& file, const std::string& sent) {
    return result_of(builder_scope(), asking({file}), {sent});
  };
  CHECK(result(claim(Kind::deb, "hello.deb", hello), hello) == "ok");
  // Another's package under this name, or its digest with this package's bytes.
  CHECK(result(claim(Kind::deb, "hello.deb", other), other) == "unexpected");
  CHECK(result(claim(Kind::deb, "hello.deb", other), hello) == "unexpected");
  CHECK(result(claim(Kind::deb, "hello.deb", hello), hello + 'x') == "unexpected");
  RequestedFile later = claim(Kind::deb, "hello.deb", hello);
  later.package->version = "9";
  CHECK(result(later, hello) == "unexpected");
  // A package as a plain file, and the reverse.
  CHECK(result(claim(Kind::file, "other.deb", other), other) == "kind");
  CHECK(result(claim(Kind::file, "notes", other), other) == "kind");
  CHECK(result(claim(Kind::deb, "notes", "text"), "text") == "kind");
  CHECK(result(claim(Kind::deb, "hello.deb", "text"), "text") == "scope");

  // A list with another's package, whatever that is called there and whichever bytes are shown for it.
  const std::string list = concat(to_hex(Sha256::of(as_bytes(other))), "  notes\n");
  const Request listing = asking({claim(Kind::file, "SUMS", list)});
  CHECK(result_of(builder_scope(), listing, {list, other}) == "scope");
  CHECK(result_of(builder_scope(), listing, {list, hello}) == "unexpected");
  // The builder's own package, which under another name reads as that list.
  const std::string both = concat(hello, '\0', to_hex(Sha256::of(as_bytes(other))), "  notes", '\0');
  CHECK(result_of(builder_scope(), asking({claim(Kind::deb, "SUMS", both)}), {both, other}) == "scope");
}

TEST_CASE("no scope lets a caller name a kind that is not a file's") {
  for (const Kind kind : {Kind::release, Kind::keyring, Kind::revocation, Kind::transcript, Kind::batch}) {
    CHECK(result_of({}, asking({claim(kind, std::string(kind_name(kind)), "text")})) == "kind");
  }
}

TEST_CASE("a release is judged by its text, its paths and the signer's clock") {
  const Scope publisher{.kinds = {Kind::release}, .suites = {"stable", "alpha"}};
  Request request = asking({});
  request.releases = {{Release::parse(sample::release_text)}};
  CHECK(result_of(publisher, request) == "ok");
  CHECK(result_of(builder_scope(), request) == "scope");
  CHECK(result_of({.expires = sample::now}, request) == "expired");
  request.releases.front().paths = {"stable", "testing"};
  CHECK(result_of(publisher, request) == "scope");
  request.releases = {{.release = Release::parse("Suite: stable\n"), .date = sample::now + day}};
  CHECK(result_of(publisher, request) == "future");
  request.releases.front().date.reset();
  request.expires = sample::now;
  CHECK(result_of(publisher, request) == "expired");
}

TEST_CASE("each leaf of a batch arrives with its own evidence") {
  SigningService service = service_for({});
  service.add_evidence = [](std::span<Block> blocks) {
    for (Block& block : blocks) {
      block.evidence.push_back({"proof", to_buffer(as_bytes(block.text))});
    }
  };
  Request request = asking({claim(Kind::file, "a", "1"), claim(Kind::file, "b", "2")});
  request.batch = true;
  const BatchSignatures leaf = taken_by_caller(answer_to(service, request.text()), request);
  for (const Block& block : {leaf(0), leaf(1)}) {
    CHECK(holds(block, served_key()));
    CHECK(block.evidence == std::vector<Evidence>{{"proof", to_buffer(as_bytes(block.text))}});
  }

  service.add_evidence = [](std::span<Block>) {
    throw Error(Reason::threshold, "too few witnesses", "wait");
  };
  CHECK(outcome([&] { return taken_by_caller(answer_to(service, request.text()), request); }) == "threshold");
}

TEST_CASE("a caller takes only this key's signature of what it asked for") {
  const Request asked = asking({claim(Kind::file, "a", "1")});
  const Request other = asking({claim(Kind::file, "a", "2")});
  const std::string answer = answer_to(service_for({}), other.text());
  const auto result = [](const std::string& said, const Request& request) {
    return outcome([&] { return taken_by_caller(said, request); });
  };
  CHECK(result(answer, other) == "ok");
  CHECK(result(answer, asked) == "invalid");
  CHECK(result(sample::replaced(answer, to_hex(other.digest()), to_hex(asked.digest())), asked) == "invalid");
  CHECK(result(answer.substr(0, answer.size() - 1), other) == "unreadable");
  CHECK(result(sample::replaced(answer, " evidence 0", " wait 0"), other) == "unreadable");
  CHECK(result(sample::replaced(answer, " evidence 0", " key 0"), other) == "malformed");

  // A signature by another key than the one in the greeting.
  const PublicKey& second = sample::signer(2).public_key();
  Request for_second = other;
  for_second.key = second.fingerprint();
  const std::string swapped =
      sample::replaced(answer, encode_public_key(served_key()), encode_public_key(second));
  CHECK(result(sample::replaced(swapped, to_hex(other.digest()), to_hex(for_second.digest())), for_second) ==
        "invalid");
}
