// request sign: the offline side builds each statement itself, shows it, and signs it.
#include "core/base/text.hpp"
#include "core/format/deb822/stanza.hpp"
#include "core/format/request/response.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/place.hpp"
#include "repo/signing/file_contents.hpp"
#include "repo/text/tidy.hpp"
#include "tool/cli/progress.hpp"
#include "tool/key/unlock.hpp"
#include "tool/request/commands.hpp"
#include "tool/serve/policy_options.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr Option response_option{"-o,--response", "RESP", "The response to write, or a folder for it"};
constexpr Option code_option{"--code", "CODE", "Sign only if the request has this code"};

/// A heading and one field a line, so that no value can pass for another field.
void show_statement(Console& console, std::size_t number, const Statement& statement) {
  console.show(concat(number, ". ", kind_name(statement.kind)));
  for (const auto& [name, value] : statement_fields(statement.text())) {
    if (!glob_matches(concat("* ", name, " *"), " spxsign-signature Algorithm Key Kind Created Length ")) {
      console.show(concat("     ", name, ": ", value));
    }
  }
}

/// All but its lists of digests, which the operator could not judge.
void show_release(Console& console, const Release& release) {
  constexpr std::array<std::string_view, 4> digest_lists = {"md5sum", "sha1", "sha256", "sha512"};
  const std::vector<Stanza> stanzas = parse_stanzas(release.text, Comments::none);
  for (const auto& [name, value] : stanzas.front().fields) {
    if (std::ranges::count(digest_lists, lower_case(name)) == 0) {
      const std::string field = concat(name, ": ", value);
      for (const std::string_view line : split(field, "\n")) {
        console.show(concat("     | ", line));
      }
    }
  }
  console.show(concat("     | and the digests of ", count_of(release.files().size(), "file")));
}

void show_plan(Console& console, const Request& request, const SigningPlan& plan) {
  const std::vector<Statement>& subjects = plan.subjects();
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    show_statement(console, i + 1, subjects[i]);
    if (i >= request.files.size()) {
      show_release(console, request.releases[i - request.files.size()].release);
    }
  }
  if (const Statement& first = plan.to_sign().front(); first.kind == Kind::batch) {
    console.show(concat("The files are one batch, whose root was computed here: ", to_hex(first.root)));
  }
}

void warn_of_endless_releases(Console& console, const SigningPlan& plan) {
  for (const Statement& statement : plan.subjects()) {
    if (statement.kind == Kind::release && !statement.expires) {
      console.warn("a release's signature will never expire, so a mirror could serve it for ever");
    }
  }
}

std::vector<Buffer> sign_all(const Invocation& invocation, const Signer& signer,
                             const std::vector<Statement>& statements) {
  Progress progress(invocation.console(), "Signing");
  std::vector<Buffer> signatures;
  for (Block& block : signer.sign_each(statements, progress.watching(invocation.engine()))) {
    signatures.push_back(std::move(block.proof));
  }
  return signatures;
}

void sign_request(Invocation& invocation) {
  Console& console = invocation.console();
  const std::string& path = invocation.operands().front();
  const std::string destination = invocation.required(response_option);
  if (destination == standard_stream) {
    console.reserve_stdout();
  }
  const RequestPolicy policy = chosen_policy(invocation);
  const KeySource source(invocation);
  const Request request = concerning(path, [&] {
    return Request::decode(read_document(InputFile(path), request_limit, request_format).view());
  });
  const RequestDigest digest = request.digest();
  if (const std::optional<std::string> code = invocation.value(code_option);
      code && !is_request_code(*code, digest)) {
    throw Error(Reason::altered, concat("has the code ", request_code(digest), ", not ", *code),
                "unless that was mistyped, this is another request or was changed on its way: do not sign it")
        .about(path);
  }
  const std::string response_path = carried_path(destination, digest, "response");
  require_replaceable(response_path, response_format);
  require_place_for(response_path);

  const Time created = invocation.created();
  const SigningPlan plan = concerning(path, [&] {
    SigningPlan built(request, source.public_key(), created);
    const Contents beside_request =
        file_contents([&](std::size_t i) { return join_path(directory_of(path), request.files[i].name); });
    policy.require_allows(request, built, beside_request, invocation.now());
    warn_of_endless_releases(console, built);
    show_plan(console, request, built);
    return built;
  });
  console.show(concat("Key:     ", source.public_key().describe()));
  console.show(concat("Created: ", format_time(created)));
  console.show(concat("Code:    ", request_code(digest)));
  invocation.confirm(
      concat("Is that the code of the online side, and do you sign ", describe_contents(request), '?'));

  const std::unique_ptr<Signer> signer = source.signer({}, plan.to_sign().size());
  const Response response{digest, created, sign_all(invocation, *signer, plan.to_sign())};
  write_file(response_path, as_bytes(response.text()), {.may_stream = response_path == destination});
  console.succeed(
      response_path,
      concat(response_path, ": ", count_of(response.signatures.size(), "signature"), " of ",
             describe_contents(request)),
      request_details(request, digest).set("signatures", response.signatures.size()).set("changed", true));
}

} // namespace

Command request_sign_command() {
  return {"request sign", "REQ", "Show what a request asks for, and sign it",
          with_policy_options(key_options({response_option, code_option})), sign_request};
}

} // namespace spxsign
