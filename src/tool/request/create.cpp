// request create: the online side describes what is to be signed.
#include "core/base/failure.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/format/request/response.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "repo/debian/examine.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/place.hpp"
#include "repo/publish/suite_finder.hpp"
#include "repo/signing/describe.hpp"
#include "repo/signing/operands.hpp"
#include "repo/signing/pending.hpp"
#include "tool/cli/progress.hpp"
#include "tool/key/unlock.hpp"
#include "tool/repo/options.hpp"
#include "tool/request/commands.hpp"

#include <algorithm>
#include <set>

namespace spxsign {
namespace {

constexpr Option offline_key_option{"-p,--public", "PUB", "The public half of the offline key"};
constexpr Option request_option{"-o,--request", "REQ", "The request to write, or a folder for it"};
constexpr Option one_signature_option{"--batch", "", "Ask for one signature that covers all the files"};
constexpr Option request_comment_option{"--comment", "TEXT", "A comment to sign in every statement"};
constexpr Option armored_files_option{"--armor", "", "Have the files' signatures written as text"};

/// From here on, --batch is worth a word.
constexpr std::size_t many_files = 100;

bool names_releases(const std::string& operand) {
  return is_directory(operand) || base_name(operand) == "Release" || base_name(operand) == "InRelease";
}

class RequestBuilder {
public:
  explicit RequestBuilder(Invocation& invocation)
      : invocation_(invocation),
        pending_{.key = read_public_key(invocation.required(offline_key_option)),
                 .directory = real_path("."),
                 .armor = invocation.has(armored_files_option) ? Armor::yes : Armor::no,
                 .publishing = publish_options(invocation)} {
    pending_.request = {.scheme = &pending_.key.scheme(),
                        .key = pending_.key.fingerprint(),
                        .batch = invocation.has(one_signature_option),
                        .expires = invocation.future_time_or_never(publish_option::expires),
                        .comment = invocation.value(request_comment_option)};
    fill_random(pending_.request.nonce.bytes);
  }

  /// Nothing if any operand failed: half a request would cost a trip to the offline machine.
  std::optional<PendingRequest> build() && {
    for (const std::string& operand : distinct_files(invocation_.operands())) {
      report(operand, attempt([&] {
               if (operand == standard_stream) {
                 throw usage_error("standard input cannot be read again when the response comes",
                                   "save it as a file");
               }
               if (names_releases(operand)) {
                 add_releases(operand);
               } else {
                 pending_.files.push_back(operand);
               }
             }));
    }
    describe_files();
    return failed_ ? std::nullopt : std::optional(std::move(pending_));
  }

private:
  void report(const std::string& operand, const std::optional<Error>& problem) {
    if (problem) {
      invocation_.console().fail(*problem, operand);
      failed_ = true;
    }
  }

  void add_releases(const std::string& operand) {
    for (const std::string& prefix : nested_repositories(operand, [](const Error&) {})) {
      if (std::ranges::count(invocation_.operands(), join_path(operand, prefix)) == 0) {
        invocation_.console().warn(join_path(operand, prefix) +
                                   ": is another repository, and is left out unless you name it too");
      }
    }
    for (const SuiteFolder& suite : finder_.find(operand)) {
      if (!suites_seen_.insert(real_path(suite.folder)).second) {
        continue;
      }
      report(suite.folder, attempt([&] {
               Publication publication(suite, {pending_.key}, pending_.publishing, invocation_.now());
               const ReleaseTerms terms = release_terms(invocation_, publication);
               for (const std::string& warning : publication.advice().warnings()) {
                 invocation_.console().warn(concat(suite.folder, ": ", warning));
               }
               const Release& release = publication.release();
               const bool names_itself = std::ranges::all_of(terms.paths, [&](const std::string& path) {
                 return path.empty() || release.is_called(path);
               });
               pending_.request.releases.push_back(
                   {release, terms.keyring, names_itself ? std::vector<std::string>() : terms.paths});
               pending_.suites.push_back({operand, suite.folder});
             }));
    }
  }

  void describe_files() {
    const std::vector<std::string>& paths = pending_.files;
    Progress progress(invocation_.console(), "Reading");
    // A part at a time, so that a long list of wrong names does not fill the memory with their errors.
    for (std::size_t first = 0; first < paths.size(); first += files_per_part) {
      const std::span<const std::string> part =
          std::span(paths).subspan(first, std::min(files_per_part, paths.size() - first));
      std::vector<RequestedFile> files(part.size());
      std::vector<std::optional<Error>> problems(part.size());
      parallel_for(part.size(), invocation_.threads(), [&](std::size_t i) {
        problems[i] = attempt([&] {
          const InputFile file = InputFile::regular(part[i]);
          const Statement about = describe_file(file, base_name(part[i]), pending_.key, {},
                                                progress.reading(file.size(), paths.size()));
          files[i] = {about.kind, about.name, about.digests, about.package};
        });
      });
      progress.erase();
      for (std::size_t i = 0; i < part.size(); ++i) {
        report(part[i], problems[i]);
      }
      if (!failed_) {
        std::ranges::move(files, std::back_inserter(pending_.request.files));
      }
    }
  }

  Invocation& invocation_;
  PendingRequest pending_;
  SuiteFinder finder_;
  std::set<std::string> suites_seen_;
  bool failed_ = false;
};

bool holds_text(const std::string& path, std::string_view text) {
  return path != standard_stream && file_type(path) == FileType::regular &&
         as_text(read_file(path, request_limit, request_format.noun)) == text;
}

void create_request(Invocation& invocation) {
  Console& console = invocation.console();
  const std::string destination = invocation.required(request_option);
  const std::string folder = pending_folder(invocation);
  if (destination == standard_stream) {
    console.reserve_stdout();
  }
  require_place_for(is_directory(destination) ? destination + '/' : destination);
  const std::optional<PendingRequest> pending = RequestBuilder(invocation).build();
  if (!pending) {
    return;
  }
  const Request& request = pending->request;
  // What the offline side would refuse is refused here, before anyone walks over.
  const std::size_t signatures = SigningPlan(request, pending->key, invocation.now()).to_sign().size();
  const std::string text = request.text();
  if (text.size() > request_limit) {
    throw over_limit(request_format.noun, request_limit);
  }
  const RequestDigest digest = request.digest();
  const std::string path = carried_path(destination, digest, "request");
  require_replaceable(path, request_format);
  const std::string record = pending->save(folder);
  if (const std::optional<Error> failure =
          attempt([&] { write_file(path, as_bytes(text), {.may_stream = path == destination}); })) {
    // A failed sync can leave the request in its place, and then an answer to it must still apply.
    best_effort([&] {
      if (!holds_text(path, text)) {
        remove_file(record);
      }
    });
    throw Error(*failure);
  }

  console.succeed(path,
                  concat(path, ": asks key ", pending->key.describe(), " for ",
                         count_of(signatures, "signature"), " of ", describe_contents(request)),
                  request_details(request, digest)
                      .set("signatures", signatures)
                      .set("pending", record)
                      .set("changed", true));
  console.field("Code", request_code(digest));
  if (request.expires) {
    console.field("Expires", format_time(*request.expires));
  }
  if (!request.batch && request.files.size() >= many_files) {
    console.note("With --batch, one signature would cover all the files.");
  }
}

} // namespace

Command request_create_command() {
  return {"request create",
          "FILE...",
          "Describe packages and repositories for an offline key to sign",
          {offline_key_option, request_option, one_signature_option, request_comment_option,
           armored_files_option, publish_option::expires, publish_option::append, publish_option::keyring,
           publish_option::revocation, publish_option::keep, publish_option::output,
           publish_option::openpgp_keyring, pending_option},
          create_request};
}

} // namespace spxsign
