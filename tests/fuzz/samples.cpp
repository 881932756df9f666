#include "fuzz/samples.hpp"

#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/format/statement/key_signer.hpp"
#include "core/format/statement/signature_writing.hpp"

#include <cstdio>
#include <numeric>
#include <stdexcept>

#include <archive.h>
#include <archive_entry.h>

namespace spxsign::sample {
namespace {

constexpr std::size_t tar_block = 512;

std::string filled(std::string_view text, std::size_t width, char filler) {
  return std::string(text) + std::string(width - text.size(), filler);
}

std::string octal(std::size_t number, int digits) {
  std::array<char, 24> text{};
  const int length = std::snprintf(text.data(), text.size(), "%0*zo", digits, number);
  return {text.data(), static_cast<std::size_t>(length) + 1};
}

Block approval(const KeyringVersion& version, const Signer& root) {
  return root.sign_document(Kind::keyring, version.text(), now, Engine::preferred());
}

} // namespace

SecretKey secret_key(std::uint8_t number, std::string_view algorithm) {
  SecretKey key = SecretKey::from_seed(*find_scheme(algorithm), Buffer(key_seed_size, number),
                                       Engine::preferred(), Redundancy::none);
  key.public_key.label = concat("key ", number);
  return key;
}

const Signer& signer(std::uint8_t number, std::string_view algorithm) {
  static std::map<std::string, KeySigner> made;
  const std::string name = concat(algorithm, ' ', number);
  if (!made.contains(name)) {
    made.try_emplace(name, secret_key(number, algorithm), SigningPolicy{Redundancy::none, true, [] {}},
                     Engine::preferred());
  }
  return made.at(name);
}

Statement statement(Kind kind, const PublicKey& key) {
  const std::string name = kind == Kind::deb ? "hello.deb" : kind == Kind::tar ? "hello.tar" : "hello";
  Statement made = Statement::about(key, kind, name, Digests::of(as_bytes("hello\n")), now);
  made.expires = now + year;
  made.comment = " 100% caf\xc3\xa9\n";
  made.extensions = {{"X-Build", "7"}, {"X-Host", "builder"}};
  if (kind == Kind::deb) {
    made.package = PackageIdentity{"hello", "1:2.10-3", "amd64"};
  } else if (kind == Kind::release) {
    made.date = now;
    made.keyring = KeyringReference{{{7}}, 2};
  }
  return made;
}

Block block(Kind kind, const Signer& by) {
  return by.sign(statement(kind, by.public_key()), Engine::preferred());
}

std::vector<Block> batch(const Signer& by) {
  const PublicKey& key = by.public_key();
  const BatchTree tree({statement(Kind::deb, key), statement(Kind::tar, key), statement(Kind::file, key)});
  const auto root = std::make_shared<const Block>(by.sign(tree.root_statement(now), Engine::preferred()));
  return {tree.leaf_block(0, root), tree.leaf_block(1, root), tree.leaf_block(2, root)};
}

KeyringFile keyring(const Signer& root) {
  const KeyringVersion first{
      .id = {{7}}, .name = "example", .expires = now + year, .roots = {root.public_key()}};
  KeyringVersion second = first;
  second.serial = 2;
  second.previous = first.fingerprint();
  second.roots = {signer(2).public_key()};
  second.signers = {{signer(3).public_key(), {{Kind::deb, Kind::tar}, {"hello*", "lib?"}, {}, now + day}},
                    {signer(4).public_key(), {.kinds = {Kind::release}, .suites = {"stable"}}}};
  second.signers_needed = {{Kind::deb, 2}, {Kind::release, 2}};
  second.revoked = {Fingerprint{{1}}, Fingerprint{{2}}};
  return {.versions = {{first, {approval(first, root)}},
                       {second, {approval(second, root), approval(second, signer(2))}}}};
}

std::string transcript(const Signer& by) {
  const Sha256Digest digest = Sha256::of(as_bytes("hello\n"));
  const Transcript record{.ceremony = "new",
                          .program = "spxsign 0.1.0",
                          .program_digest = digest,
                          .key = by.public_key(),
                          .threshold = 2,
                          .set = "TEST",
                          .holders = {"holder 1", "holder 2"},
                          .steps = {{now, "made the key"}},
                          .outputs = {{digest, "root.pub"}}};
  return record.sign(by, now, Engine::preferred());
}

Request request(const PublicKey& key) {
  Request made{.scheme = &key.scheme(), .key = key.fingerprint(), .batch = true};
  made.expires = now + year;
  made.comment = "for the tests";
  for (const Kind kind : {Kind::deb, Kind::file}) {
    const Statement file = statement(kind, key);
    made.files.push_back({kind, file.name, file.digests, file.package});
  }
  if (key.scheme().tier != Tier::research) {
    made.releases = {{Release::parse(release_text), KeyringReference{{{7}}, 2}}};
  }
  return made;
}

Response response(const Signer& by) {
  const Request asked = request(by.public_key());
  const SigningPlan plan(asked, by.public_key(), now);
  Response made{asked.digest(), now};
  for (const Statement& each : plan.to_sign()) {
    made.signatures.push_back(by.sign(each, Engine::preferred()).proof);
  }
  return made;
}

PendingRequest pending() {
  return {.request = request(),
          .key = signer().public_key(),
          .directory = "/srv/release 1",
          .files = {"pool/hello.deb", "hello"},
          .suites = {{"repo", "repo/dists/stable"}},
          .armor = Armor::yes,
          .publishing = {.output = "signatures",
                         .keyring = {.versions = {{keyring().versions[0].version, {}}}},
                         .openpgp_keyrings = {"a.asc", "b.gpg"},
                         .append = true}};
}

std::vector<Share> shares() {
  const Split split{2, 3};
  Buffer random(split.random_size());
  std::iota(random.begin(), random.end(), 0);
  return split_seed(Buffer(key_seed_size, 1), split, "TEST", random);
}

std::string tar_entry(std::string_view name, std::string_view data, char type, std::string_view link) {
  const std::string start = concat(filled(name, 100, '\0'), octal(0644, 7), octal(0, 7), octal(0, 7),
                                   octal(data.size(), 11), octal(0, 11));
  std::string header =
      filled(concat(start, "        ", type, filled(link, 100, '\0'), "ustar", '\0', "00"), tar_block, '\0');
  const ByteView bytes = as_bytes(header);
  header.replace(start.size(), 7, octal(std::accumulate(bytes.begin(), bytes.end(), 0U), 6));
  return header + filled(data, (data.size() + tar_block - 1) / tar_block * tar_block, '\0');
}

std::string tar(const std::string& entries) { return entries + std::string(2 * tar_block, '\0'); }

std::string ar_member(std::string_view name, std::string_view data) {
  return concat(filled(name, 16, ' '), "0           0     0     100644  ",
                filled(concat(data.size()), 10, ' '), "`\n", data, data.size() % 2 == 0 ? "" : "\n");
}

std::string deb(std::string_view control_archive, std::string_view member_name) {
  return concat("!<arch>\n", ar_member("debian-binary", "2.0\n"), ar_member(member_name, control_archive),
                ar_member("data.tar", tar("")));
}

std::string deb_with_control(std::string_view control) {
  return deb(tar(tar_entry("./", "", '5') + tar_entry("./control", control)));
}

std::string compressed(std::string_view data, const char* filter) {
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  std::string packed(data.size() + 64 * kib, '\0');
  std::size_t size = 0;
  if (archive_write_add_filter_by_name(writer.get(), filter) != ARCHIVE_OK ||
      archive_write_set_format_raw(writer.get()) != ARCHIVE_OK ||
      archive_write_open_memory(writer.get(), packed.data(), packed.size(), &size) != ARCHIVE_OK ||
      archive_write_header(writer.get(), entry.get()) != ARCHIVE_OK ||
      archive_write_data(writer.get(), data.data(), data.size()) < 0 ||
      archive_write_close(writer.get()) != ARCHIVE_OK) {
    throw std::logic_error(concat("libarchive cannot write ", filter));
  }
  return packed.substr(0, size);
}

std::string utf16(std::string_view ascii) {
  std::string wide = "\xff\xfe";
  for (const char c : ascii) {
    wide += {c, '\0'};
  }
  return wide;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  if (text.find(from) == std::string_view::npos) {
    throw std::logic_error(concat("the sample has no \"", from, '"'));
  }
  std::string edited;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;
       text.remove_prefix(at + from.size())) {
    edited.append(text, 0, at).append(to);
  }
  return edited.append(text);
}

} // namespace spxsign::sample
