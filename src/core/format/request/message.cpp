#include "core/format/request/message.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr std::uint64_t protocol_version = 1;
constexpr std::string_view message_noun = "a message of 'spxsign serve'";
/// Of a refusal's cause and its hint. Escaping may make each three times as long.
constexpr std::size_t refusal_text_limit = 4 * kib;

struct MessageRule {
  std::string_view name;
  std::uint64_t limit;
};

/// In the order of MessageType.
constexpr std::array<MessageRule, 8> message_rules{{
    {"key", key_file_limit},
    {"wait", 0},
    {"want", kib},
    {"response", 64 * mib},
    {"evidence", served_evidence_limit},
    {"refusal", 64 * kib},
    {"request", served_request_limit},
    {"contents", INT64_MAX},
}};

Error bad_message(std::string_view what) {
  return {Reason::malformed, concat("sent ", what),
          "check that both sides run spxsign, with nothing between"};
}

void require_no_more_fields(const FieldReader& fields) {
  if (!fields.at_end()) {
    throw fields.problem("a line is out of place");
  }
}

} // namespace

std::string_view message_name(MessageType type) {
  return message_rules.at(static_cast<std::size_t>(type)).name;
}

MessageLine MessageLine::parse(std::string_view line) {
  take_until(line, '/');
  const std::optional<std::uint64_t> version = parse_number(take_until(line, ' '));
  if (version > protocol_version) {
    throw newer_format(message_noun, *version);
  }
  const auto* const rule = std::ranges::find(message_rules, take_until(line, ' '), &MessageRule::name);
  const std::optional<std::uint64_t> size = parse_number(line);
  if (version != protocol_version || rule == message_rules.end() || !size) {
    throw bad_message("a message with a damaged first line");
  }
  if (*size > rule->limit) {
    throw Error(Reason::limit,
                concat("sent a ", rule->name, " that exceeds the limit of ", size_text(rule->limit)),
                "sign fewer files at a time");
  }
  return {static_cast<MessageType>(rule - message_rules.begin()), *size};
}

std::string MessageLine::text() const {
  return concat(message_start, protocol_version, ' ', message_name(type), ' ', size, '\n');
}

std::string message_text(MessageType type, std::string_view body) {
  return concat(MessageLine{type, body.size()}.text(), body);
}

void require_servable(const Request& request) {
  if (request.releases.size() > (request.files.empty() ? 1U : 0U)) {
    throw bad_message("a request with a release and something else");
  }
  if (!request.batch && request.files.size() > most_served_signatures) {
    throw Error(Reason::limit,
                concat("a request may ask for at most ", most_served_signatures, " signatures"),
                "sign fewer files at a time, or use --batch");
  }
  // Each file's statement gets a copy of the comment.
  if (request.files.size() * request.comment.value_or("").size() > served_request_limit) {
    throw Error(Reason::limit,
                concat("the comments of a request exceed the limit of ", size_text(served_request_limit)),
                "sign fewer files at a time, or shorten the comment");
  }
}

std::string encode_wanted(const ContentsWanted& wanted) {
  return FieldWriter().add("File", wanted.file).add("Listed", wanted.listed).text();
}

ContentsWanted decode_wanted(std::string_view text, std::size_t files) {
  FieldReader fields(text, Reason::malformed, message_noun);
  ContentsWanted wanted{static_cast<std::size_t>(fields.number("File", 0, INT32_MAX))};
  if (wanted.file >= files) {
    throw fields.bad_value("File");
  }
  if (fields.next_is("Listed")) {
    wanted.listed = static_cast<std::size_t>(fields.number("Listed", 0, INT32_MAX));
  }
  require_no_more_fields(fields);
  return wanted;
}

std::string encode_evidence(const std::vector<Evidence>& evidence) {
  std::string text;
  for (const Evidence& piece : evidence) {
    text += piece.text();
  }
  return text;
}

std::vector<Evidence> decode_evidence(std::string_view text) {
  std::vector<Evidence> evidence;
  while (std::optional<Evidence> piece = Evidence::take(text)) {
    evidence.push_back(std::move(*piece));
  }
  if (!text.empty()) {
    throw bad_message("damaged evidence");
  }
  return evidence;
}

std::string encode_refusal(const Error& error) {
  FieldWriter fields;
  fields.add("Status", is_refusal(error) ? "3" : "4").add("Reason", reason_word(error.reason()));
  fields.add("Cause", error.message().substr(0, refusal_text_limit));
  if (!error.hint().empty()) {
    fields.add("Hint", error.hint().substr(0, refusal_text_limit));
  }
  return fields.text();
}

Error decode_refusal(std::string_view text) {
  FieldReader fields(text, Reason::malformed, message_noun);
  const bool refused = fields.one_of("Status", {"3", "4"}) == "3";
  const std::string word = fields.text("Reason");
  // These two stand in for a word of another status, or of a later version.
  Reason reason = refused ? Reason::scope : Reason::unreadable;
  for (int number = 0; number <= static_cast<int>(Reason::internal); ++number) {
    const auto known = static_cast<Reason>(number);
    reason = reason_word(known) == word && exit_status(known) == exit_status(reason) ? known : reason;
  }
  std::string cause = concat(refused ? "the signer refused: " : "the signer failed: ", fields.text("Cause"));
  std::string hint = fields.optional_text("Hint").value_or("ask whoever runs the signer");
  require_no_more_fields(fields);
  return {reason, std::move(cause), std::move(hint)};
}

} // namespace spxsign
