#include "repo/debian/index.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "repo/os/compression/decompress.hpp"
#include "repo/os/file/path.hpp"

namespace spxsign {
namespace {

Error not_as_listed(std::string_view what) {
  return {Reason::altered, concat("its ", what, " is not what the repository's metadata lists"),
          "sync the mirror again, or generate the metadata anew if the file was meant to change"};
}

Error incomplete_stanza(const Stanza& stanza, std::string_view field) {
  return {Reason::malformed,
          concat("the entry for ", stanza.find("Package").value_or("a package"), " has no usable ", field),
          "generate the index again, with SHA-256 or SHA-512 digests"};
}

template <class Digest> std::optional<Digest> digest_field(const Stanza& stanza, std::string_view name) {
  const std::optional<std::string_view> text = stanza.find(name);
  const std::optional<Digest> digest = text ? parse_hex<Digest>(*text) : std::nullopt;
  if (text && !digest) {
    throw incomplete_stanza(stanza, name);
  }
  return digest;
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
  const std::optional<std::string_view> path = stanza.find("Filename");
  const std::optional<std::uint64_t> size = parse_number(stanza.find("Size").value_or(""));
  if (!path || !size) {
    throw incomplete_stanza(stanza, path ? "Size" : "Filename");
  }
  return {std::string(*path), *size, digest_field<Sha256Digest>(stanza, "SHA256"),
          digest_field<Sha512Digest>(stanza, "SHA512")};
}

std::vector<Listing> listed_sources(const Stanza& stanza) {
  std::vector<Listing> files = parse_listed_files(stanza.find("Checksums-Sha256").value_or(""),
                                                  stanza.find("Checksums-Sha512").value_or(""));
  if (files.empty()) {
    throw incomplete_stanza(stanza, "Checksums-Sha256");
  }
  for (Listing& file : files) {
    file.path = join_path(stanza.find("Directory").value_or(""), file.path);
  }
  return files;
}

void ListedCheck::update(ByteView bytes) {
  size_ += bytes.size();
  if (size_ > listed_.size) {
    throw not_as_listed("size");
  }
  if (listed_.sha256) {
    sha256_.update(bytes);
  }
  if (listed_.sha512) {
    sha512_.update(bytes);
  }
}

void ListedCheck::finish() {
  if (!listed_.sha256 && !listed_.sha512) {
    throw Error(Reason::altered, "it is listed without a SHA-256 or SHA-512 digest",
                "generate the index again, with one of those");
  }
  if (size_ != listed_.size) {
    throw not_as_listed("size");
  }
  if ((listed_.sha256 && sha256_.finish() != listed_.sha256) ||
      (listed_.sha512 && sha512_.finish() != listed_.sha512)) {
    throw not_as_listed("digest");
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
    drain(decompressed(file.source()), [&](ByteView bytes) {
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
