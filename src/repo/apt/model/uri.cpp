#include "repo/apt/model/uri.hpp"

#include "core/base/error.hpp"
#include "core/base/percent.hpp"
#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

void parse_authority(Uri& uri, std::string_view authority) {
  if (const std::size_t at = authority.rfind('@'); at != std::string_view::npos) {
    uri.credentials = authority.substr(0, at);
    authority.remove_prefix(at + 1);
  }
  const std::size_t colon = authority.rfind(':');
  if (colon != std::string_view::npos && !authority.ends_with(']')) {
    const std::string_view port = authority.substr(colon + 1);
    uri.port = port.substr(std::min(port.find_first_not_of('0'), port.size()));
    authority = authority.substr(0, colon);
  }
  uri.host = trim(authority, "[]");
}

std::string port_suffix(const Uri& uri) { return uri.port.empty() ? "" : ":" + uri.port; }

} // namespace

std::string quote(std::string_view text, std::string_view special) {
  return percent_encode(text, [&](char c) {
    const auto byte = static_cast<std::uint8_t>(c);
    return byte <= ' ' || byte >= 0x7f || c == '%' || special.find(c) != std::string_view::npos;
  });
}

std::string unquote(std::string_view text) { return percent_decode(text); }

std::string encode_path(std::string_view path) { return quote(path, "+~"); }

Uri Uri::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == 0 || colon == std::string_view::npos) {
    throw Error(Reason::malformed, concat('"', text, "\" is not a URI"),
                "write it as in apt's sources, such as https://example.org/debian or file:/srv/debian");
  }
  Uri uri{.prefixed = text.starts_with(transport_prefix)};
  uri.scheme = text.substr(0, colon).substr(uri.prefixed ? transport_prefix.size() : 0);
  text.remove_prefix(colon + 1);
  text.remove_prefix(text.starts_with("//") ? 2 : 0);
  const std::size_t slash = std::min(text.find('/'), text.size());
  parse_authority(uri, text.substr(0, slash));
  uri.path = slash == text.size() ? "/" : text.substr(slash);
  return uri;
}

std::string Uri::text() const {
  if (host.empty()) {
    return concat(scheme, ':', path);
  }
  const bool bracketed = host.find(':') != std::string::npos;
  return concat(scheme, "://", credentials, credentials.empty() ? "" : "@",
                bracketed ? concat('[', host, ']') : host, port_suffix(*this), path);
}

std::string Uri::shown() const {
  Uri bare = *this;
  bare.credentials.clear();
  return bare.text();
}

Uri Uri::operator/(std::string_view relative) const {
  Uri below = *this;
  below.path = concat(path, path.ends_with('/') ? "" : "/", relative);
  return below;
}

std::string Uri::identity() const {
  std::string name = lower_case(host) + port_suffix(*this);
  const std::string decoded = unquote(path);
  for (const std::string_view step : split(decoded, "/")) {
    name += step == "." ? "" : concat('/', step);
  }
  return name + '/';
}

std::string Uri::list_name() const {
  std::string name = quote(concat(host, port_suffix(*this), path), "\\|{}[]<>\"^~_=!@#$&*");
  std::ranges::replace(name, '/', '_');
  return name;
}

} // namespace spxsign::apt
