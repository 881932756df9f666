#include "repo/debian/deb.hpp"
#include "repo/debian/tar.hpp"
#include "repo/os/compression/decompress.hpp"
#include "repo/os/compression/reader.hpp"
#include "unit/formats/check.hpp"

#include <cerrno>
#include <cstdio>
#include <numeric>
#include <random>

#include <archive.h>

using sample::ar_member;
using sample::compressed;
using sample::tar_entry;

namespace {

void read_package(ByteView bytes) {
  const PackageIdentity identity = check_deb(source_of(bytes));
  CHECK(identity == PackageIdentity{"hello", "1:2.10-3", "amd64"});
}

void read_archive(ByteView bytes) { read_tar(decompressed(source_of(bytes))); }

std::string unpacked_text(std::string_view packed) {
  std::string text;
  drain(decompressed(source_of(as_bytes(packed))), [&](ByteView piece) { text += as_text(piece); });
  return text;
}

void unpack(ByteView bytes) { drain(decompressed(source_of(bytes))); }

/// Text that no compression shortens by much.
std::string noise(std::size_t size) {
  std::minstd_rand next; // NOLINT(cert-msc32-c,cert-msc51-cpp): every run is to see the same bytes.
  std::string text(size, '\0');
  std::ranges::generate(text, [&] { return static_cast<char>(next() >> 8U); });
  return text;
}

/// Overwrites part of an entry's header, and mends its checksum.
std::string patched(std::string entry, std::size_t offset, std::string_view bytes) {
  entry.replace(offset, bytes.size(), bytes).replace(148, 8, 8, ' ');
  const ByteView header = as_bytes(entry).first(512);
  static_cast<void>(std::snprintf(&entry[148], 8, "%06o", std::accumulate(header.begin(), header.end(), 0U)));
  return entry;
}

} // namespace

TEST_CASE("a package's members stand whole and in dpkg's order") {
  const std::string deb = sample::deb_with_control();
  const std::string data = ar_member("data.tar", sample::tar(""));
  check_edits(read_package, deb,
              {{"debian-binary ", "debian-binary/", "ok"},
               {"4         `", "0004      `", "ok"},
               {data, ar_member("_extra", "odd") + data + ar_member("_gpgorigin", ""), "ok"},
               {"!<arch>\n", "0.939000", "unsupported: before 1995"},
               {"!<arch>\n", "!<arch>\r\n", "damaged: does not start as an ar archive"},
               {"debian-binary", "debian-split ", "damaged: debian-binary in format 2"},
               {"2.0\n", "3.0\n", "damaged: debian-binary in format 2"},
               {"2.0\n", "2.\n\n", "damaged: debian-binary in format 2"},
               {"2.0\n", "2.0 ", "damaged: debian-binary in format 2"},
               {"2.0\n", "2.00", "damaged: debian-binary in format 2"},
               {"4         `", "-4        `", "damaged: debian-binary in format 2"},
               {"4         `", "          `", "damaged: debian-binary in format 2"},
               {"4         `", "4         '", "damaged: debian-binary in format 2"},
               {"debian-binary ", "debian-binary\0"s, "ok"},
               {"control.tar    ", "control.tar.bz2", "damaged: where control.tar belongs"},
               {"control.tar   ", "control.tar.xz", "damaged: xz stream"},
               {data, "", "damaged: cut short or garbled where data.tar belongs"},
               {data, data + "\n", "ok"},
               {data, data + std::string(100, '\0'), "ok"},
               {data, data + data, "damaged: a second \"data.tar\""},
               {data, data + ar_member("control.tar.gz", ""), "damaged: a second \"control.tar.gz\""},
               {data, data + ar_member("debian-binary", ""), "damaged: a second \"debian-binary\""},
               {data, data + ar_member("_odd", "a").substr(0, 61), "ok"},
               {data, data + ar_member("_odd", "a").substr(0, 60), "damaged: ends too soon"}});
  for (std::size_t size = 0; size < deb.size(); size += size < 140 ? 1 : 97) {
    check_verdict(read_package, deb.substr(0, size), "damaged");
  }
}

TEST_CASE("a control archive is read as GNU tar unpacks it") {
  const std::string control = tar_entry("./control", sample::control_text);
  const auto pax = [](std::string_view records) { return tar_entry("pax", records, 'x'); };
  const std::string size = concat("0000", sample::control_text.size());
  const std::string large_size =
      "\x80" + std::string(10, '\0') + static_cast<char>(sample::control_text.size());
  for (const std::string& entries : {
           tar_entry("md5sums", std::string(700, 'a')) + control + tar_entry("prerm", "", '2', "postrm"),
           pax("30 mtime=1799143200.123456789\n\0\0"s) + patched(control, 156, "\0"s),
           pax("18 path=./control\n") + pax(concat(size.size() + 9, " size=", size, '\n')) + control,
           tar_entry("pax", "22 comment=path=other\n", 'g') + patched(control, 156, "7"),
           tar_entry("././@LongLink", "long", 'L') + tar_entry("lon", "") + control,
           tar_entry("././@LongLink", "long", 'K') + pax("17 linkpath=long\n") + tar_entry("a", "", '2') +
               control,
           patched(patched(control, 257, "ustar  "), 345, "1"),
           patched(control, 345, "."),
           patched(control, 124, large_size),
           patched(control, 124, "\0 "s),
           patched(control, 135, " "),
           tar_entry("/.//control", sample::control_text),
           tar_entry("./", "") + tar_entry("label", "", 'V') + control,
           concat(control, tar_entry("a", "1"), tar_entry("a", "2"), control,
                  tar_entry("control", "", '1', "control")),
       }) {
    for (const std::size_t end_marker : {0U, 100U, 512U, 1024U}) {
      check_verdict(read_package, sample::deb(entries + std::string(end_marker, '\0')), "ok");
    }
  }
  // A checksum over signed bytes is 256 less for each byte with its high bit set.
  check_verdict(read_package, sample::deb(patched(control, 265, "\x01\x01").replace(265, 2, "\xff\x03")),
                "ok");
  check_verdict(read_package, sample::deb(control, "control.tar.gz"), "ok");
  check_verdict(read_package, sample::deb(compressed(control, "gzip") + "junk", "control.tar.gz"), "ok");
}

TEST_CASE("a control archive is refused if another control file could be unpacked from it") {
  const std::string control = tar_entry("./control", sample::control_text);
  const std::string other = tar_entry("control", replaced(sample::control_text, "hello", "other"));
  const auto check = [](const std::string& entries, std::string_view wanted) {
    check_verdict(read_package, sample::deb(sample::tar(entries)), wanted);
  };
  check(control + other, "damaged: stands twice, with different contents");
  for (const std::string& stray : {tar_entry("./", other), tar_entry(".", other, '5'),
                                   tar_entry("link", other, '2', "a"), tar_entry("pipe", "", '6')}) {
    check(control + stray, "damaged: is neither a file nor a link");
  }
  check(control + tar_entry("a/../control", ""), "damaged: has a subfolder");
  check(control + tar_entry("a", "", '2', ".") + tar_entry("a/control", ""), "damaged: has a subfolder");
  for (const std::string& renaming :
       {tar_entry("././@LongLink", "control", 'L'), tar_entry("pax", "18 path=control\0x\n"s, 'X')}) {
    check(control + renaming + tar_entry("a", ""), "damaged: has a second name");
  }
  check(patched(control, 345, "b"), "damaged: has a second name");
  check(tar_entry(".svn", "", '5') + control, "damaged: has a subfolder");
  check(tar_entry("pax", "10 size=0\n", 'x') + control, "damaged: has two sizes");
  check(tar_entry("control", "", '1', "control"), "damaged: is not a regular file");
  for (const char type : {'1', '2'}) {
    check(control + tar_entry("control", "", type, "other"), "damaged: is not a regular file");
  }
  for (const char* record : {"16 path=control\n", "10 size=0\n", "27 GNU.sparse.name=control\n"}) {
    check(control + tar_entry("pax", record, 'g'), "damaged: which apt does not heed");
  }
  for (const char* record : {"a=b\n", "7 a=b\n", "5a=b\n", "6 a=bc", "6 abc\n"}) {
    check(tar_entry("pax", record, 'x') + control, "damaged: garbled header");
  }
  check(replaced(control, "./control", "./contro1"), "damaged: garbled header");
  check(patched(control, 124, "\x80"), "damaged: garbled header");
  check(patched(control, 130, "9"), "damaged: garbled header");
  check(patched(control, 124, "00100000001"), "limit: 16 MiB for a control file");
  check(patched(control, 124, "00000100000"), "damaged: ends too soon");
  const std::string long_name = tar_entry("././@LongLink", std::string(64 * kib, 'a'), 'L');
  check(long_name + long_name + long_name + long_name, "limit: the extended headers of one entry");
  check("", "damaged: has no control file");
  check_verdict(read_package, sample::deb(compressed(sample::tar(control), "gzip")),
                "damaged: garbled header");
}

TEST_CASE("a control file is read as dpkg reads it, unless apt would read another package from it") {
  check_edits([](ByteView control) { read_package(as_bytes(sample::deb_with_control(as_text(control)))); },
              sample::control_text,
              {{"Package: hello", "\n\n\x1apackage :\tHeLLo \r", "ok"},
               {"Package: hello", "#Package: other\nRevision:\nPackage: hello", "ok"},
               {"greets", "a\0b\n\vPackage: other"s, "ok"},
               {"Package: hello", "Note: a\x1aPackage: other\nPackage: hello", "damaged: has a Ctrl-Z"},
               {"Package: hello", "Note: a\n\rPackage: hello", "damaged: starts with a carriage return"},
               {"Package: hello", "#\nPackage: hello", "damaged: is not of the form"},
               {"Description", "Revision", "damaged: adds its field Revision to its version"},
               {"Description", "PACKAGE", "damaged: the field PACKAGE twice"},
               {"Description", "\nDescription", "damaged: more than one package"},
               {"Description:", "Description", "damaged: is not of the form"},
               {"Description", "", "damaged: is not of the form"},
               {"Package", " Package", "damaged: is not of the form"},
               {"Package", "Source", "damaged: no usable Package"},
               {"hello", "hello\n other", "damaged: no usable Package"},
               {"hello", "../hello", "damaged: no usable Package"},
               {"amd64", "amd\x7f", "damaged: no usable Architecture"},
               {"1:2.10-3", std::string(kib + 1, '1'), "damaged: no usable Version"}});
}

TEST_CASE("each compression is read to its end and checked") {
  const std::string tar = sample::tar(tar_entry("hello", "hello\n"));
  for (const char* filter : {"gzip", "bzip2", "xz", "zstd", "lz4"}) {
    INFO(filter);
    const std::string packed = compressed(tar, filter);
    CHECK(unpacked_text(packed) == tar);
    check_verdict(read_archive, packed, "ok");
    check_verdict(read_archive, packed.substr(0, packed.size() - 5), "damaged");
    check_verdict(read_archive, compressed(packed, filter), "damaged");
    check_verdict(unpack, packed.substr(0, 20), "damaged");
    CHECK(unpacked_text(compressed(packed, filter)) == packed);
    CHECK(unpacked_text(packed + packed) == tar + tar);
    CHECK(decompressed(source_of(as_bytes(packed)))({}) == 0);
  }
  for (const char* filter : {"gzip", "bzip2", "xz", "zstd"}) {
    CHECK(drain(decompressed(source_of(as_bytes(compressed("", filter))))) == 0);
  }
  std::string gzip = compressed(tar, "gzip");
  check_verdict(read_archive,
                compressed(tar.substr(0, 9), "gzip") + compressed(tar.substr(9), "gzip") + "\0\0"s, "ok");
  check_verdict(read_archive, gzip + "junk", "damaged: not a whole gzip stream");
  gzip[gzip.size() - 5] ^= 1;
  check_verdict(read_archive, gzip, "damaged: not a whole gzip stream");
}

TEST_CASE("a tar archive needs no end marker, but every entry whole") {
  const std::string entry = tar_entry("BZh is a name", std::string(40 * kib, 'a'));
  check_verdict(read_archive, sample::tar(entry), "ok");
  for (const std::size_t zeros : {0U, 100U, 512U, 600U}) {
    check_verdict(read_archive, entry + std::string(zeros, '\0'), "ok");
  }
  check_verdict(read_archive, entry + entry.substr(0, 100), "damaged: not a whole archive");
  check_verdict(read_archive, tar_entry("a", "text").substr(0, 1000), "damaged: not a whole archive");
  check_verdict(read_archive, entry.substr(0, 600), "damaged: not a whole archive");
}

TEST_CASE("a failed read stays what it was, wherever it comes") {
  const std::string tar = sample::tar(tar_entry("a", noise(150 * kib)) + tar_entry("b", "text"));
  for (const std::string& file :
       {tar, compressed(tar, "gzip"), compressed(tar, "xz"), compressed(tar, "zstd"),
        compressed(tar, "bzip2"), compressed(tar, "lz4")}) {
    for (const std::size_t readable :
         {std::size_t{20}, file.size() / 2, file.size() - 1200, file.size() - 20, file.size()}) {
      INFO(printable(file.substr(0, 4)) << " after " << readable);
      const Source start = source_of(as_bytes(file).first(readable));
      CHECK(outcome([&] {
              read_tar(decompressed([&](MutableBytes out) {
                const std::size_t count = start(out);
                return count > 0 ? count : throw Error(Reason::unreadable, "the disk failed", "");
              }));
            }) == "unreadable");
    }
  }
}

TEST_CASE("damage far into a compressed stream is found") {
  for (const char* filter : {"gzip", "bzip2", "xz", "zstd", "lz4"}) {
    INFO(filter);
    const std::string packed = compressed(noise(300 * kib), filter);
    check_verdict(unpack, packed + packed.substr(0, packed.size() / 2), "damaged");
  }
  std::string xz = compressed(noise(kib), "xz");
  check_verdict(unpack, xz + "\0\0\0\0"s, "ok");
  check_verdict(unpack, xz + "junk after the stream", "damaged: xz stream: it is garbled");
  xz[500] ^= 1;
  check_verdict(unpack, xz, "damaged: xz stream: it is garbled");
}

TEST_CASE("a name that the locale cannot show does not spoil a tar archive") {
  check_verdict(read_archive,
                sample::tar(tar_entry("pax", "12 path=\xff\xfe\xfd\n", 'x') + tar_entry("a", "")), "ok");
}

TEST_CASE("a lack of memory is not blamed on the archive") {
  const std::string tar = sample::tar(tar_entry("a", ""));
  const ArchiveReader::Support starved = [](archive* handle) {
    archive_set_error(handle, ENOMEM, "no memory");
    return ARCHIVE_FATAL;
  };
  CHECK_THROWS_AS(ArchiveReader(source_of(as_bytes(tar)), starved), std::bad_alloc);
}

TEST_CASE("lzma, which has no magic, is told from text and from tar") {
  const std::string text = "Package: hello\n" + noise(100 * kib);
  std::string packed = compressed(text, "lzma");
  CHECK(compression_suffix(as_bytes(packed)) == ".lzma");
  CHECK(unpacked_text(packed) == text);
  check_verdict(unpack, packed.substr(0, packed.size() - 5), "damaged: lzma stream: it ends too soon");
  check_verdict(unpack, packed + "junk", "damaged: lzma stream: it is garbled");
  CHECK(unpacked_text(packed.replace(1, 4, "\0\0\xc0\0"s)) == text);
  check_verdict(unpack, packed.replace(1, 4, "\0\0\0\x20"s), "limit: 256 MiB for an xz dictionary");
  for (const std::string& plain : {text, "]\0\0\x80\0"s, "\xe1\0\0\x80\0 and more"s, sample::utf16("Package"),
                                   tar_entry("]", ""), tar_entry("]@", ""), tar_entry("]a@", "")}) {
    CHECK(compression_suffix(as_bytes(plain)).empty());
  }
}

TEST_CASE("what follows a stream is taken as the format's own program takes it") {
  for (const std::string filter : {"gzip", "bzip2", "xz", "zstd", "lz4"}) {
    INFO(filter);
    const std::string packed = compressed("text", filter.c_str());
    CHECK(unpacked_text(packed + std::string(40 * kib, '\0')) == "text");
    check_verdict(unpack, packed + "junk after the stream",
                  filter == "bzip2" ? "ok" : "damaged: it is garbled");
    check_verdict(unpack, packed + packed.substr(0, 1) + "junk after the stream", "damaged: it is garbled");
  }
}

TEST_CASE("a stream unpacks alike however its input and output are cut") {
  const std::string text = noise(500) + std::string(2000, 'a');
  for (const char* filter : {"gzip", "bzip2", "xz", "lzma", "zstd", "lz4"}) {
    INFO(filter);
    const std::string packed = compressed(text, filter);
    const Source contents =
        decompressed([whole = source_of(as_bytes(packed))](MutableBytes out) { return whole(out.first(1)); });
    std::string unpacked;
    for (std::array<std::uint8_t, 1> byte{}; contents(byte) == 1;) {
      unpacked += as_text(byte);
    }
    CHECK(unpacked == text);
  }
}
