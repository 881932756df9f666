#include "repo/debian/examine.hpp"

#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/trust/upload.hpp"
#include "repo/debian/deb.hpp"
#include "repo/os/file/path.hpp"
#include "repo/text/plain_text.hpp"
#include "repo/text/tidy.hpp"

#include <algorithm>
#include <mutex>
#include <set>

namespace spxsign {
namespace {

/// Parses when first asked.
std::function<PackageIdentity()> identity_reader(std::shared_ptr<const Buffer> head) {
  return [head = std::move(head), known = std::make_shared<std::optional<PackageIdentity>>()] {
    if (!*known) {
      *known = read_deb_identity([&, input = source_of(*head)](MutableBytes out) {
        const std::size_t count = input(out);
        if (count == 0 && head->size() == deb_head_size) {
          throw over_limit("a control file", control_limit);
        }
        return count;
      });
    }
    return **known;
  };
}

/// Scans when first asked. The files of one list ask from many threads.
std::function<UploadText()> upload_reader(std::shared_ptr<const Buffer> head, bool is_whole) {
  struct Memo {
    std::once_flag once;
    UploadText text;
  };
  return [head = std::move(head), is_whole, memo = std::make_shared<Memo>()] {
    std::call_once(memo->once, [&] { memo->text = scan_upload_text(as_text(*head), is_whole); });
    return memo->text;
  };
}

void require_signature_file(const std::string& path) {
  if (path != standard_stream && !exists(path)) {
    throw Error(Reason::no_signature, concat("has no signature: there is no ", path),
                path.ends_with(concat(signature_suffix, signature_suffix))
                    ? "name the signed file, not its signature"
                    : "get that file from the publisher, or name another with -s");
  }
}

} // namespace

Signatures read_signatures(const std::string& path) {
  require_signature_file(path);
  return read_signatures(InputFile(path));
}

Signatures read_signatures_beside(const std::string& file) {
  const std::string path = concat(file, signature_suffix);
  require_signature_file(path);
  return read_signatures(InputFile::regular(path));
}

Signatures read_signatures(const InputFile& file) {
  const std::string& path = file.path();
  const Buffer bytes = file.read_all(signature_file_limit, "a signature file");
  Signatures found = concerning(path, [&] {
    // Most files are binary, and tidying would only copy them.
    const bool has_text = is_utf16(bytes) || as_text(bytes).find(armor_begin) != std::string_view::npos;
    return has_text ? decode_signatures(tidy_signatures(bytes)) : decode_signatures(bytes);
  });
  if (is_utf16(bytes) && PlainText::as_far_as_valid(bytes).view().starts_with(statement_start)) {
    found = {.problems = {Error(Reason::garbled, "was saved as UTF-16, which destroys a binary signature",
                                "write it with -o in place of PowerShell's >, or sign with --armor")}};
  }
  for (Error& problem : found.problems) {
    problem = problem.about(path);
  }
  return found;
}

std::vector<std::string> without_their_signatures(std::vector<std::string> paths) {
  const std::set<std::string, std::less<>> all(paths.begin(), paths.end());
  std::erase_if(paths, [&](std::string_view path) {
    return path.ends_with(signature_suffix) &&
           all.contains(path.substr(0, path.size() - signature_suffix.size()));
  });
  return paths;
}

Subject examine_file(const InputFile& file, const Examination& examination) {
  return examine_stream(file.path() == standard_stream ? "" : base_name(file.path()), file.size(),
                        file.source(), examination);
}

Subject examine_stream(std::string name, std::optional<std::uint64_t> size, const Source& source,
                       const Examination& examination) {
  Subject subject{.observed = {.name = std::move(name)}};
  const auto [start, contents] = peek(source, magic_size);
  subject.observed.kind = std::min(kind_by_name(subject.observed.name), kind_by_magic(start));

  // Without dpkg's magic it is no package, which its first bytes are enough to show.
  const std::size_t kept = !examination.keep_package             ? magic_size
                           : kind_by_magic(start) == Kind::deb   ? deb_head_size
                           : subject.observed.kind == Kind::file ? upload_limit
                                                                 : magic_size;
  const auto head = std::make_shared<Buffer>();
  head->reserve(static_cast<std::size_t>(std::min<std::uint64_t>(kept, size.value_or(kept))));
  Digester digester(examination.with_sha512);
  drain(contents, [&](ByteView piece) {
    digester.update(piece);
    append(*head, piece.first(std::min(piece.size(), kept - head->size())));
    if (examination.watch) {
      examination.watch(piece);
    }
  });
  subject.digests = digester.finish();
  subject.observed.package = identity_reader(head);
  subject.observed.upload_text = upload_reader(head, head->size() == subject.digests.size);
  return subject;
}

bool has_package_scope(const Trust& trust) {
  return std::ranges::any_of(trust.entries, [](const std::shared_ptr<const TrustEntry>& entry) {
    return !entry->scope.packages.empty() ||
           (entry->keyring && std::ranges::any_of(entry->keyring->current.signers, [](const Grant& grant) {
              return !grant.scope.packages.empty();
            }));
  });
}

} // namespace spxsign
