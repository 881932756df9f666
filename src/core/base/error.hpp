// Why something failed: a word for scripts, a cause and a next step for people.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>

namespace spxsign {

/// Each name is the `reason` of the JSON output, and decides the exit status. Scripts rely on both, so
/// neither ever changes.
enum class Reason {
  ok,
  // Status 1: the signature or the contents are wrong.
  garbled, ///< the signature cannot be parsed
  invalid, ///< the signature does not hold
  altered, ///< the contents differ from what was signed
  // Status 2.
  usage,
  // Status 3: not trusted.
  no_signature, ///< spelled "unsigned"
  unknown,      ///< no trusted key signed
  expired,
  revoked,
  scope,
  threshold,    ///< too few signers
  name,         ///< signed under another name
  kind,         ///< signed as another kind
  unexpected,   ///< --expect or --fingerprint is not met
  origin,       ///< a release of another origin
  suite,        ///< a release of another suite
  rollback,     ///< older than what was accepted before
  conflict,     ///< contradicts what was accepted before
  future,       ///< dated ahead of the clock
  outdated,     ///< needs a newer keyring than the one at hand
  expiring,     ///< expires within the time asked about
  stale,        ///< a source has not been renewed for too long
  exhausted,    ///< a limited key is used up, or has lost its counter
  experimental, ///< a research algorithm where none is allowed
  rehearsal,    ///< a key from a rehearsed ceremony
  unlogged,     ///< not shown to be in a log that enough witnesses have seen
  // Status 4: could not do it.
  unreadable,
  unwritable,
  exists,
  malformed,   ///< a key, keyring, list or other text that cannot be parsed
  damaged,     ///< a package or archive that is not whole
  unsupported, ///< a newer format, or an algorithm that this build lacks
  limit,
  passphrase,
  shares, ///< mistyped, too few, repeated or mixed shares
  store,
  changed,  ///< a file changed while it was in use
  declined, ///< the operator said no
  memory,
  fault, ///< two computations of one value differ, or a self-test failed
  internal,
};

std::string_view reason_word(Reason reason);
int exit_status(Reason reason);

/// The texts of an error are not escaped, and may quote hostile input. They are escaped once, where they are
/// shown.
class Error : public std::exception {
public:
  Error(Reason reason, std::string cause, std::string hint);

  [[nodiscard]] Reason reason() const { return reason_; }
  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const std::string& cause() const { return cause_; }
  [[nodiscard]] const std::string& hint() const { return hint_; }
  /// "file: cause"
  [[nodiscard]] std::string message() const;
  [[nodiscard]] const char* what() const noexcept override { return cause_.c_str(); }

  /// The same error about `file`, unless it names a file already.
  [[nodiscard]] Error about(std::string_view file) const;

private:
  Reason reason_;
  std::string file_;
  std::string cause_;
  std::string hint_;
};

/// The exception in flight as an Error, whatever its type. Only for use in a catch block.
Error current_error();

/// For input that is larger than we read. `what` is such as "a signature file".
Error over_limit(std::string_view what, std::size_t limit);

/// Runs `work` and returns its failure, so that one operand's error does not stop the others.
template <class Work> std::optional<Error> attempt(Work&& work) {
  try {
    work();
  } catch (const std::exception&) {
    return current_error();
  }
  return std::nullopt;
}

/// Runs `work`, and names `file` in any Error from it that names none.
template <class Work> decltype(auto) concerning(std::string_view file, Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.about(file);
  }
}

} // namespace spxsign
