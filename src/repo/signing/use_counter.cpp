#include "repo/signing/use_counter.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/lock.hpp"
#include "repo/os/file/output.hpp"
#include "repo/text/tidy.hpp"

namespace spxsign {
namespace {

FieldWriter uses_fields(const Uses& uses) {
  return uses_format.start().add("Key", uses.key).add("Uses", uses.count);
}

} // namespace

Uses Uses::decode(ByteView bytes) {
  DocumentReader fields(bytes, uses_format);
  const Uses uses{fields.hex<Fingerprint>("Key"), fields.number("Uses")};
  if (fields.hex<KeyChecksum>("Checksum") != key_checksum(uses_fields(uses).text())) {
    throw fields.problem("its checksum does not match");
  }
  fields.finish();
  return uses;
}

std::string Uses::text() const {
  FieldWriter fields = uses_fields(*this);
  return fields.add("Checksum", key_checksum(fields.text())).text();
}

std::string counter_path(const std::string& key_path) { return follow_link(key_path) + ".uses"; }

UseCounter::UseCounter(std::string path, const PublicKey& key)
    : path_(follow_link(std::move(path))), key_(key.fingerprint()),
      limit_(std::uint64_t{1} << key.scheme().log2_signatures) {}

std::uint64_t UseCounter::read() const {
  const auto lost = [&](const std::string& cause) {
    return Error(Reason::exhausted, cause,
                 "if you know an upper bound on the key's signatures, set it with 'spxsign key uses KEY "
                 "--set N'; "
                 "a counter from a backup is too low")
        .about(path_);
  };
  if (!exists(path_)) {
    throw lost("is missing, and a limited key does not sign without its counter");
  }
  const Buffer bytes = InputFile::regular(path_).read_all(key_file_limit, uses_format.noun);
  Uses uses;
  if (const std::optional<Error> problem =
          attempt([&] { uses = Uses::decode(tidy_document(bytes, {uses_format}).view()); })) {
    throw problem->reason() == Reason::malformed ? lost(problem->cause()) : problem->about(path_);
  }
  return uses.key == key_ ? uses.count : throw lost("is the counter of another key");
}

std::uint64_t UseCounter::require_room(std::uint64_t more) const {
  const std::uint64_t used = read();
  if (used > limit_ || more > limit_ - used) {
    throw Error(Reason::exhausted,
                concat("the key has made ", used, " of its ", limit_,
                       " signatures, which leaves no room for ", more, " more"),
                used < limit_ ? "make a new key; --batch signs many files with one signature"
                              : "make a new key")
        .about(path_);
  }
  return used;
}

void UseCounter::take() const {
  static_cast<void>(read()); // For its error, which says more than the lock's would.
  const FileLock lock = FileLock::existing(path_);
  write(require_room(1) + 1);
}

void UseCounter::set(std::uint64_t count) const {
  const std::optional<FileLock> lock =
      exists(path_) ? std::optional(FileLock::existing(path_)) : std::nullopt;
  write(count);
}

void UseCounter::write(std::uint64_t count) const {
  write_file(path_, as_bytes(Uses{key_, count}.text()), {.access = Access::owner});
}

} // namespace spxsign
