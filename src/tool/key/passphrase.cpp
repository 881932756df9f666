#include "tool/key/passphrase.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "repo/os/process/environment.hpp"
#include "repo/os/process/process.hpp"
#include "repo/os/process/shell_command.hpp"
#include "repo/text/plain_text.hpp"
#include "tool/cli/terminal.hpp"

#include <climits>

#include <sys/prctl.h>
#include <unistd.h>

namespace spxsign {
namespace {

constexpr std::size_t passphrase_limit = 4 * kib;
constexpr int passphrase_attempts = 3;

/// Stops at the line's end, so that the writer need not close its side, and a second passphrase can follow.
SecretBuffer read_one_line(const Source& source, const std::string& name) {
  SecretBuffer line(passphrase_limit + 2);
  const MutableBytes room = line.span();
  std::size_t size = 0;
  for (bool ended = false; !ended && source(room.subspan(size, 1)) == 1;) {
    if (++size > passphrase_limit) {
      throw over_limit("a passphrase", passphrase_limit).about(name);
    }
    const std::string_view text = as_text(room.first(size));
    ended = is_utf16(room.first(size)) ? size % 2 == 0 && trim(text.substr(size - 2), {"\0", 1}) == "\n"
                                       : text.ends_with('\n');
  }
  line.truncate(size);
  return line;
}

SecretBuffer first_line(const SecretBuffer& bytes, const std::string& name) {
  const PlainText text = concerning(name, [&] { return PlainText(bytes.view()); });
  std::string_view rest = text.view();
  const std::string_view line = take_until(rest, '\n');
  if (line.empty()) {
    throw Error(Reason::passphrase, "holds an empty passphrase",
                "put the passphrase on its first line; for a key without one, give --no-passphrase")
        .about(name);
  }
  return SecretBuffer::copy_of(as_bytes(line));
}

/// No error repeats the command, which a careless user may have put the passphrase into.
SecretBuffer printed_passphrase(const std::string& command) {
  forbid_tracing();
  const auto failure = [](std::string_view what) {
    return Error(Reason::passphrase, concat("the command ", what),
                 "run it by hand; it must print the passphrase as its first line, and end with status 0");
  };
  const auto [status, output] = run_for_secret(command, passphrase_limit);
  if (status != 0) {
    throw failure(status == status_not_run ? "was not found (status 127)" : describe_ending(status));
  }
  const PlainText text(output.view());
  std::string_view rest = text.view();
  const std::string_view line = take_until(rest, '\n');
  return line.empty() ? throw failure("printed no passphrase") : SecretBuffer::copy_of(as_bytes(line));
}

} // namespace

std::optional<SecretBuffer> given_passphrase(const Invocation& invocation, const PassphraseOptions& options) {
  invocation.at_most_one_of(
      {options.file, options.descriptor, options.variable, options.command, options.none});
  const std::optional<std::string> path = invocation.value(options.file);
  if (path && path != standard_stream) {
    return first_line(read_one_line(InputFile(*path).source(), *path), *path);
  }
  if (const std::optional<std::uint64_t> number =
          path ? STDIN_FILENO : invocation.number(options.descriptor, 0, INT_MAX)) {
    const std::string name = concat("descriptor ", *number);
    const Source source = [&](MutableBytes out) { return read_some(static_cast<int>(*number), out, name); };
    return first_line(read_one_line(source, name), name);
  }
  if (const std::optional<std::string> variable = invocation.value(options.variable)) {
    return first_line(secret_from_environment(*variable), "the variable " + *variable);
  }
  if (const std::optional<std::string> command = invocation.value(options.command)) {
    return concerning(options.command.names, [&] { return printed_passphrase(*command); });
  }
  return invocation.has(options.none) ? std::optional(SecretBuffer()) : std::nullopt;
}

std::string passphrase_choices(const PassphraseOptions& options) {
  return concat("give ", options.file.names, ", ", options.descriptor.names, ", ", options.variable.names,
                " or ", options.command.names);
}

void forbid_tracing() { ::prctl(PR_SET_DUMPABLE, 0, 0, 0, 0); }

SecretBuffer secret_from_environment(const std::string& variable) {
  const ByteView value = withheld_variable(variable);
  if (value.empty()) {
    // Someone who wrote $NAME for NAME has passed the secret itself, which must not be repeated.
    const bool is_name =
        variable.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") == std::string::npos;
    throw Error(Reason::unreadable,
                concat("the variable ", is_name ? variable : "of that name", " is empty or not set"),
                "export it, and give its name without a $");
  }
  return SecretBuffer::copy_of(value);
}

SecretKey unlock_key_file(const Invocation& invocation, const KeyFile& file, const std::string& name) {
  const auto unlock = [&](ByteView passphrase) {
    return concerning(name, [&] { return file.unlock(passphrase); });
  };
  if (!file.cost()) {
    return unlock({});
  }
  if (const std::optional<SecretBuffer> given = given_passphrase(invocation, usual_passphrase)) {
    if (given->empty()) {
      throw Error(Reason::passphrase, "is protected by a passphrase", passphrase_choices(usual_passphrase))
          .about(name);
    }
    try {
      return unlock(given->view());
    } catch (const Error& error) {
      // In cmd.exe, `echo secret > file` writes the blank too.
      const std::string_view text = as_text(given->view());
      throw error.reason() == Reason::passphrase && trim(text).size() != text.size()
          ? Error(error.reason(), error.cause(),
                  "the one given has a blank at its start or end, which counts")
                .about(name)
          : error;
    }
  }
  const Terminal terminal =
      Terminal::open("ask for the passphrase of " + name, passphrase_choices(usual_passphrase));
  for (int attempt = 1;; ++attempt) {
    try {
      return unlock(terminal.ask(concat("Passphrase for ", name, ": "), Terminal::Echo::off).view());
    } catch (const Error& error) {
      if (error.reason() != Reason::passphrase || attempt == passphrase_attempts) {
        throw;
      }
      terminal.write("That passphrase is wrong.\n");
    }
  }
}

SecretBuffer choose_passphrase(const Invocation& invocation, const std::string& name,
                               const PassphraseOptions& options) {
  if (std::optional<SecretBuffer> given = given_passphrase(invocation, options)) {
    return std::move(*given);
  }
  const Terminal terminal = Terminal::open(
      "ask for a new passphrase", concat(passphrase_choices(options), ", or else ", options.none.names));
  for (int attempt = 0; attempt < passphrase_attempts; ++attempt) {
    SecretBuffer chosen = terminal.ask(concat("New passphrase for ", name, ": "), Terminal::Echo::off);
    if (chosen.empty()) {
      terminal.write(concat("It cannot be empty. For a key without one, give ", options.none.names, ".\n"));
    } else if (equal_in_constant_time(chosen.view(),
                                      terminal.ask("The same again: ", Terminal::Echo::off).view())) {
      return chosen;
    } else {
      terminal.write("The two differ.\n");
    }
  }
  throw Error(Reason::passphrase, "no passphrase was chosen", "run the command again").about(name);
}

} // namespace spxsign
