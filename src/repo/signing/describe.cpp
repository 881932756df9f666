#include "repo/signing/describe.hpp"

#include "core/format/document/identify.hpp"
#include "repo/debian/deb.hpp"
#include "repo/debian/tar.hpp"
#include "repo/os/compression/decompress.hpp"

#include <algorithm>

namespace spxsign {

namespace {

/// What a failed download leaves under an archive's name.
bool is_mere_text(ByteView start) {
  return !as_text(start).starts_with("!<arch>") &&
         std::ranges::none_of(start, [](std::uint8_t byte) { return byte < '\t' || byte == 0x1f; });
}

} // namespace

Statement describe_file(const InputFile& file, const std::string& name, const PublicKey& key, Time created,
                        const Sink& watch) {
  Digester digester(key.scheme().needs_sha512);
  const Source hashed = [&, input = file.source()](MutableBytes out) {
    const std::size_t count = input(out);
    digester.update(out.first(count));
    if (watch) {
      watch(out.first(count));
    }
    return count;
  };
  const Peeked peeked = peek(hashed, magic_size);
  const Source& contents = peeked.whole;
  const Kind kind = std::min(kind_by_name(name), kind_by_magic(peeked.start));

  std::optional<PackageIdentity> package;
  const std::optional<Error> damage = attempt([&] {
    if (kind == Kind::deb) {
      package = check_deb(contents);
    } else if (kind == Kind::tar) {
      read_tar(decompressed(contents));
    }
    drain(contents);
  });
  file.require_unchanged(); // First, because a file that is still being written looks damaged.
  if (damage && damage->reason() == Reason::damaged && is_mere_text(peeked.start)) {
    throw wrong_file(peeked.start, kind == Kind::deb ? "a Debian package" : "a tar archive", Reason::damaged)
        .about(file.path());
  }
  if (damage) {
    throw damage->about(file.path());
  }
  Statement statement = Statement::about(key, kind, name, digester.finish(), created);
  statement.package = package;
  return statement;
}

} // namespace spxsign
