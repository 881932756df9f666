#include "repo/apt/method/copies.hpp"

#include "core/base/encoding.hpp"
#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/keyring/keyring_file.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/path.hpp"
#include "repo/publish/suite.hpp"

#include <utility>

namespace spxsign::apt {
namespace {

constexpr std::size_t copy_file_limit = std::max(release_size_limit, keyring_file_limit) + kib;

std::string hex_digest_of(std::string_view text) { return to_hex(Sha256::of(as_bytes(text))); }

/// A checksum that also covers the URI, the two times, and the file: each but the last on a line of its own.
Buffer encode_copy(const Uri& uri, const Copy& copy) {
  const std::string rest = concat(format_time(copy.fetched), '\n', copy.modified, '\n', as_text(copy.bytes));
  Buffer file;
  append(file, as_bytes(concat(hex_digest_of(concat(uri.shown(), '\n', rest)), '\n', rest)));
  return file;
}

/// Nothing if it is damaged, or came from another URI.
std::optional<Copy> decode_copy(const Uri& uri, const Buffer& file) {
  std::string_view rest = as_text(file);
  take_until(rest, '\n');
  Copy copy{.fetched = parse_time(take_until(rest, '\n')).value_or(Time())};
  copy.modified = take_until(rest, '\n');
  append(copy.bytes, as_bytes(rest));
  return encode_copy(uri, copy) == file ? std::optional(std::move(copy)) : std::nullopt;
}

bool is_keyring_uri(const Uri& uri) { return base_name(uri.path) == release_keyring_name; }

} // namespace

/// Signatures that are named by digest share one file, so a suite never has more than a few.
std::string Copies::path_for(const Uri& uri) const {
  const std::string name = base_name(uri.path);
  const std::string suite = hex_digest_of(address_.list_prefix()).substr(0, 32);
  return join_path(fetcher_.config().rooted("var/cache/spxsign"),
                   concat(suite, '-', parse_hex<Sha256Digest>(name) ? digest_folder_name : name));
}

std::optional<Copy> Copies::usable_copy(const Uri& uri) const {
  std::optional<Copy> copy;
  if (allowed_) {
    input_failure_of([&] {
      copy = decode_copy(uri, InputFile::regular(path_for(uri)).read_all(copy_file_limit, "a copy"));
    });
  }
  const bool is_old = copy && (now_ < copy->fetched ||
                               (is_keyring_uri(uri) && now_ >= copy->fetched + keyring_copy_lifetime));
  return is_old ? std::nullopt : copy;
}

Fetched Copies::fetch(const Uri& uri, const std::string& scratch, std::size_t limit, std::string_view what) {
  if (!uri.is_web() && !uri.is_tor()) {
    return fetcher_.fetch(uri, scratch, limit, what);
  }
  std::optional<Copy> copy = usable_copy(uri);
  // Each suite has its own copy of the keyring on the mirror. If another suite had the same keyring as this
  // one and has just fetched a newer one, take that as our copy, and ask the mirror only for one that is
  // later still.
  const std::string lineage =
      copy && is_keyring_uri(uri)
          ? concat(address_.repository.identity(), ' ', uri.site(), ' ', hex_digest_of(as_text(copy->bytes)))
          : "";
  const auto change = changes_.find(lineage);
  const bool borrows = change != changes_.end() &&
                       parse_release_date(change->second.modified) > parse_release_date(copy->modified);
  if (borrows) {
    copy = Copy{change->second.bytes, change->second.modified, copy->fetched};
  }

  Fetched file = fetcher_.fetch(uri, scratch, limit, what, copy ? copy->modified : "");
  if (file.unchanged) {
    used_ = true;
    file.bytes = copy.value().bytes;
    if (borrows) {
      unsaved_[path_for(uri)] = encode_copy(uri, *copy);
    }
  } else if (!file.failure) {
    // Dates are in whole seconds, so a file of this very second may change again and keep its date.
    const bool is_settled = parse_release_date(file.modified).value_or(now_) < now_;
    const Copy fresh{file.bytes, file.modified, now_};
    unsaved_[path_for(uri)] = is_settled ? encode_copy(uri, fresh) : Buffer();
    if (is_settled && !lineage.empty() && fresh.bytes != copy->bytes) {
      changes_.try_emplace(lineage, fresh);
    }
  }
  return file;
}

bool Copies::stop_using() {
  allowed_ = false;
  return std::exchange(used_, false);
}

void Copies::save() const {
  best_effort([&] {
    for (const auto& [path, contents] : unsaved_) {
      if (contents.empty()) {
        remove_file(path);
      } else {
        make_directories(directory_of(path), Access::everyone);
        write_file(path, contents);
      }
    }
  });
}

} // namespace spxsign::apt
