#include "core/trust/upload.hpp"
#include "unit/trust/cast.hpp"

using namespace spxsign;
using namespace spxsign::test;

namespace {

Subject file_with(std::string name, std::string text, Kind kind = Kind::file) {
  Subject subject = subject_of(kind, std::move(name));
  subject.observed.upload_text = [text = std::move(text)] { return scan_upload_text(text, true); };
  return subject;
}

Trust key_held_to(const Scope& scope) {
  return {
      .entries = {std::make_shared<TrustEntry>(TrustEntry{.name = "key", .key = key(5), .scope = scope})}};
}

std::string under(const Scope& scope, const Subject& subject) {
  return verdict(key_held_to(scope), subject, {block_about(subject, signer(5))});
}

Scope only_packages() { return {.kinds = {Kind::deb}, .packages = {"foo*"}}; }
Scope any_kind() { return {.packages = {"foo*"}}; }

} // namespace

TEST_CASE("an upload has a source only if every reading gives the same one") {
  const auto source = [](std::string_view text) { return scan_upload_text(text, true).source; };
  CHECK(source("Format: 1.8\nsource :\tfoo (1:2)\r\nChanges:\n Source: bar\nSource\n") == "foo");
  CHECK(source("Source: foo\n\n- Source: foo") == "foo");
  CHECK(source("Source: foo/../bar") == "");
  CHECK_FALSE(source("Source: foo\rSource: bar\nSource: bar"));
  CHECK_FALSE(source("Binary: foo"));
  CHECK_FALSE(scan_upload_text("Source: foo\nSource: foo", false).source);
}

TEST_CASE("a key that is held to some packages signs their source uploads and no others") {
  for (const Scope& scope : {only_packages(), any_kind()}) {
    for (const char* name : {"foo_1.dsc", "foo_1_source.changes", "foo_1_all.BUILDINFO", "upload.changes"}) {
      CHECK(under(scope, file_with(name, "Source: foo")) == "ok");
      CHECK(under(scope, file_with(name, "Source: bar")) == "scope");
      CHECK(under(scope, file_with(name, "")) == "scope");
    }
    CHECK(under(scope, file_with("bar_1.dsc", "Source: foo")) == "scope");
  }
  CHECK(under({}, file_with("bar_1.dsc", "")) == "ok");
  CHECK(under({.kinds = {Kind::deb}}, file_with("foo_1.dsc", "Source: foo")) == "scope");
  CHECK(under({.kinds = {Kind::tar}, .packages = {"*"}}, file_with("foo_1.dsc", "Source: foo")) == "scope");
  CHECK(under(any_kind(), file_with("notes", "Source: bar")) == "ok");
}

TEST_CASE("a signed name can bind a file to a source package, but cannot make it pass") {
  const auto renamed = [](const Scope& scope, const char* source) {
    Subject subject = file_with("install.sh", concat("Source: ", source));
    subject.any_name = true;
    return verdict(key_held_to(scope), subject, {block_about(file_with("foo_1.dsc", ""), signer(5))});
  };
  CHECK(renamed(any_kind(), "foo") == "ok");
  CHECK(renamed(any_kind(), "bar") == "scope");
  CHECK(renamed(only_packages(), "foo") == "scope");
}

TEST_CASE("the files of an upload belong to its source package") {
  const auto listing = [](Subject list, const Subject& file) {
    list.listed = file.observed;
    return list;
  };
  const Subject changes = file_with("foo_1_source.changes", "Source: foo");
  const Subject tarball = subject_of(Kind::tar, "foo_1.orig.tar.gz");
  for (const Scope& scope : {only_packages(), any_kind()}) {
    CHECK(under(scope, listing(changes, tarball)) == "ok");
    CHECK(under(scope, listing(changes, subject_of(Kind::tar, "bar_1.orig.tar.gz"))) == "scope");
    CHECK(under(scope, listing(changes, file_with("foo_1.dsc", "Source: bar"))) == "scope");
    CHECK(under(scope, listing(changes, subject_of(Kind::deb, "foo_1_all.deb"))) == "scope");
  }
  CHECK(under({.packages = {"foo", "sudo"}}, listing(changes, subject_of(Kind::deb))) == "ok");
  CHECK(under(any_kind(), listing(file_with("list", "Source: bar\nChecksums-Sha256:"), tarball)) == "scope");
  CHECK(under(any_kind(), listing(file_with("list", "Source: bar"), tarball)) == "ok");
}

TEST_CASE("keys that are held to packages need as many signers for an upload as for a package") {
  KeyringVersion version = first_version();
  version.signers = {{key(5), any_kind()}, {key(6), any_kind()}, {key(7), {}}};
  version.signers_needed = {{Kind::deb, 2}};
  const Trust trust = trusting(Keyring{.current = version});
  const Subject upload = file_with("foo_1.dsc", "Source: foo");
  Subject list = file_with("SHA256SUMS", "");
  CHECK(verdict(trust, upload, {block_about(upload, signer(5))}) == "threshold");
  CHECK(verdict(trust, upload, {block_about(upload, signer(5)), block_about(upload, signer(6))}) == "ok");
  CHECK(verdict(trust, upload, {block_about(upload, signer(7))}) == "ok");
  list.listed = subject_of(Kind::tar).observed;
  CHECK(verdict(trust, list, {block_about(list, signer(5))}) == "ok");
  list.listed = upload.observed;
  CHECK(verdict(trust, list, {block_about(list, signer(5))}) == "threshold");
}
