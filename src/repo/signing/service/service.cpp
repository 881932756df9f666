#include "repo/signing/service/service.hpp"

#include "core/base/failure.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// Estimates. A request and its statements take this many times the size of its text, and each comment and
/// signature is in memory this often.
constexpr std::uint64_t request_memory_factor = 32;
constexpr std::uint64_t copies_in_memory = 6;

Contents contents_from_caller(Channel& channel) {
  return [&channel](const ContentsWanted& wanted, const ContentsReader& reader) {
    channel.send(message_text(MessageType::want, encode_wanted(wanted)));
    const std::uint64_t size = channel.expect(channel.next(), MessageType::contents);
    reader(size, channel.stream(size));
  };
}

/// One for each of the plan's subjects. The signer may be another service, with a policy of its own.
std::vector<Block> sign_subjects(const SigningService& service, const Request& request,
                                 const SigningPlan& plan, const Contents& contents) {
  const std::vector<Statement>& subjects = plan.subjects();
  if (request.files.empty()) {
    return {
        service.signer.sign_text(subjects.front(), request.releases.front().release.text, service.engine)};
  }
  if (!request.batch) {
    return service.signer.sign_each(subjects, service.engine, contents);
  }
  const BatchSignatures leaf =
      service.signer.sign_batch(subjects, subjects.front().created, service.engine, contents);
  std::vector<Block> blocks;
  blocks.reserve(subjects.size());
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    blocks.push_back(leaf(i));
  }
  return blocks;
}

/// The caller builds the statements too, so it needs only their time, the signatures and the evidence.
std::string answer_text(const Request& request, const std::vector<Block>& blocks) {
  const Block& first = blocks.front();
  Response response{request.digest(), first.statement.created};
  if (first.batch) {
    response.signatures.push_back(first.batch->proof);
  }
  std::string evidence;
  for (const Block& block : blocks) {
    if (!block.batch) {
      response.signatures.push_back(block.proof);
    }
    evidence += message_text(MessageType::evidence, encode_evidence(block.evidence));
  }
  return message_text(MessageType::response, response.text()) + evidence;
}

/// Reads the body of a request, and answers it. Returns false if the caller has hung up.
bool answer_request(const SigningService& service, Channel& channel, std::string_view caller,
                    const MemoryAccount& memory, std::uint64_t size) {
  // A caller that only announces a large request takes nothing from the others.
  std::string text = channel.body(std::min(size, petty_memory / request_memory_factor));
  std::optional<Pulse> pulse(channel);
  const MemoryShare for_request(memory, MemoryUse::request, request_memory_factor * size);
  text += channel.body(size - text.size());
  const Request request = concerning("the request", [&] { return Request::decode(as_bytes(text)); });
  require_servable(request);

  const MemoryShare for_comments(memory, MemoryUse::comments,
                                 copies_in_memory * request.files.size() *
                                     request.comment.value_or("").size());
  const Contents contents = contents_from_caller(channel);
  const Time now = service.clock();
  const SigningPlan plan(request, service.signer.public_key(), now);
  service.policy.require_allows(request, plan, contents, now, memory);

  const MemoryShare for_answer(memory, MemoryUse::answer,
                               copies_in_memory * plan.to_sign().size() * plan.key().scheme().signature_size);
  service.require_room(plan.to_sign().size());
  if (service.journal) {
    service.journal->record(request, plan, caller, service.clock());
  }
  std::vector<Block> blocks = sign_subjects(service, request, plan, contents);
  service.add_evidence(blocks);
  const std::string answer = answer_text(request, blocks);
  pulse.reset();
  return channel.send(answer);
}

} // namespace

void SigningService::serve(Channel& channel, std::string_view caller, const MemoryAccount& memory) const {
  channel.send(message_text(MessageType::key, encode_public_key(signer.public_key())));
  while (const std::optional<MessageLine> line = channel.next()) {
    if (!answer_request(*this, channel, caller, memory, channel.expect(line, MessageType::request))) {
      return;
    }
  }
}

bool send_refusal(Channel& channel, const Error& error) {
  bool sent = false;
  best_effort([&] { sent = channel.send(message_text(MessageType::refusal, encode_refusal(error))); });
  return sent;
}

} // namespace spxsign
