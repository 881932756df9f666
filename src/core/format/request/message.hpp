// The messages between `spxsign serve` and its callers: a line with a type and a size, then that many bytes.
#pragma once

#include "core/format/request/response.hpp"
#include "core/format/statement/contents.hpp"

namespace spxsign {

/// What every message starts with, before the protocol's version.
inline constexpr std::string_view message_start = "spxsign-serve/";
inline constexpr std::size_t message_line_limit = 64;
/// Has room for the largest release.
inline constexpr std::size_t served_request_limit = 16 * mib;
/// In one request. A batch needs one.
inline constexpr std::size_t most_served_signatures = 256;
/// For one file or release.
inline constexpr std::size_t served_evidence_limit = 256 * kib;

enum class MessageType {
  // From the signer.
  key,      ///< its public key file, as a greeting
  wait,     ///< nothing; it is still at work
  want,     ///< a ContentsWanted
  response, ///< a Response, which one `evidence` follows for each file or release
  evidence, ///< what stands after that one's block in a signature file; may be empty
  refusal,  ///< an Error, after which the signer hangs up
  // From the caller.
  request,  ///< a Request
  contents, ///< the file that was wanted
};

std::string_view message_name(MessageType type);

struct MessageLine {
  /// `line` is without its end. Throws for a size over the limit of its type.
  static MessageLine parse(std::string_view line);
  /// With its end.
  [[nodiscard]] std::string text() const;

  MessageType type = MessageType::wait;
  std::uint64_t size = 0;
};

/// The line and the body.
std::string message_text(MessageType type, std::string_view body);

/// Throws unless a signer takes this in one request: some files or one release, within the limits.
void require_servable(const Request& request);

std::string encode_wanted(const ContentsWanted& wanted);
/// `files` is how many the request has.
ContentsWanted decode_wanted(std::string_view text, std::size_t files);

std::string encode_evidence(const std::vector<Evidence>& evidence);
std::vector<Evidence> decode_evidence(std::string_view text);

std::string encode_refusal(const Error& error);
/// Its status is 3 or 4, whatever the signer says.
Error decode_refusal(std::string_view text);

} // namespace spxsign
