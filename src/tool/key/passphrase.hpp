// Passphrases from a prompt, a file, a descriptor, a variable or a command. Never from an argument.
#pragma once

#include "core/format/key/key_file.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

struct PassphraseOptions {
  Option file;
  Option descriptor;
  Option variable;
  Option command;
  Option none;
};

inline constexpr PassphraseOptions usual_passphrase{global::passphrase_file, global::passphrase_fd,
                                                    global::passphrase_env, global::passphrase_command,
                                                    global::no_passphrase};

/// Whether an option gives the passphrase, or says that there is none.
inline bool has_passphrase_option(const Invocation& invocation) {
  const auto& [file, descriptor, variable, command, none] = usual_passphrase;
  return invocation.has(file) || invocation.has(descriptor) || invocation.has(variable) ||
         invocation.has(command) || invocation.has(none);
}

/// Nothing if no option says where it is; empty if one says that there is none.
std::optional<SecretBuffer> given_passphrase(const Invocation& invocation, const PassphraseOptions& options);

/// "give --passphrase-file, ...", for a hint.
std::string passphrase_choices(const PassphraseOptions& options);

/// Asks only if the key is encrypted, and on a terminal up to three times. `name` is for the prompt and
/// errors.
SecretKey unlock_key_file(const Invocation& invocation, const KeyFile& file, const std::string& name);

/// For a key that is about to be written; a prompt asks twice. Empty only if none was asked for in so many
/// words.
SecretBuffer choose_passphrase(const Invocation& invocation, const std::string& name,
                               const PassphraseOptions& options = usual_passphrase);

/// From here on the user's other processes cannot read our memory, and no crash handler gets a copy of it.
void forbid_tracing();

/// The value of a variable that an option names, which must be set.
SecretBuffer secret_from_environment(const std::string& variable);

} // namespace spxsign
