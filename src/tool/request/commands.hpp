// The `request` commands, and what they share.
#pragma once

#include "core/format/request/request.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

inline constexpr Option pending_option{
    "--pending", "DIR", "Where requests are remembered (default: ~/.local/state/spxsign/requests)"};

std::string pending_folder(const Invocation& invocation);

/// `path`, or in a folder a name that any medium takes: "CODE.`suffix`".
std::string carried_path(const std::string& path, const RequestDigest& digest, std::string_view suffix);

/// Throws if `path` holds anything but an earlier file of that format: -o is easily given a key or a package.
void require_replaceable(const std::string& path, const Format& format);

/// "3 files and 1 release"
std::string describe_contents(const Request& request);
Json request_details(const Request& request, const RequestDigest& digest);

Command request_create_command();
Command request_sign_command();
Command request_apply_command();

} // namespace spxsign
