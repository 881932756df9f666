#include "repo/log/reissue.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/keyring/scope.hpp"

namespace spxsign {
namespace {

/// Only a key of some algorithms asks for SHA-512.
bool have_same_contents(const Digests& a, const Digests& b) {
  return a.sha512 && b.sha512 ? a.confirm(b) : a.size == b.size && a.sha256 == b.sha256;
}

/// Why an entry about a file's contents does not stand for that file.
std::optional<Error> entry_mismatch(const Statement& logged, const Statement& file,
                                    const std::set<Fingerprint>& keys) {
  if (!keys.contains(logged.key)) {
    return Error(Reason::unknown, concat("was logged only by key ", to_hex(logged.key)),
                 "if the new key is to vouch for what that one signed, name it with --from");
  }
  if (logged.name != file.name) {
    return Error(Reason::name, "was logged under the name " + logged.name, "give the file that name again");
  }
  if (logged.kind != file.kind || logged.package != file.package ||
      !have_same_contents(logged.digests, file.digests)) {
    return Error(Reason::kind, "is not the kind of file, or the package, that its entry says",
                 "find out who signed that entry, since spxsign would not have");
  }
  return std::nullopt;
}

} // namespace

LoggedFiles::LoggedFiles(TileTree& tree, std::uint64_t size, const std::vector<Statement>& files)
    : size_(size) {
  for (const Statement& file : files) {
    by_contents_[file.digests.sha256];
  }
  tree.for_each_entry(0, size, [&](std::uint64_t index, const std::string& entry) {
    Statement statement;
    // What cannot be read names no file.
    if (input_failure_of([&] { statement = Statement::parse(entry); })) {
      return;
    }
    if (statement.kind == Kind::revocation) {
      revocations_.emplace(statement.key, index);
    } else if (is_file_kind(statement.kind)) {
      signers_.insert(statement.key);
      if (const auto wanted = by_contents_.find(statement.digests.sha256); wanted != by_contents_.end()) {
        wanted->second.push_back({index, std::move(statement)});
      }
    }
  });
}

const LoggedFiles::Entry& LoggedFiles::entry_for(const Statement& file, const std::set<Fingerprint>& keys,
                                                 Time now) const {
  const Entry* found = nullptr;
  std::optional<Error> mismatch;
  for (const Entry& entry : by_contents_.at(file.digests.sha256)) {
    const std::optional<Error> problem = entry_mismatch(entry.statement, file, keys);
    found = problem ? found : &entry;
    mismatch = !mismatch || keys.contains(entry.statement.key) ? problem : mismatch;
  }
  if (found == nullptr) {
    throw mismatch.value_or(
        Error(Reason::unlogged, concat("is not in the log up to size ", size_),
              "compare it with a copy that you trust, and only then give it to 'spxsign sign'"));
  }
  // A key is revoked after its theft is noticed, so entries that reach that far may include the thief's.
  if (const auto revoked = revocations_.find(found->statement.key); revoked != revocations_.end()) {
    throw Error(Reason::revoked,
                concat("was signed by key ", short_hex(revoked->first), ", which entry ", revoked->second,
                       " revokes"),
                "give a size from before the revocation, and from before any theft, with --up-to");
  }
  if (const std::optional<Time> expires = found->statement.expires; has_expired(expires, now)) {
    throw Error(Reason::expired, "its logged signature expired on " + format_time(*expires),
                "if it is to be valid again, give it to 'spxsign sign'");
  }
  return *found;
}

} // namespace spxsign
