// keygen, and the commands about one key.
#include "tool/commands.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/crypto/scheme/counting.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/key/exchange.hpp"
#include "core/format/keyring/revocation.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/lock.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/place.hpp"
#include "repo/signing/token/token.hpp"
#include "repo/signing/use_counter.hpp"
#include "repo/text/tidy.hpp"
#include "tool/cli/progress.hpp"
#include "tool/key/key_writing.hpp"
#include "tool/key/token_key.hpp"
#include "tool/key/unlock.hpp"

namespace spxsign {
namespace {

constexpr Option key_label{"--label", "TEXT", "A description for people, never used for trust"};
constexpr Option token_option{"--token", "URI",
                              "Make the key in this PKCS#11 token, and write only NAME.pub"};
constexpr Option key_output{"-o,--output", "FILE", "Write to FILE, which must not exist"};
constexpr Option import_name{"-o,--output", "NAME", "Write NAME.pub, and NAME.key for a secret key"};
constexpr Option import_algorithm{"-a,--algorithm", "ALG",
                                  "FILE holds the bare bytes of a key of this algorithm"};
constexpr Option export_form{"--format", "FORM", "pem, der or raw (default: pem for SLH-DSA, else raw)"};
constexpr Option export_public{"--public", "", "Export only the public half of a secret key"};
constexpr Option set_uses{"--set", "N", "Declare that the key has made N signatures"};
constexpr PassphraseOptions new_passphrase{
    {"--new-passphrase-file", "FILE", "Take the new passphrase from the first line of FILE"},
    {"--new-passphrase-fd", "N", "Take the new passphrase from descriptor N"},
    {"--new-passphrase-env", "NAME", "Take the new passphrase from the variable NAME"},
    {"--new-passphrase-command", "COMMAND", "Take the new passphrase from what COMMAND prints"},
    {"--new-passphrase-none", "", "Leave the key without a passphrase"}};

Json key_details(const PublicKey& key) {
  return Json().set("fingerprint", to_hex(key.fingerprint())).set("algorithm", key.scheme().name);
}

/// People often type the name of the file that they expect.
std::string key_stem(std::string name) {
  if (name.ends_with(".key") || name.ends_with(".pub")) {
    name.resize(name.size() - 4);
  }
  if (name.empty() || name.ends_with('/') || name == standard_stream) {
    throw usage_error(concat("\"", name, "\" cannot name a key"),
                      "give a name such as release, for release.key and release.pub");
  }
  return name;
}

void report_new_key(Console& console, const PublicKey& key, const std::string& stem, bool has_secret) {
  console.note(has_secret ? concat("Wrote ", stem, ".key (keep it secret) and ", stem,
                                   ".pub (hand it out). Its fingerprint:")
                          : concat("Wrote ", stem, ".pub. Its fingerprint:"));
  console.succeed(stem + (has_secret ? ".key" : ".pub"), to_hex(key.fingerprint()),
                  key_details(key).set("public", stem + ".pub").set("changed", true));
}

/// -o, or standard output.
std::string claim_output(const Invocation& invocation) {
  std::string path = invocation.value(key_output).value_or(std::string(standard_stream));
  require_absent(path, named_output);
  require_place_for(path);
  if (path == standard_stream) {
    invocation.console().reserve_stdout();
  }
  return path;
}

void write_output(const Invocation& invocation, const std::string& path, ByteView bytes, Access access,
                  const PublicKey& key) {
  write_file(path, bytes, {.access = access, .replace = false, .may_stream = true});
  invocation.console().succeed(path, path == standard_stream ? "" : "Wrote " + path,
                               key_details(key).set("changed", true));
}

void keygen_in_token(const Invocation& invocation, const Scheme& scheme, const std::string& stem) {
  invocation.at_most_one_of({token_option, kdf_memory_option});
  invocation.at_most_one_of({token_option, kdf_passes_option});
  const std::string path = stem + ".pub";
  require_absent(path);
  require_place_for(path);
  PublicKey key = make_token_key(invocation, invocation.required(token_option), scheme);
  key.label = invocation.value(key_label).value_or(key.label);
  if (const auto failure =
          attempt([&] { write_file(path, as_bytes(encode_public_key(key)), {.replace = false}); })) {
    throw Error(failure->reason(), failure->cause(),
                "the key is in the token now; 'spxsign key public' writes this file from it")
        .about(path);
  }
  report_new_key(invocation.console(), key, stem, false);
}

void run_keygen(Invocation& invocation) {
  const Scheme& scheme = chosen_scheme(invocation);
  const std::string stem = key_stem(invocation.operands()[0]);
  if (invocation.has(token_option)) {
    keygen_in_token(invocation, scheme, stem);
    return;
  }
  if (stem.starts_with(token::uri_prefix)) {
    invocation.console().warn("this makes a key file; for a key in a token, give --token");
  }
  const KeyDestination destination(invocation, stem + ".key", stem + ".pub");
  SecretKey key = [&] {
    Progress progress(invocation.console(), "Making the key");
    return SecretKey::from_seed(scheme, SecretBuffer::random(key_seed_size).view(),
                                progress.watching(invocation.engine()));
  }();
  key.public_key.label = invocation.value(key_label).value_or("");
  destination.write(key, 0);
  report_new_key(invocation.console(), key.public_key, stem, true);
}

void run_key_passwd(Invocation& invocation) {
  const std::string& path = invocation.operands()[0];
  const KeyFile file = read_key_file(path);
  if (file_type(path) != FileType::regular) {
    throw usage_error(path + " is not a file that can be rewritten", "put the key into a file first");
  }
  const PassphraseCost cost = chosen_cost(invocation, file.cost().value_or(PassphraseCost()));
  const SecretKey key = unlock_key_file(invocation, file, path);
  const SecretBuffer passphrase = choose_passphrase(invocation, path, new_passphrase);
  const SecretBuffer text = concerning(path, [&] { return encode_secret_key(key, passphrase.view(), cost); });
  // The old file is the only other copy, so the new one must be known to open before it takes its place.
  if (!equal_in_constant_time(KeyFile::decode(text.view()).unlock(passphrase.view()).bare.view(),
                              key.bare.view())) {
    throw computation_fault("the new key file does not open").about(path);
  }
  const FileLock lock = FileLock::existing(path);
  if (read_key_file(path).public_key().fingerprint() != key.public_key.fingerprint()) {
    throw Error(Reason::changed, "holds another key by now", "run the command again").about(path);
  }
  write_file(follow_link(path), text.view(), {.access = Access::owner});
  invocation.console().succeed(
      path, concat(path, passphrase.empty() ? ": has no passphrase now" : ": passphrase changed"),
      key_details(key.public_key).set("changed", true));
}

void run_key_public(Invocation& invocation) {
  const std::string& name = invocation.operands()[0];
  const PublicKey key =
      names_held_key(name) ? held_public_key(invocation, name) : read_key_file(name).public_key();
  write_output(invocation, claim_output(invocation), as_bytes(encode_public_key(key)), Access::usual, key);
}

void run_key_import(Invocation& invocation) {
  const std::string& path = invocation.operands()[0];
  const std::string stem = key_stem(invocation.required(import_name));
  const Scheme* const named = invocation.has(import_algorithm) ? &chosen_scheme(invocation) : nullptr;
  forbid_tracing();
  const ForeignKey foreign = concerning(path, [&] {
    const SecretBuffer saved = InputFile(path).read_secret(key_file_limit, "a key file");
    return decode_foreign_key(tidy_foreign_key(saved.view()).view(), named);
  });
  const std::string label = invocation.value(key_label).value_or("");
  if (!foreign.is_secret) {
    const PublicKey key(*foreign.scheme, to_buffer(foreign.bare.view()), label);
    write_file(stem + ".pub", as_bytes(encode_public_key(key)), {.replace = false});
    report_new_key(invocation.console(), key, stem, false);
    return;
  }
  const KeyDestination destination(invocation, stem + ".key", stem + ".pub");
  SecretKey key = concerning(path, [&] {
    Progress progress(invocation.console(), "Checking the key");
    return SecretKey::from_bare(*foreign.scheme, foreign.bare.view(), progress.watching(invocation.engine()));
  });
  key.public_key.label = label;
  destination.write(key);
  if (counts_signatures(*foreign.scheme)) {
    invocation.console().warn(
        concat(stem, ".key signs only once 'spxsign key uses --set' has said how often it has signed"));
  }
  report_new_key(invocation.console(), key.public_key, stem, true);
}

KeyForm chosen_form(const Invocation& invocation, const Scheme& scheme) {
  const std::string form =
      lower_case(invocation.value(export_form).value_or(scheme.tier == Tier::standard ? "pem" : "raw"));
  if (form != "pem" && form != "der" && form != "raw") {
    throw usage_error(concat("there is no format \"", form, '"'), "give pem, der or raw");
  }
  return form == "pem" ? KeyForm::pem : form == "der" ? KeyForm::der : KeyForm::raw;
}

void export_public_key(const Invocation& invocation, const PublicKey& key) {
  const KeyForm form = chosen_form(invocation, key.scheme());
  const std::string output = claim_output(invocation);
  write_output(invocation, output, encode_foreign_key(key.scheme(), key.bare(), form).view(), Access::usual,
               key);
}

void run_key_export(Invocation& invocation) {
  const std::string& path = invocation.operands()[0];
  if (names_held_key(path) && invocation.has(export_public)) {
    export_public_key(invocation, held_public_key(invocation, path));
    return;
  }
  const SecretBuffer bytes = read_key_bytes(path);
  const std::optional<KeyFile> file = concerning(path, [&] {
    return file_format(bytes.view()) == secret_key_format.type ? std::optional(KeyFile::decode(bytes.view()))
                                                               : std::nullopt;
  });
  const PublicKey key =
      file ? file->public_key() : concerning(path, [&] { return decode_public_key(bytes.view()); });
  if (!file || invocation.has(export_public)) {
    export_public_key(invocation, key);
    return;
  }
  const KeyForm form = chosen_form(invocation, key.scheme());
  if (!invocation.has(key_output)) {
    throw usage_error("a secret key is exported only to where -o says",
                      "give -o FILE, or --public for the public half");
  }
  const std::string output = claim_output(invocation);
  const SecretBuffer exported =
      encode_foreign_key(key.scheme(), unlock_key_file(invocation, *file, path).bare.view(), form);
  write_output(invocation, output, exported.view(), Access::owner, key);
  invocation.console().warn(
      concat(output, " holds the secret key unencrypted",
             counts_signatures(key.scheme()) ? ", and its signatures are not counted" : ""));
}

void run_key_revoke(Invocation& invocation) {
  const KeySource source(invocation);
  const std::string output = claim_output(invocation);
  const Revocation revocation = Revocation::make(*source.signer(), invocation.created(), invocation.engine());
  write_output(invocation, output, as_bytes(revocation.text()), Access::usual, source.public_key());
  invocation.console().note("Whoever has this file can end the key for good. It takes effect through "
                            "'spxsign trust update' or 'spxsign repo sign --revocation'.");
}

void run_key_uses(Invocation& invocation) {
  const std::string& path = invocation.operands()[0];
  const PublicKey key = read_key_file(path).public_key();
  if (!counts_signatures(key.scheme())) {
    throw usage_error(concat(path, " is a key of ", key.scheme().name, ", which needs no counter"),
                      "only a set with a limit of 2^30 signatures or less has one");
  }
  const UseCounter counter(counter_for(invocation, path), key);
  bool changed = false;
  if (const std::optional<std::uint64_t> count = invocation.number(set_uses, 0, counter.limit())) {
    std::uint64_t before = 0;
    // A counter that is lost is what --set is for.
    const auto lost = failure_among({Reason::exhausted, Reason::limit}, [&] { before = counter.read(); });
    changed = lost || before != *count;
    if (*count < before) {
      invocation.confirm(
          concat("Lower the count from ", before, " to ", *count, ", though overuse lets others forge?"));
    }
    counter.set(*count);
  }
  const std::uint64_t used = counter.read();
  invocation.console().succeed(
      path, concat(path, ": ", used, " of ", counter.limit(), " signatures used"),
      key_details(key).set("uses", used).set("limit", counter.limit()).set("changed", changed));
}

} // namespace

std::vector<Command> key_commands() {
  return {
      {"keygen",
       "NAME",
       "Make a key pair: NAME.key and NAME.pub",
       {algorithm_option, key_label, token_option, kdf_memory_option, kdf_passes_option},
       run_keygen},
      {"key passwd",
       "KEY",
       "Change a key's passphrase",
       {new_passphrase.file, new_passphrase.descriptor, new_passphrase.variable, new_passphrase.command,
        new_passphrase.none, kdf_memory_option, kdf_passes_option},
       run_key_passwd},
      {"key public", "KEY", "Write a secret key's public key file again", {key_output}, run_key_public},
      {"key import",
       "FILE",
       "Convert a PKCS#8, SubjectPublicKeyInfo or bare key",
       {import_name, import_algorithm, key_label, kdf_memory_option, kdf_passes_option},
       run_key_import},
      {"key export",
       "KEY",
       "Write a public or secret key for other programs",
       {key_output, export_form, export_public},
       run_key_export},
      {"key revoke", "", "Write a key's own revocation", key_options({key_output}), run_key_revoke},
      {"key uses",
       "KEY",
       "Show or set how many signatures a limited key has made",
       {set_uses, counter_option},
       run_key_uses},
  };
}

} // namespace spxsign
