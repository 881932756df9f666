// request apply: the online side checks a response, and writes the signatures of what has not changed.
#include "core/base/failure.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/format/request/response.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "repo/log/documents.hpp"
#include "repo/os/file/descriptor.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "repo/publish/signature_folder.hpp"
#include "repo/publish/suite_finder.hpp"
#include "repo/signing/pending.hpp"
#include "repo/signing/write.hpp"
#include "repo/text/tidy.hpp"
#include "tool/cli/progress.hpp"
#include "tool/repo/options.hpp"
#include "tool/request/commands.hpp"
#include "tool/sign/logging.hpp"

#include <algorithm>

#include <unistd.h>

namespace spxsign {
namespace {

constexpr Option directory_option{"-C,--directory", "DIR",
                                  "Where the files are now (default: where the request was created)"};

void require_as_requested(const std::string& path, const Digests& requested) {
  const InputFile file = InputFile::regular(path);
  Digester digester(requested.sha512.has_value());
  drain(file.source(), [&](ByteView piece) { digester.update(piece); });
  file.require_unchanged();
  if (!digester.finish().confirm(requested)) {
    throw Error(Reason::altered, "has changed since the request was created",
                "put it back, or create a new request");
  }
}

/// A response that is applied again keeps the log's proof, and so its place in the log.
Block with_earlier_evidence(Block block, const std::function<Buffer()>& read_earlier) {
  // What cannot be read is about to be replaced.
  input_failure_of([&] {
    for (Block& old : decode_signatures(read_earlier()).blocks) {
      if (old.text == block.text) {
        block.evidence = std::move(old.evidence);
      }
    }
  });
  return block;
}

class Application {
public:
  /// Throws unless every signature of the response holds.
  Application(Invocation& invocation, PendingRequest pending, Response response)
      : invocation_(invocation), pending_(std::move(pending)),
        plan_(pending_.request, pending_.key, response.created),
        accepted_(plan_.accept(std::move(response.signatures), invocation.threads())),
        details_(Json()
                     .set("code", request_code(response.request))
                     .set("key", to_hex(pending_.key.fingerprint()))) {
    pending_.publishing.threads = invocation.threads();
    if (const std::optional<LogFolder> named = chosen_log(invocation)) {
      log_.emplace(real_path(named->name())); // The run moves to another folder.
      pending_.publishing.log_policy = log_->policy();
    }
  }

  void run() const {
    enter_directory();
    // The numbers, in the plan, of what is still as it was requested: files, and then releases.
    std::vector<std::size_t> due = unchanged_files();
    const std::size_t files = due.size();
    std::vector<Publication> publications;
    std::vector<Block> documents;
    SuiteFinder finder;
    std::map<std::string, SuiteFolder> suites;
    for (std::size_t i = 0; i < pending_.suites.size(); ++i) {
      reporting(pending_.suites[i].folder, [&] {
        Publication publication = prepare_release(i, finder, suites);
        if (log_) {
          add_document_signatures(documents, publication.keyring_file());
        }
        publications.push_back(std::move(publication));
        due.push_back(pending_.files.size() + i);
      });
    }
    const auto block = [&](std::size_t i) {
      return with_earlier_evidence(plan_.block_for(due[i], accepted_), [&] {
        return i < files ? read_published_signature(concat(pending_.files[due[i]], signature_suffix))
                         : signatures_to_keep(publications[i - files].folders().front(),
                                              publications[i - files].release().digest);
      });
    };
    const BatchSignatures signature = with_proofs(invocation_.console(), log_, due.size(), block, documents);
    write_beside_files(std::span(due).first(files), signature);
    for (std::size_t i = 0; i < publications.size(); ++i) {
      reporting(publications[i].suite().folder,
                [&] { publish_release(publications[i], signature(files + i)); });
    }
  }

private:
  void reporting(const std::string& folder, const std::function<void()>& work) const {
    if (const std::optional<Error> problem = attempt(work)) {
      invocation_.console().fail(*problem, folder);
    }
  }

  void enter_directory() const {
    const std::string directory = invocation_.value(directory_option).value_or(pending_.directory);
    if (!is_directory(directory)) {
      throw Error(Reason::unreadable, "is not a folder", "say where the request's files are now with -C")
          .about(directory);
    }
    if (!is_same_file(directory, ".")) {
      invocation_.console().note("The files are in " + directory);
    }
    if (::chdir(directory.c_str()) != 0) {
      throw system_failure(Reason::unreadable, "enter", directory);
    }
  }

  /// Reports the others.
  [[nodiscard]] std::vector<std::size_t> unchanged_files() const {
    const std::vector<std::string>& files = pending_.files;
    std::vector<std::optional<Error>> problems(files.size());
    {
      Progress progress(invocation_.console(), "Reading");
      parallel_for(files.size(), invocation_.threads(), [&](std::size_t i) {
        problems[i] = attempt([&] { require_as_requested(files[i], pending_.request.files[i].digests); });
        progress.add(1.0 / static_cast<double>(files.size()));
      });
    }
    std::vector<std::size_t> unchanged;
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (problems[i]) {
        invocation_.console().fail(*problems[i], files[i]);
      } else {
        unchanged.push_back(i);
      }
    }
    return unchanged;
  }

  void write_beside_files(std::span<const std::size_t> unchanged, const BatchSignatures& signature) const {
    const std::vector<std::string>& files = pending_.files;
    std::vector<std::string> paths;
    for (const std::size_t i : unchanged) {
      paths.push_back(concat(files[i], signature_suffix));
    }
    const std::vector<std::optional<Error>> problems = write_signatures(
        paths, signature,
        {.armor = pending_.armor, .append = pending_.publishing.append, .threads = invocation_.threads()});
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (problems[i]) {
        invocation_.console().fail(problems[i]->about(paths[i]), files[unchanged[i]]);
      } else {
        report(files[unchanged[i]], paths[i], {});
      }
    }
  }

  /// `suites` has those that were found for earlier releases, by their folders.
  Publication prepare_release(std::size_t index, SuiteFinder& finder,
                              std::map<std::string, SuiteFolder>& suites) const {
    const auto& [operand, folder] = pending_.suites[index];
    if (index == 0 || pending_.suites[index - 1].operand != operand) {
      suites.clear();
      for (const SuiteFolder& found : finder.find(operand)) {
        suites[found.folder] = found;
      }
    }
    const auto suite = suites.find(folder);
    if (suite == suites.end() ||
        read_release(suite->second).digest != pending_.request.releases[index].release.digest) {
      throw Error(Reason::altered, "its release has changed since the request was created",
                  "create a new request");
    }
    return {suite->second, {pending_.key}, pending_.publishing, invocation_.now()};
  }

  void publish_release(const Publication& publication, const Block& block) const {
    const std::string& folder = publication.suite().folder;
    const std::string written = publication.publish({block});
    for (const std::string& warning : publication.warnings({block})) {
      invocation_.console().warn(concat(folder, ": ", warning));
    }
    report(folder, written, release_details(publication.release(), "", block.statement.date));
  }

  void report(const std::string& file, const std::string& signature, Json details) const {
    invocation_.console().succeed(file, concat(file, ": signed by key ", pending_.key.describe()),
                                  details.set("signature", signature).set("changed", true).merge(details_));
  }

  Invocation& invocation_;
  PendingRequest pending_;
  SigningPlan plan_;
  SigningPlan::Signed accepted_;
  Json details_;
  std::optional<LogFolder> log_;
};

void apply_response(Invocation& invocation) {
  const std::string& path = invocation.operands().front();
  const std::string folder = pending_folder(invocation);
  concerning(path, [&] {
    Response response =
        Response::decode(read_document(InputFile(path), response_limit, response_format).view());
    PendingRequest pending = PendingRequest::load(folder, response.request);
    invocation.console().note(concat("This answers request ", request_code(response.request), '.'));
    Application(invocation, std::move(pending), std::move(response)).run();
  });
}

} // namespace

Command request_apply_command() {
  return {"request apply",
          "RESP",
          "Check a response, and write its signatures",
          {pending_option, directory_option, log_option},
          apply_response};
}

} // namespace spxsign
