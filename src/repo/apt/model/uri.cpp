#include "repo/apt/model/uri.hpp"

#include "core/base/error.hpp"
#include "core/base/percent.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <cstdlib>

namespace spxsign::apt {
namespace {

/// The path starts at the first slash that is not between brackets.
std::size_t authority_size(std::string_view text) {
  bool bracketed = false;
  const std::string_view::const_iterator end = std::ranges::find_if(text, [&](char c) {
    bracketed = c == '[' || (bracketed && c != ']');
    return c == '/' && !bracketed;
  });
  return static_cast<std::size_t>(end - text.begin());
}

void parse_authority(Uri& uri, std::string_view authority) {
  if (const std::size_t at = authority.rfind('@'); at != std::string_view::npos && at > 0) {
    uri.credentials = authority.substr(0, at);
    authority.remove_prefix(at + 1);
  }
  if (const std::size_t last = authority.find_last_of(":]");
      last != std::string_view::npos && authority[last] == ':') {
    // apt reads as many digits as there are, and takes 0 for no port.
    const auto number =
        static_cast<unsigned>(std::strtol(std::string(authority.substr(last + 1)).c_str(), nullptr, 10));
    uri.port = number == 0 ? "" : concat(number);
    authority = authority.substr(0, last);
  }
  uri.host = authority;
  std::erase_if(uri.host, [](char c) { return c == '[' || c == ']'; });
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
  const std::size_t slash = authority_size(text);
  parse_authority(uri, text.substr(0, slash));
  uri.path = slash == text.size() ? "/" : text.substr(slash);
  return uri;
}

std::string Uri::text() const {
  if (host.empty()) {
    return concat(scheme, ':', path);
  }
  const bool bracketed = host.find_first_of("/:") != std::string::npos;
  return concat(scheme, "://", credentials, credentials.empty() ? "" : "@",
                bracketed ? concat('[', host, ']') : host, port_suffix(*this), path);
}

std::string Uri::shown() const {
  Uri bare = *this;
  bare.credentials.clear();
  return bare.text();
}

std::string Uri::site() const { return Uri{.scheme = scheme, .host = host, .port = port}.text(); }

Uri Uri::operator/(std::string_view relative) const {
  Uri below = *this;
  below.path = concat(path, path.ends_with('/') ? "" : "/", relative);
  return below;
}

std::string Uri::identity() const {
  Uri usual = *this;
  usual.port = port == (scheme == "http" ? "80" : scheme == "https" ? "443" : "") ? "" : port;
  return usual.identity_with_port();
}

std::string Uri::identity_with_port() const {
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
