// The keyring commands that start or change a draft.
#include "core/base/text.hpp"
#include "core/format/keyring/certificates.hpp"
#include "core/format/keyring/changes.hpp"
#include "core/format/keyring/log_changes.hpp"
#include "core/format/keyring/scope_change.hpp"
#include "core/format/statement/signature_file.hpp"
#include "repo/os/file/output.hpp"
#include "repo/publish/openpgp.hpp"
#include "repo/text/policy_file.hpp"
#include "tool/commands.hpp"
#include "tool/key/unlock.hpp"
#include "tool/keyring/files.hpp"
#include "tool/trust/scope_options.hpp"

namespace spxsign {
namespace {

constexpr Option keyring_name{"--name", "NAME", "What people call the keyring"};
constexpr Option keyring_root{"--root", "PUB", "A root key", repeatable};
constexpr Option keyring_threshold{"--threshold", "K", "How many roots must sign each version (at first: 1)"};
constexpr Option keyring_expires{"--expires", "TIME", "When the keyring expires (default: 1y)"};
constexpr Option keyring_as_root{"--as-root", "", "Add it as a root, not as a signing key"};
constexpr Option keyring_signers{"--signers", "KIND=N", "How many keys must sign a thing of that kind",
                                 repeatable};
constexpr Option keyring_openpgp{
    "--openpgp", "CERTS", "The archive's OpenPGP certificates, in place of the earlier ones; or 'none'",
    repeatable};
constexpr Option keyring_log_policy{"--log-policy", "POLICY",
                                    "Count only signatures with a proof that meets this policy; or 'none'"};
constexpr Option keyring_all{"--all", "", "Renew every signing key too"};

PublicKey read_member(const Invocation& invocation, const std::string& path, bool as_root) {
  PublicKey key = read_public_key(path);
  concerning(path, [&] { require_trustworthy(key, invocation.has(global::experimental)); });
  if (const std::optional<std::string> cost = research_warning(key, as_root)) {
    invocation.console().warn(*cost);
  }
  return key;
}

/// A fingerprint, or a public key file.
Fingerprint named_member(const std::string& word) {
  if (const std::optional<Fingerprint> fingerprint = parse_fingerprint(word)) {
    return *fingerprint;
  }
  if (!exists(word)) {
    throw usage_error(concat("\"", word, "\" is neither a file nor a whole fingerprint"),
                      "'spxsign keyring status' shows the fingerprints");
  }
  return read_public_key(word).fingerprint();
}

Time keyring_expiry(const Invocation& invocation) {
  return invocation.future_time(keyring_expires).value_or(invocation.now() + year);
}

std::optional<std::size_t> chosen_threshold(const Invocation& invocation) {
  const std::optional<std::uint64_t> threshold = invocation.number(keyring_threshold, 1, most_roots);
  return threshold ? std::optional(static_cast<std::size_t>(*threshold)) : std::nullopt;
}

void report_draft(Console& console, const KeyringFiles& files, const Draft& draft, bool changed) {
  console.succeed(files.path(),
                  changed ? concat(files.draft_path(), ": version ", draft.version().serial,
                                   " is ready for more edits, or for 'spxsign keyring sign'")
                          : files.path() + ": that changes nothing",
                  Json()
                      .set("serial", draft.version().serial)
                      .set("fingerprint", to_hex(draft.version().fingerprint()))
                      .set("changed", changed));
}

void edit_draft(const Invocation& invocation, const std::function<void(KeyringVersion&)>& change) {
  const KeyringFiles files(invocation.operands()[0], KeyringFiles::Use::writing);
  Draft draft = files.open_draft();
  const std::size_t signatures = draft.signature_count();
  const KeyringVersion before = draft.version();
  const bool changed = concerning(files.path(), [&] { return draft.edit(change); });
  if (changed) {
    static_cast<void>(files.save(draft));
  }
  if (draft.version().format() > before.format()) {
    invocation.console().warn(format_warning);
  }
  KeyringChanges found;
  compare_log_policies(before.log_policy, draft.version().log_policy, found);
  for (const std::string& warning : found.warnings) {
    invocation.console().warn(warning);
  }
  if (changed && signatures > 0) {
    invocation.console().warn(concat("the edit drops the draft's ", count_of(signatures, "signature")));
  }
  report_draft(invocation.console(), files, draft, changed);
}

void run_keyring_init(Invocation& invocation) {
  KeyringVersion first{.name = invocation.required(keyring_name),
                       .expires = keyring_expiry(invocation),
                       .threshold = chosen_threshold(invocation).value_or(1)};
  fill_random(first.id.bytes);
  static_cast<void>(invocation.required(keyring_root));
  for (const std::string& path : invocation.values(keyring_root)) {
    first.roots.push_back(read_member(invocation, path, true));
  }
  const Draft draft(std::move(first));
  require_absent(invocation.operands()[0]);
  const KeyringFiles files(invocation.operands()[0], KeyringFiles::Use::writing);
  require_absent(files.path());
  require_absent(files.draft_path());
  static_cast<void>(files.save(draft));
  if (!invocation.has(keyring_threshold) && draft.version().roots.size() > 1) {
    invocation.console().warn(
        "any one root can change this keyring alone; 'spxsign keyring set --threshold' asks for more");
  }
  report_draft(invocation.console(), files, draft, true);
}

void run_keyring_add(Invocation& invocation) {
  const ScopeChange scope = chosen_scope(invocation);
  if ((scope.reach || scope.expires) && invocation.has(keyring_as_root)) {
    throw usage_error("a root has no scope: it signs keyrings and nothing else",
                      "leave out --as-root or the scope");
  }
  const std::string& word = invocation.operands()[1];
  const bool as_root = invocation.has(keyring_as_root);
  const std::optional<Fingerprint> member = exists(word) ? std::nullopt : parse_fingerprint(word);
  const std::optional<PublicKey> read =
      member ? std::nullopt : std::optional(read_member(invocation, word, as_root));
  edit_draft(invocation, [&](KeyringVersion& version) {
    const PublicKey key = read ? *read : require_signer(version, *member).key;
    const Grant* const known = version.find_signer(key.fingerprint());
    const Scope granted = scope.applied_to(known != nullptr ? known->scope : Scope());
    as_root ? add_root(version, key) : add_signer(version, {key, granted});
  });
}

void run_keyring_remove(Invocation& invocation) {
  const Fingerprint key = named_member(invocation.operands()[1]);
  edit_draft(invocation, [&](KeyringVersion& version) { remove_key(version, key); });
}

void run_keyring_revoke(Invocation& invocation) {
  const Fingerprint key = named_member(invocation.operands()[1]);
  edit_draft(invocation, [&](KeyringVersion& version) {
    if (version.find_root(key) == nullptr && version.find_signer(key) == nullptr &&
        !version.revoked.contains(key)) {
      invocation.console().warn(
          concat("key ", short_hex(key), " is not in the keyring; check that it is the one you mean"));
    }
    revoke_key(version, key);
  });
}

void run_keyring_renew(Invocation& invocation) {
  const Time expires = keyring_expiry(invocation);
  std::set<Fingerprint> named;
  for (const std::string& word : std::span(invocation.operands()).subspan(1)) {
    named.insert(named_member(word));
  }
  edit_draft(invocation, [&](KeyringVersion& version) {
    version.expires = expires;
    for (const Fingerprint& key : named) {
      static_cast<void>(require_signer(version, key));
    }
    // Renewing takes no time from a key, so one that lasts longer stays as it is.
    for (auto& [key, scope] : version.signers) {
      if (scope.expires.value_or(end_of_time) >= expires) {
        continue;
      }
      if (invocation.has(keyring_all) || named.contains(key.fingerprint())) {
        scope.expires = expires;
      } else {
        invocation.console().note(concat("Signing key ", key.describe(), " still ends on ",
                                         format_time(*scope.expires),
                                         "; name it, or give --all, to renew it too"));
      }
    }
  });
}

/// Nothing if the option is not given.
std::optional<Buffer> chosen_certificates(const Invocation& invocation) {
  const std::vector<std::string> paths = invocation.values(keyring_openpgp);
  if (paths.empty() || paths == std::vector<std::string>{"none"}) {
    return paths.empty() ? std::nullopt : std::optional(Buffer());
  }
  std::vector<OpenPgpCertificate> chosen;
  for (const std::string& path : paths) {
    concerning(path, [&] {
      for (OpenPgpCertificate& certificate : read_certificates(path)) {
        const auto earlier =
            std::ranges::find(chosen, certificate.fingerprint, &OpenPgpCertificate::fingerprint);
        if (earlier == chosen.end()) {
          chosen.push_back(std::move(certificate));
        } else if (earlier->bytes != certificate.bytes) {
          // gpgv goes by the first copy, which may be the one that has expired.
          throw usage_error(concat("holds another copy of the certificate ", certificate.fingerprint),
                            "give only the newest copy of each");
        }
      }
    });
  }
  Buffer packets;
  for (const OpenPgpCertificate& certificate : chosen) {
    append(packets, certificate.bytes);
  }
  return packets;
}

void set_signers_needed(KeyringVersion& version, const std::string& rule) {
  std::string_view count = rule;
  const std::optional<Kind> kind = parse_delegable_kind(take_until(count, '='));
  const std::optional<std::uint64_t> needed = parse_number(count);
  if (!kind || needed < 1U || needed > most_blocks) {
    throw usage_error(concat("--signers takes KIND=N, not \"", rule, '"'),
                      concat("KIND is deb, tar, file or release, and N is from 1 to ", most_blocks));
  }
  version.signers_needed.erase(*kind);
  if (needed > 1U) {
    version.signers_needed[*kind] = static_cast<std::size_t>(*needed);
  }
}

void run_keyring_set(Invocation& invocation) {
  if (!invocation.has(keyring_threshold) && !invocation.has(keyring_signers) &&
      !invocation.has(keyring_name) && !invocation.has(keyring_openpgp) &&
      !invocation.has(keyring_log_policy)) {
    throw usage_error("there is nothing to set",
                      "give --threshold, --signers, --name, --openpgp or --log-policy");
  }
  const std::optional<Buffer> certificates = chosen_certificates(invocation);
  const std::optional<std::string> policy_file = invocation.value(keyring_log_policy);
  const std::optional<LogPolicy> policy =
      policy_file && policy_file != "none" ? std::optional(read_policy_file(*policy_file)) : std::nullopt;
  edit_draft(invocation, [&](KeyringVersion& version) {
    version.log_policy = policy_file ? policy : version.log_policy;
    version.openpgp = certificates.value_or(version.openpgp);
    version.threshold = chosen_threshold(invocation).value_or(version.threshold);
    version.name = invocation.value(keyring_name).value_or(version.name);
    for (const std::string& rule : invocation.values(keyring_signers)) {
      set_signers_needed(version, rule);
    }
  });
}

void run_keyring_discard(Invocation& invocation) {
  const auto [path, discarded] = KeyringFiles::discard_draft(invocation.operands()[0]);
  invocation.console().succeed(path,
                               path + (discarded ? ": its draft is discarded" : ": has no draft to discard"),
                               Json().set("changed", discarded));
}

} // namespace

std::vector<Command> keyring_edit_commands() {
  return {
      {"keyring init",
       "FILE",
       "Start a keyring, as FILE.draft",
       {keyring_name, keyring_root, keyring_threshold, keyring_expires},
       run_keyring_init},
      {"keyring add", "FILE PUB", "Add a signing key or a root, or change a key's scope",
       scope_options({keyring_as_root}), run_keyring_add},
      {"keyring remove", "FILE KEY", "Take a key out, by its file or fingerprint", {}, run_keyring_remove},
      {"keyring revoke", "FILE KEY", "Take a key out for good", {}, run_keyring_revoke},
      {"keyring renew",
       "FILE [KEY...]",
       "Move the expiry of the keyring, and of those signing keys",
       {keyring_expires, keyring_all},
       run_keyring_renew},
      {"keyring set",
       "FILE",
       "Change how many must sign, the name, the OpenPGP keys or the log policy",
       {keyring_threshold, keyring_signers, keyring_name, keyring_openpgp, keyring_log_policy},
       run_keyring_set},
      {"keyring discard", "FILE", "Drop the draft, with its edits and signatures", {}, run_keyring_discard},
  };
}

} // namespace spxsign
