// The bare schemes, for comparing with other implementations.
#include "core/base/text.hpp"
#include "core/crypto/registry/bare.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/signing.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/statement/digests.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/place.hpp"
#include "repo/signing/overwrite.hpp"
#include "tool/cli/progress.hpp"
#include "tool/commands.hpp"
#include "tool/key/key_writing.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr Option raw_algorithm{"-a,--algorithm", "ALG",
                               "A name, or parameters as in SPHINCS+-SHA2-n16-h22-d1-a24-k6-w4"};
constexpr Option raw_random{"--from", "FILE", "The random bytes to make the key from"};
constexpr Option raw_secret{"--secret", "SK", "The file with the bare secret key"};
constexpr Option raw_public{"--public", "PK", "The file with the bare public key"};
constexpr Option raw_output{"-o,--output", "SIG", "Write the bare signature to SIG"};
constexpr Option raw_signature{"-s,--signature", "SIG", "The file with the bare signature"};
constexpr Option raw_context{"--context", "HEX", "The context string of FIPS 205"};
constexpr Option raw_randomizer{"--randomizer", "HEX", "Use this in place of fresh randomness"};
constexpr Option raw_deterministic{"--deterministic", "", "Use no randomness"};

constexpr std::size_t raw_file_limit = 16 * mib;
/// Signing reads its message twice, which a pipe allows only by way of memory.
constexpr std::size_t piped_message_limit = 256 * mib;
constexpr std::size_t context_limit = 255;

const Scheme& raw_scheme(const Invocation& invocation) {
  const std::string name = invocation.value(raw_algorithm).value_or(default_scheme().name);
  const Scheme* const scheme = find_or_spell_scheme(name);
  return scheme != nullptr ? *scheme : scheme_named(name);
}

SecretBuffer read_exactly(const std::string& path, std::size_t size, const Scheme& scheme,
                          std::string_view what) {
  SecretBuffer bytes = InputFile(path).read_secret(key_file_limit, what);
  if (bytes.size() != size) {
    throw Error(
        Reason::malformed,
        concat("holds ", count_of(bytes.size(), "byte"), ", but ", what, " of ", scheme.name, " has ", size),
        "check -a; 'spxsign key export --format raw' gives the bare bytes of a key file")
        .about(path);
  }
  return bytes;
}

Buffer hex_option(const Invocation& invocation, const Option& option, std::size_t least, std::size_t most,
                  const Scheme& scheme) {
  const std::optional<Buffer> bytes = from_hex(invocation.value(option).value_or(""));
  if (invocation.has(option) && (!bytes || bytes->size() < least || bytes->size() > most)) {
    throw usage_error(most == 0 ? concat(scheme.name, " takes no ", option.long_name())
                                : concat(option.long_name(), " takes ", least == most ? "" : "up to ", most,
                                         " bytes in hexadecimal"));
  }
  return *bytes;
}

Buffer raw_context_of(const Invocation& invocation, const Scheme& scheme) {
  return hex_option(invocation, raw_context, 0, scheme.takes_context ? context_limit : 0, scheme);
}

/// The file as a message for signing. Every pass must read the same bytes: with the leaf chosen by one
/// message and the digest taken from another, the signature would give away more than the scheme allows for.
class SteadyMessage {
public:
  explicit SteadyMessage(const std::string& path)
      : file_(path),
        piped_(file_.size() ? Buffer() : file_.read_all(piped_message_limit, "a message from a pipe")) {}

  void operator()(const Sink& sink) {
    if (file_.size()) {
      file_.rewind();
    }
    const auto [start, contents] =
        peek(file_.size() ? file_.source() : source_of(piped_), type_prefix.size());
    if (as_text(start) == type_prefix) {
      throw usage_error(
          concat("starts with \"", type_prefix, "\", so its signature could pass for a checked statement"),
          "sign it with 'spxsign sign'")
          .about(file_.path());
    }
    Digester digester(false);
    drain(contents, [&](ByteView piece) {
      digester.update(piece);
      sink(piece);
    });
    first_pass_ = first_pass_.value_or(digester.finish());
    if (!digester.finish().confirm(*first_pass_)) {
      throw changed_while_read(file_.path());
    }
  }

private:
  InputFile file_;
  Buffer piped_;
  std::optional<Digests> first_pass_;
};

void run_raw_keygen(Invocation& invocation) {
  const Scheme& scheme = raw_scheme(invocation);
  const std::string secret_path = invocation.required(raw_secret);
  const std::string public_path = invocation.required(raw_public);
  for (const std::string& path : {secret_path, public_path}) {
    require_absent(path);
    require_place_for(path);
  }
  forbid_tracing();
  const std::optional<std::string> from = invocation.value(raw_random);
  const SecretBuffer random =
      from ? read_exactly(*from, scheme.random_size, scheme, "the randomness for a key")
           : SecretBuffer::random(scheme.random_size);
  const KeyPair pair = signing_with(scheme)->generate(
      random.view(), Progress(invocation.console(), "Making the key").watching(invocation.engine()));
  create_files({{secret_path, pair.secret_key.view(), Access::owner}, {public_path, pair.public_key}});
  invocation.console().succeed(
      secret_path, "", Json().set("public", public_path).set("changed", true).set("algorithm", scheme.name));
}

void run_raw_sign(Invocation& invocation) {
  invocation.at_most_one_of({raw_randomizer, raw_deterministic});
  const Scheme& scheme = raw_scheme(invocation);
  const std::string& path = invocation.operands()[0];
  const std::string output = invocation.required(raw_output);
  const std::string secret_path = invocation.required(raw_secret);
  require_place_for(output);
  // Only a fixed size tells an earlier signature. Those that vary have the sizes of too many other files.
  require_other_file(output, {path, secret_path}, [](std::string_view, std::uint64_t size) {
    return std::ranges::count(all_schemes(), size, &Scheme::signature_size) > 0;
  });
  const Buffer context = raw_context_of(invocation, scheme);
  Buffer randomizer =
      hex_option(invocation, raw_randomizer, scheme.randomizer_size, scheme.randomizer_size, scheme);
  if (!invocation.has(raw_randomizer) && !invocation.has(raw_deterministic)) {
    randomizer.resize(scheme.randomizer_size);
    fill_random(randomizer);
  }
  forbid_tracing();
  const SecretBuffer secret = read_exactly(secret_path, scheme.secret_key_size, scheme, "a secret key");
  SteadyMessage message(path);
  const Buffer signature = [&] {
    Progress progress(invocation.console(), "Signing");
    const Engine engine = progress.watching(invocation.engine());
    const KeyPair pair = concerning(
        secret_path, [&] { return rebuild_key_pair(scheme, secret.view(), Redundancy::none, engine); });
    return bare_signature(scheme, pair.public_key, std::ref(message),
                          signing_with(scheme)->sign(pair, std::ref(message), context, randomizer, engine),
                          engine);
  }();
  if (output == standard_stream) {
    invocation.console().reserve_stdout();
  }
  write_file(output, signature, named_output);
  invocation.console().succeed(
      path, "", Json().set("signature", output).set("changed", true).set("algorithm", scheme.name));
}

void run_raw_verify(Invocation& invocation) {
  const Scheme& scheme = raw_scheme(invocation);
  const Buffer context = raw_context_of(invocation, scheme);
  const SecretBuffer key =
      read_exactly(invocation.required(raw_public), scheme.public_key_size, scheme, "a public key");
  const Buffer signature = read_file(invocation.required(raw_signature), raw_file_limit, "a bare signature");
  const InputFile file(invocation.operands()[0]);
  if (!verify_bare(
          scheme, key.view(), [&](const Sink& sink) { drain(file.source(), sink); }, context, signature,
          invocation.engine())) {
    throw Error(Reason::invalid, "the signature does not hold",
                varies_in_length(scheme)
                    ? "check the algorithm and the key, and that the signature is not padded"
                    : "check the algorithm, the key and the context")
        .about(file.path());
  }
  invocation.console().succeed(file.path(), file.path() + ": good signature",
                               Json().set("algorithm", scheme.name));
}

} // namespace

std::vector<Command> raw_commands() {
  return {
      {"raw keygen",
       "",
       "Make bare keys, laid out as in other implementations",
       {raw_algorithm, raw_random, raw_secret, raw_public},
       run_raw_keygen},
      {"raw sign",
       "FILE",
       "Sign a file's bytes with the bare scheme",
       {raw_algorithm, raw_secret, raw_output, raw_context, raw_randomizer, raw_deterministic},
       run_raw_sign},
      {"raw verify",
       "FILE",
       "Check a bare signature",
       {raw_algorithm, raw_public, raw_signature, raw_context},
       run_raw_verify},
  };
}

} // namespace spxsign
