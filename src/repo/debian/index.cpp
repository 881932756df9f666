#include "repo/debian/index.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/format/release/listed_files.hpp"
#include "repo/os/compression/decompress.hpp"
#include "repo/os/file/path.hpp"

namespace spxsign {
namespace {

Error not_as_listed(std::string_view what) {
  return {Reason::altered, concat("its ", what, " is not what the repository's metadata lists"),
          "sync the mirror again, or generate the metadata anew if the file was meant to change"};
}

} // namespace

std::string_view uncompressed_name(std::string_view name) {
  for (const std::string_view suffix : {".xz", ".zst", ".gz", ".bz2", ".lz4", ".lzma"}) {
    if (name.ends_with(suffix)) {
      return name.substr(0, name.size() - suffix.size());
    }
  }
  return name;
}

IndexType index_type(std::string_view path) {
  const std::string name = base_name(uncompressed_name(path));
  return name == "Packages" ? IndexType::packages : name == "Sources" ? IndexType::sources : IndexType::other;
}

Listing listed_package(const Stanza& stanza) {
  const std::string_view sha256 = stanza.get("SHA256");
  const std::string_view sha512 = stanza.get("SHA512");
  Listing file{std::string(stanza.get("Filename")), parse_listed_size(stanza.get("Size")),
               parse_hex<Sha256Digest>(sha256), parse_hex<Sha512Digest>(sha512)};
  // To apt a size of 0 is no size, and a garbled digest is one that no file has.
  if (file.size == 0U) {
    file.size.reset();
  }
  if (sha256.empty() == file.sha256.has_value() || sha512.empty() == file.sha512.has_value()) {
    return {file.path, file.size};
  }
  return file;
}

std::vector<Listing> listed_sources(const Stanza& stanza) {
  std::vector<Listing> files =
      parse_listed_files(stanza.get("Checksums-Sha256"), stanza.get("Checksums-Sha512"));
  if (files.empty()) {
    throw Error(Reason::malformed, "it has no usable Checksums-Sha256",
                "generate the index again, with SHA-256 or SHA-512 digests");
  }
  for (Listing& file : files) {
    file.path = join_path(stanza.get("Directory"), file.path);
  }
  return files;
}

void ListedCheck::update(ByteView bytes) {
  size_ += bytes.size();
  if (listed_.size && size_ > *listed_.size) {
    throw not_as_listed("size");
  }
  digester_.update(bytes);
}

void ListedCheck::finish() {
  if (!listed_.has_digest()) {
    throw Error(Reason::altered, "it is listed without a usable SHA-256 or SHA-512 digest",
                "generate the index again, with one of those");
  }
  if (!listed_.fits(digester_.finish())) {
    throw not_as_listed(listed_.size.value_or(size_) == size_ ? "digest" : "size");
  }
}

void check_listed(const InputFile& file, const Listing& listed) {
  concerning(file.path(), [&] {
    ListedCheck check(listed);
    drain(file.source(), [&](ByteView bytes) { check.update(bytes); });
    check.finish();
  });
}

void read_index(const InputFile& file, const Listing* contents,
                const std::function<void(const Stanza&)>& visit) {
  concerning(file.path(), [&] {
    std::optional<ListedCheck> check;
    if (contents != nullptr) {
      check.emplace(*contents);
    }
    StanzaSplitter splitter(visit);
    const auto [start, whole] = peek(file.source(), compression_magic_size);
    drain(compression_suffix(start) == ".gz" ? gunzip_as_zlib(whole) : decompressed(whole),
          [&](ByteView bytes) {
            if (check) {
              check->update(bytes);
            }
            splitter.feed(bytes);
          });
    if (check) {
      check->finish();
    }
    splitter.finish();
  });
}

} // namespace spxsign
