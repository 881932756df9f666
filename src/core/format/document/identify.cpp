#include "core/format/document/identify.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr std::size_t longest_type_line = 64;

struct Lookalike {
  std::string_view mark;
  std::string_view noun;
  std::string_view hint;
};

constexpr std::string_view other_tool =
    "ask for the file that spxsign made; this one belongs to another tool";
constexpr std::string_view failed_download =
    "a download probably failed: check the address, the proxy and the login";
constexpr std::string_view check_operands = "check the order of the options and operands";

/// Marks that may stand anywhere near the start, in any letter case.
constexpr std::array quoted_marks{
    Lookalike{"<!doctype html", "an HTML page", failed_download},
    Lookalike{"<html", "an HTML page", failed_download},
    Lookalike{"<?xml", "an XML page", failed_download},
    Lookalike{"-----BEGIN PGP SIGN", "an OpenPGP signature", other_tool},
    Lookalike{"-----BEGIN PGP PUBLIC", "an OpenPGP public key", other_tool},
    Lookalike{"-----BEGIN PGP PRIVATE", "an OpenPGP secret key", other_tool},
    Lookalike{"-----BEGIN SSH SIGNATURE", "an OpenSSH signature", other_tool},
    Lookalike{"-----BEGIN OPENSSH", "an OpenSSH secret key", other_tool},
    Lookalike{"PRIVATE KEY-----", "a PEM secret key",
              "if it is an SLH-DSA key, convert it with 'spxsign key import'"},
    Lookalike{"PUBLIC KEY-----", "a PEM public key",
              "if it is an SLH-DSA key, convert it with 'spxsign key import'"},
    Lookalike{"\ntrusted comment:", "a minisign signature", other_tool},
    Lookalike{"untrusted comment:", "a minisign or signify file", other_tool},
    Lookalike{"git-lfs.github.com/spec", "a Git LFS pointer", "run 'git lfs pull'"},
};

constexpr std::array leading_marks{
    Lookalike{"!<arch>\n", "a Debian package or another ar archive", check_operands},
    Lookalike{"\x1f\x8b", "a gzip file", check_operands},
    Lookalike{"\xfd\x37zXZ", "an xz file", check_operands},
    Lookalike{"\x88", "a binary OpenPGP signature", other_tool},
    Lookalike{"\x89\x01", "a binary OpenPGP signature", other_tool},
    Lookalike{"\x89\x02", "a binary OpenPGP signature", other_tool},
    Lookalike{"\xc2", "a binary OpenPGP signature", other_tool},
    Lookalike{"\x98", "a binary OpenPGP key", other_tool},
    Lookalike{"\x99", "a binary OpenPGP key", other_tool},
};

std::string format_in(std::string_view text) {
  const std::size_t armor = text.find(armor_begin);
  for (std::size_t at = text.find(type_prefix); at < armor; at = text.find(type_prefix, at + 1)) {
    const std::string_view rest = text.substr(at, longest_type_line);
    const std::string_view type = rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz-"));
    const std::string_view after = rest.substr(type.size());
    if (after.size() > 2 && after.starts_with(": ") && after[2] >= '0' && after[2] <= '9') {
      return std::string(type);
    }
  }
  return armor == std::string_view::npos ? "" : std::string(signature_type);
}

} // namespace

std::string file_format(ByteView bytes) { return format_in(as_text(bytes).substr(0, identifying_start)); }

Error wrong_file(ByteView bytes, std::string_view wanted, Reason reason) {
  const auto is = [&](std::string_view noun, std::string_view hint) {
    return Error(reason, concat("is ", noun, ", not ", wanted), std::string(hint));
  };
  const std::string_view text = as_text(bytes).substr(0, identifying_start);
  if (trim(text).empty()) {
    return is("empty", "check the step that should have written it");
  }
  const std::string format = format_in(text);
  if (format == "spxsign-secret-key") {
    return is("a secret key",
              "keep it private, and give the .pub file; 'spxsign key public' writes that again");
  }
  if (!format.empty()) {
    std::string noun = "a " + format.substr(type_prefix.size());
    std::ranges::replace(noun, '-', ' ');
    return is(noun, "give the right file; 'spxsign inspect' says what a file is");
  }
  for (const Lookalike& other : quoted_marks) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (equal_ignoring_case(text.substr(at, other.mark.size()), other.mark)) {
        return is(other.noun, other.hint);
      }
    }
  }
  for (const Lookalike& other : leading_marks) {
    if (text.starts_with(other.mark)) {
      return is(other.noun, other.hint);
    }
  }
  if (text.find('\0') != std::string_view::npos) {
    return {reason, concat("is not ", wanted),
            "check that it is the right file; text in UTF-16 needs its byte-order mark, or save it as UTF-8"};
  }
  return {reason, concat("is not ", wanted),
          "check that it is the right file, and get it again from its source"};
}

Error newer_format(std::string_view noun, std::uint64_t version) {
  return {Reason::unsupported,
          concat("is ", noun, " in format ", version, ", which is newer than this program"),
          "upgrade spxsign"};
}

} // namespace spxsign
