#include "repo/signing/service/remote_signer.hpp"

#include "core/base/secret.hpp"
#include "core/base/text.hpp"
#include "repo/os/process/process.hpp"
#include "repo/os/process/shell_command.hpp"
#include "repo/signing/service/call.hpp"
#include "repo/signing/service/unix_socket.hpp"

#include <algorithm>
#include <stdexcept>

namespace spxsign {
namespace {

/// For a command to end by itself once its input is closed.
constexpr Patience command_grace = std::chrono::seconds(2);

Request request_on_terms_of(const Statement& statement) {
  Request request{.scheme = statement.scheme,
                  .key = statement.key,
                  .expires = statement.expires,
                  .comment = statement.comment};
  fill_random(request.nonce.bytes);
  return request;
}

Request request_for_files(std::span<const Statement> statements, bool batch) {
  Request request = request_on_terms_of(statements.front());
  request.batch = batch;
  for (const Statement& statement : statements) {
    if (!is_file_kind(statement.kind) || statement.expires != request.expires ||
        statement.comment != request.comment) {
      throw std::logic_error("a request cannot ask for these statements");
    }
    request.files.push_back({statement.kind, statement.name, statement.digests, statement.package});
  }
  return request;
}

Request request_for_release(const Statement& statement, std::string_view text) {
  RequestedRelease requested{Release::parse(text), statement.keyring,
                             ReleasePlace::of(statement).value_or(ReleasePlace()).paths};
  // A field cannot be empty, and a statement spells the path of a flat repository in this way too.
  std::ranges::replace(requested.paths, std::string(), std::string("."));
  requested.date = requested.release.date ? std::nullopt : statement.date;
  Request request = request_on_terms_of(statement);
  request.releases.push_back(std::move(requested));
  return request;
}

} // namespace

/// One connection, from its greeting on.
class SignerLink::Line {
public:
  explicit Line(const SignerAddress& address)
      : socket_(address.way == SignerAddress::Way::socket
                    ? connect_to_socket(address.target, address.patience)
                    : Descriptor()),
        command_(socket_ ? nullptr
                         : std::make_unique<Process>(Launch{"/bin/sh", {"sh", "-c", "--", address.target}})),
        connection_(command_ ? command_->output() : socket_.get(),
                    command_ ? command_->input() : socket_.get()),
        channel_(connection_, "the signer", address.patience),
        key_(converse([&] { return receive_greeting(channel_); })) {}

  ~Line() {
    if (command_) {
      command_->end_within(command_grace);
    }
  }

  [[nodiscard]] const PublicKey& key() const { return key_; }

  /// A signer that has nothing to answer says nothing, unless it is hanging up.
  bool is_usable() {
    std::array<std::uint8_t, 1> byte{};
    return std::chrono::steady_clock::now() < usable_until_ &&
           !connection_.read(byte, deadline_after(Patience(0)));
  }

  BatchSignatures ask(const Request& request, const Contents& contents, unsigned threads) {
    return converse([&] { return ask_signer(channel_, key_, request, contents, threads); });
  }

private:
  template <class Step> std::invoke_result_t<Step> converse(const Step& step) {
    try {
      auto result = step();
      usable_until_ = deadline_after(signer_patience / 2);
      return result;
    } catch (const Error&) {
      const std::optional<int> status =
          command_ && channel_.has_ended() ? command_->end_within(command_grace) : std::nullopt;
      if (!status) {
        throw;
      }
      throw Error(Reason::unreadable,
                  concat("the signer's command ", describe_ending(*status), " before it answered"),
                  "see what it printed above; it must lead to 'spxsign serve --stdio'");
    }
  }

  const Descriptor socket_;
  const std::unique_ptr<Process> command_;
  DescriptorConnection connection_;
  Channel channel_;
  Deadline usable_until_;
  const PublicKey key_;
};

SignerLink::SignerLink(SignerAddress address)
    : address_(std::move(address)), idle_(std::make_unique<Line>(address_)), key_(idle_->key()) {}

SignerLink::~SignerLink() = default;

std::unique_ptr<SignerLink::Line> SignerLink::take_line() {
  std::unique_lock lock(mutex_);
  std::unique_ptr<Line> line = std::move(idle_);
  lock.unlock();
  if (!line || !line->is_usable()) {
    line = std::make_unique<Line>(address_);
  }
  if (line->key().fingerprint() != key_.fingerprint()) {
    throw Error(Reason::changed,
                concat("the signer had key ", key_.describe(), ", and now has ", line->key().describe()),
                "if that is intended, start again");
  }
  return line;
}

BatchSignatures SignerLink::ask(const Request& request, const Contents& contents, unsigned threads) {
  std::unique_ptr<Line> line = take_line();
  BatchSignatures blocks = line->ask(request, contents, threads);
  const std::lock_guard lock(mutex_);
  std::swap(idle_, line);
  return blocks;
}

Block RemoteSigner::sign(const Statement& statement, const Engine& engine) const {
  return sign_each({&statement, 1}, engine, {}).front();
}

Block RemoteSigner::sign_text(const Statement& statement, std::string_view text, const Engine& engine) const {
  return statement.kind == Kind::release ? link_->ask(request_for_release(statement, text), {}, 1)(0)
                                         : sign(statement, engine);
}

std::vector<Block> RemoteSigner::sign_each(std::span<const Statement> statements, const Engine& engine,
                                           const Contents& contents) const {
  const BatchSignatures block = link_->ask(request_for_files(statements, false), contents, engine.threads);
  std::vector<Block> blocks;
  blocks.reserve(statements.size());
  for (std::size_t i = 0; i < statements.size(); ++i) {
    blocks.push_back(block(i));
  }
  return blocks;
}

BatchSignatures RemoteSigner::sign_batch(std::vector<Statement> statements, Time /*created*/,
                                         const Engine& engine, const Contents& contents) const {
  return link_->ask(request_for_files(statements, true), contents, engine.threads);
}

} // namespace spxsign
