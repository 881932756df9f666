// URIs as apt reads them (contrib/strutl.cc), and the names that it gives their files.
#pragma once

#include <string>
#include <string_view>

namespace spxsign::apt {

/// What a scheme starts with when our transport is to stand in front of it.
inline constexpr std::string_view transport_prefix = "spx+";

/// Writes as %xx each byte of `special`, the percent sign, the space, and all that is not printable ASCII.
std::string quote(std::string_view text, std::string_view special = "");
std::string unquote(std::string_view text);

/// A suite or a file name as apt puts it into a URI.
std::string encode_path(std::string_view path);

struct Uri {
  /// Throws if `text` has no scheme.
  static Uri parse(std::string_view text);

  [[nodiscard]] std::string text() const;
  /// Without user and password: fit for a message or a public file.
  [[nodiscard]] std::string shown() const;
  /// The scheme, the host and the port.
  [[nodiscard]] std::string site() const;
  /// `relative`, which is encoded already, below this directory.
  [[nodiscard]] Uri operator/(std::string_view relative) const;
  /// Equal for the spellings of one repository. The scheme is left out, as it is from apt's file names.
  [[nodiscard]] std::string identity() const;
  /// The same, but a default port stays if it was written, as it does in apt's file names.
  [[nodiscard]] std::string identity_with_port() const;
  /// Its name in apt's lists directory.
  [[nodiscard]] std::string list_name() const;

  [[nodiscard]] bool is_web() const { return scheme == "http" || scheme == "https"; }
  [[nodiscard]] bool is_tor() const { return scheme == "tor+http" || scheme == "tor+https"; }
  /// Whether apt's method for it downloads one file when it is asked to, so that we can stand in front of it.
  [[nodiscard]] bool is_remote() const { return is_web() || is_tor() || scheme == "s3"; }
  [[nodiscard]] bool is_local() const { return scheme == "file" || scheme == "copy"; }
  [[nodiscard]] bool is_mirror_list() const { return scheme == "mirror+file" || scheme == "mirror+copy"; }

  /// Whether it was written with the transport's prefix. No member function puts that back.
  bool prefixed = false;
  std::string scheme;
  std::string credentials;
  /// Without the brackets of an IPv6 address.
  std::string host;
  std::string port;
  std::string path;
};

} // namespace spxsign::apt
