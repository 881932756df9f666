// Valid files of every format, made at run time from fixed seeds. Fuzzing and the unit tests start from them.
#pragma once

#include "core/format/key/secret_key.hpp"
#include "core/format/keyring/keyring_file.hpp"
#include "core/format/request/response.hpp"
#include "core/format/share/share_file.hpp"
#include "core/format/share/transcript.hpp"
#include "repo/signing/pending.hpp"

namespace spxsign::sample {

/// 2027-01-05T10:00:00Z
inline constexpr Time now{1'799'143'200};
inline constexpr std::string_view quick_algorithm = "SLH-DSA-SHA2-128f";
inline constexpr std::string_view release_text =
    "Origin: Example\nSuite: stable\nCodename: alpha\nDate: Tue, 05 Jan 2027 10:00:00 UTC\n"
    "Valid-Until: Tue, 12 Jan 2027 11:00:00 +0100\nSHA256:\n"
    " e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855 0 main/binary-all/Packages\n";
inline constexpr std::string_view control_text =
    "Package: hello\nVersion: 1:2.10-3\nArchitecture: amd64\nDescription: greets\n the world\n";

/// From the seed that is 32 times `number`.
SecretKey secret_key(std::uint8_t number = 1, std::string_view algorithm = quick_algorithm);
/// Deterministic, and made once.
const Signer& signer(std::uint8_t number = 1, std::string_view algorithm = quick_algorithm);

/// About the bytes "hello\n", with all the fields that its kind may have.
Statement statement(Kind kind, const PublicKey& key = signer().public_key());
Block block(Kind kind, const Signer& by = signer());
/// The complete signatures of three files.
std::vector<Block> batch(const Signer& by = signer());

/// Two versions, of which the second changes the root from `root` to key 2.
KeyringFile keyring(const Signer& root = signer());
std::string transcript(const Signer& by = signer());
Request request(const PublicKey& key = signer().public_key());
Response response(const Signer& by = signer());
/// Of `request`, with every field.
PendingRequest pending();
/// Two of these three give the seed of key 1.
std::vector<Share> shares();

/// A ustar header and its data. `type` is the header's flag: '0' for a file.
std::string tar_entry(std::string_view name, std::string_view data, char type = '0',
                      std::string_view link = "");
/// With the end marker.
std::string tar(const std::string& entries);
std::string ar_member(std::string_view name, std::string_view data);
/// A whole package around a control member.
std::string deb(std::string_view control_archive, std::string_view member_name = "control.tar");
std::string deb_with_control(std::string_view control = control_text);
/// `filter` is libarchive's name for it: gzip, bzip2, xz, lzma, zstd or lz4.
std::string compressed(std::string_view data, const char* filter);

/// ASCII text in little-endian UTF-16, with its byte-order mark.
std::string utf16(std::string_view ascii);
/// With each `from` replaced. Throws if there is none, so that no test checks an edit that did not happen.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

inline std::string text_of(ByteView bytes) { return std::string(as_text(bytes)); }

} // namespace spxsign::sample
