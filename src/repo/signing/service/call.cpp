#include "repo/signing/service/call.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// Passes over signs of life, and throws a refusal.
std::optional<MessageLine> next_from_signer(Channel& channel) {
  for (;;) {
    const std::optional<MessageLine> line = channel.next();
    if (line && line->type == MessageType::refusal) {
      throw decode_refusal(channel.body(line->size));
    }
    if (!line || line->type != MessageType::wait) {
      return line;
    }
  }
}

std::string receive_from_signer(Channel& channel, MessageType type) {
  return channel.body(channel.expect(next_from_signer(channel), type));
}

/// Stops early if the signer hangs up. What it said last will tell why.
void send_contents(Channel& channel, std::uint64_t size, const Source& source) {
  bool is_heard = channel.send(MessageLine{MessageType::contents, size}.text());
  Buffer piece(64 * kib);
  while (is_heard && size > 0) {
    piece.resize(static_cast<std::size_t>(std::min<std::uint64_t>(piece.size(), size)));
    if (read_fully(source, piece) < piece.size()) {
      throw Error(Reason::changed, "a file shrank while it was being sent to the signer",
                  "wait until it is complete, then try again");
    }
    is_heard = channel.send(as_text(piece));
    size -= piece.size();
  }
}

Response receive_response(Channel& channel, const Request& request, const Contents& contents) {
  std::optional<MessageLine> line = next_from_signer(channel);
  for (; contents && line && line->type == MessageType::want; line = next_from_signer(channel)) {
    contents(decode_wanted(channel.body(line->size), request.files.size()),
             [&](std::uint64_t size, const Source& source) { send_contents(channel, size, source); });
  }
  const std::string text = channel.body(channel.expect(line, MessageType::response));
  return concerning("the signer's response", [&] { return Response::decode(as_bytes(text)); });
}

struct CheckedAnswer {
  SigningPlan plan;
  SigningPlan::Signed signatures;
  std::vector<std::vector<Evidence>> evidence;
};

} // namespace

PublicKey receive_greeting(Channel& channel) {
  const std::string text = receive_from_signer(channel, MessageType::key);
  return concerning("the signer's key", [&] { return decode_public_key(as_bytes(text)); });
}

BatchSignatures ask_signer(Channel& channel, const PublicKey& key, const Request& request,
                           const Contents& contents, unsigned threads) {
  require_servable(request);
  const std::string text = request.text();
  if (text.size() > served_request_limit) {
    throw Error(Reason::limit, over_limit("a request to a signer", served_request_limit).cause(),
                "sign fewer files at a time");
  }
  channel.send(message_text(MessageType::request, text));

  Response response = receive_response(channel, request, contents);
  const auto answer = std::make_shared<CheckedAnswer>(CheckedAnswer{{request, key, response.created}});
  if (response.request != request.digest()) {
    throw Error(Reason::invalid, "the signer answered another request", "tell whoever runs the signer");
  }
  answer->signatures = concerning(
      "the signer's response", [&] { return answer->plan.accept(std::move(response.signatures), threads); });
  while (answer->evidence.size() < answer->plan.subjects().size()) {
    answer->evidence.push_back(decode_evidence(receive_from_signer(channel, MessageType::evidence)));
  }
  return [answer](std::size_t subject) {
    Block block = answer->plan.block_for(subject, answer->signatures);
    block.evidence = answer->evidence[subject];
    return block;
  };
}

} // namespace spxsign
