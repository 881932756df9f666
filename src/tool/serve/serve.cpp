// spxsign serve
#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/path.hpp"
#include "repo/signing/overwrite.hpp"
#include "repo/signing/service/caller.hpp"
#include "repo/signing/service/listener.hpp"
#include "repo/signing/use_counter.hpp"
#include "tool/commands.hpp"
#include "tool/key/passphrase.hpp"
#include "tool/key/shares.hpp"
#include "tool/key/unlock.hpp"
#include "tool/serve/policy_options.hpp"
#include "tool/sign/logging.hpp"
#include "tool/sign/revoked.hpp"

#include <algorithm>
#include <climits>
#include <ctime>

#include <sys/stat.h>
#include <unistd.h>

namespace spxsign {
namespace {

constexpr Option stdio_option{"--stdio", "", "Serve one caller on standard input and output"};
constexpr Option socket_option{"--socket", "PATH", "Serve all who connect to this Unix socket"};
constexpr Option journal_option{"--journal", "FILE", "Record each file and release here before signing it"};

std::optional<SigningJournal> open_journal(const Invocation& invocation, const KeySource& key) {
  const std::optional<std::string> path = invocation.value(journal_option);
  const std::array own_files{key.name(), invocation.value(counter_option).value_or(counter_path(key.name())),
                             invocation.value(global::passphrase_file).value_or("")};
  if (!path) {
    return std::nullopt;
  }
  const bool is_in_use =
      std::ranges::any_of(own_files, [&](const std::string& own) { return is_same_file(*path, own); });
  const auto is_not_ours = [](std::string_view format, std::uint64_t) { return format.empty(); };
  if (path == standard_stream || is_in_use ||
      failure_among({Reason::usage}, [&] { require_other_file(*path, {}, is_not_ours); })) {
    throw usage_error("cannot be the journal", "give the journal a file of its own").about(*path);
  }
  return SigningJournal(*path);
}

/// This does not go through the console, which is for the main thread.
void warn_from_thread(std::string_view warning) {
  write_stderr(concat("warning: ", printable(warning), '\n'));
}

/// The folder is read anew for each request, so that other witnesses need no restart.
void log_for_caller(const std::string& folder, std::span<Block> blocks) {
  const LogFolder log(folder);
  const auto receipt = append_to_log(log, blocks.size(), [&](std::size_t i) { return blocks[i]; });
  for (const std::string& warning : receipt->warnings()) {
    warn_from_thread(warning);
  }
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    blocks[i] = receipt->proved(i, std::move(blocks[i]));
  }
}

/// The unlocked key, and the service that signs with it.
class OpenService {
public:
  /// All else is checked before the passphrase is asked for.
  explicit OpenService(Invocation& invocation)
      : policy_(chosen_policy(invocation)), key_(invocation, KeyNeed::files_and_releases),
        journal_(open_journal(invocation, key_)), log_(chosen_log(invocation)), signer_(key_.signer({}, 0)),
        service_{.signer = *signer_,
                 .engine = invocation.engine(),
                 .clock = [] { return Time{std::time(nullptr)}; },
                 .policy = policy_,
                 .journal = journal_,
                 .require_room = [this](std::uint64_t signatures) { require_room(signatures); }} {
    check_not_revoked(invocation, key_.public_key());
    if (log_) {
      service_.add_evidence = [this](std::span<Block> blocks) { log_for_caller(log_->name(), blocks); };
    }
  }

  [[nodiscard]] const SigningService& get() const { return service_; }

private:
  void require_room(std::uint64_t signatures) const {
    if (const std::optional<std::string> warning = key_.require_room(signatures)) {
      warn_from_thread(*warning);
    }
  }

  const RequestPolicy policy_;
  const KeySource key_;
  const std::optional<SigningJournal> journal_;
  const std::optional<LogFolder> log_;
  const std::unique_ptr<Signer> signer_;
  SigningService service_;
};

/// Whether `path` is standard input or output, under whatever name.
bool leads_to_caller(const std::string& path) {
  const auto is_descriptor = [&](int descriptor) {
    struct stat named{};
    struct stat opened{};
    return ::stat(path.c_str(), &named) == 0 && ::fstat(descriptor, &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
  };
  return path == standard_stream || is_descriptor(STDIN_FILENO) || is_descriptor(STDOUT_FILENO);
}

void require_stdio_free(const Invocation& invocation) {
  if (::isatty(STDIN_FILENO) != 0 || ::isatty(STDOUT_FILENO) != 0) {
    throw usage_error("--stdio is for a program to talk to, not a terminal",
                      "name this command with -k exec:COMMAND, and run ssh without -t");
  }
  std::vector<std::string> sources = invocation.values(share_option);
  for (const Option& option : {key_option, shared_key_option, global::passphrase_file}) {
    sources.push_back(invocation.value(option).value_or(""));
  }
  if (const std::optional<std::uint64_t> number = invocation.number(global::passphrase_fd, 0, INT_MAX)) {
    sources.push_back(concat("/proc/self/fd/", *number));
  }
  if (std::ranges::any_of(sources, leads_to_caller)) {
    throw usage_error("with --stdio, standard input is the caller's",
                      "take the key and its passphrase from elsewhere");
  }
}

void serve_stdio(Invocation& invocation) {
  Console& console = invocation.console();
  console.reserve_stdout();
  require_stdio_free(invocation);
  DescriptorConnection connection(STDIN_FILENO, STDOUT_FILENO);
  Channel channel(connection, "the caller", signer_patience);

  const std::optional<Error> failure = attempt([&] {
    std::optional<Pulse> pulse(channel);
    const std::string caller = describe_stdio_caller();
    const OpenService open(invocation);
    pulse.reset();
    open.get().serve(channel, caller);
  });
  if (failure) {
    // Standard error is the caller's too, and would show the refusal a second time.
    send_refusal(channel, *failure) ? console.lower_status(failure->reason()) : console.fail(*failure);
  }
}

ListeningSocket open_socket(const Invocation& invocation) {
  if (ListeningSocket::was_passed()) {
    return {};
  }
  if (!invocation.has(socket_option)) {
    throw usage_error("--stdio or --socket is missing");
  }
  return ListeningSocket(invocation.required(socket_option));
}

void serve_callers(Invocation& invocation) {
  Console& console = invocation.console();
  const ListeningSocket socket = open_socket(invocation);
  if (const auto named = invocation.value(socket_option);
      named && real_path(*named) != real_path(socket.path())) {
    throw usage_error(concat("systemd passed the socket ", socket.path(), ", not ", *named),
                      "leave out --socket");
  }
  const OpenService open(invocation);
  const SigningService& service = open.get();
  const PublicKey& key = service.signer.public_key();
  console.succeed(socket.path(),
                  concat(socket.path(), ": key ", key.describe(), " signs ", service.policy.scope.describe(),
                         service.journal ? "" : "; no journal is kept"),
                  Json().set("key", to_hex(key.fingerprint())).set("changed", true));
  console.flush();
  // This does not go through the console, which is for the main thread.
  serve_socket(service, socket, [](std::string_view caller, const Error& error) {
    write_stderr(printable(concat("refused ", caller, ": ", error.message())) + '\n');
  });
}

void run_serve(Invocation& invocation) {
  forbid_tracing();
  invocation.at_most_one_of({stdio_option, socket_option});
  invocation.has(stdio_option) ? serve_stdio(invocation) : serve_callers(invocation);
}

} // namespace

std::vector<Command> serve_commands() {
  return {{"serve", "", "Hold a key, and sign for others within a scope",
           with_policy_options(key_options({stdio_option, socket_option, journal_option, log_option})),
           run_serve}};
}

} // namespace spxsign
