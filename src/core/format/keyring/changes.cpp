#include "core/format/keyring/changes.hpp"

#include "core/base/quote.hpp"
#include "core/base/text.hpp"
#include "core/format/keyring/certificates.hpp"
#include "core/format/keyring/log_changes.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// Whether some name that `before` allows may not be allowed by `after`.
bool loses_patterns(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  const auto is_kept = [&](const std::string& pattern) { return std::ranges::count(after, pattern) > 0; };
  return !after.empty() && (before.empty() || !std::ranges::all_of(before, is_kept));
}

bool is_narrower(const Scope& before, const Scope& after) {
  return std::ranges::any_of(delegable_kinds,
                             [&](Kind kind) { return before.allows(kind) && !after.allows(kind); }) ||
         loses_patterns(before.packages, after.packages) || loses_patterns(before.suites, after.suites) ||
         after.expires.value_or(end_of_time) < before.expires.value_or(end_of_time);
}

/// Whoever made the key chose its label, so this comes last in a line, after all that the roots must judge.
std::string label_sentence(const PublicKey& key) {
  return key.label.empty() ? "" : ". Its label is " + in_quotes(key.label);
}

class VersionComparison {
public:
  VersionComparison(const KeyringVersion& before, const KeyringVersion& after, Time now)
      : before_(before), after_(after), now_(now) {}

  KeyringChanges run() {
    compare_header();
    compare_roots();
    compare_signers();
    compare_revocations();
    for (const Kind kind : delegable_kinds) {
      compare_signers_needed(kind);
    }
    compare_certificates();
    compare_log_policies(before_.log_policy, after_.log_policy, found_);
    compare_extensions();
    if (before_.format() < after_.format()) {
      warn(format_warning);
    }
    return std::move(found_);
  }

private:
  template <class... Parts> void change(const Parts&... parts) { found_.changes.push_back(concat(parts...)); }
  template <class... Parts> void warn(const Parts&... parts) { found_.warnings.push_back(concat(parts...)); }
  [[nodiscard]] bool is_first() const { return before_.roots.empty(); }

  void warn_of_expiry(const std::string& what, std::optional<Time> expires) {
    if (has_expired(expires, now_ + expiry_warning)) {
      warn(what, *expires <= now_ ? " has expired" : " expires in " + describe_span(*expires - now_),
           ", and then nothing verifies through it");
    }
  }

  void compare_header() {
    if (!is_first() && before_.name != after_.name) {
      change("The name changes from ", in_quotes(before_.name), " to ", in_quotes(after_.name));
    }
    if (before_.expires != after_.expires) {
      change("The keyring expires on ", format_time(after_.expires),
             is_first() ? "" : ", not on " + format_time(before_.expires));
    }
    warn_of_expiry("the keyring", after_.expires);
  }

  void compare_label(const PublicKey& before, const PublicKey& after) {
    if (before.label != after.label) {
      change("Key ", before.describe(), " gets the label ", in_quotes(after.label));
    }
  }

  void add_key(const PublicKey& key, const Scope* scope) {
    change(scope == nullptr ? "Adds the root " : "Adds the signing key ", to_hex(key.fingerprint()), ' ',
           key.scheme().name, scope == nullptr ? "" : ", which may sign " + scope->describe(),
           label_sentence(key));
    if (const std::optional<std::string> cost = research_warning(key, scope == nullptr)) {
      warn(*cost);
    }
  }

  void compare_roots() {
    for (const PublicKey& root : after_.roots) {
      const PublicKey* const old = before_.find_root(root.fingerprint());
      old == nullptr ? add_key(root, nullptr) : compare_label(*old, root);
    }
    for (const PublicKey& root : before_.roots) {
      if (after_.find_root(root.fingerprint()) == nullptr) {
        change(after_.revoked.contains(root.fingerprint()) ? "Revokes" : "Removes", " the root ",
               root.describe_fully());
      }
    }
    if (before_.threshold != after_.threshold || before_.roots.size() != after_.roots.size()) {
      change("Each later version needs ", after_.threshold, " of ", count_of(after_.roots.size(), "root"),
             is_first() ? "" : concat(", not ", before_.threshold, " of ", before_.roots.size()));
    }
    if (after_.threshold == after_.roots.size()) {
      warn("there is no spare root: if one is lost, the keyring can never be renewed or changed");
    }
  }

  void compare_signers() {
    for (const auto& [key, scope] : after_.signers) {
      warn_of_expiry("signing key " + key.describe(), scope.expires);
      const Grant* const old = before_.find_signer(key.fingerprint());
      if (old == nullptr) {
        add_key(key, &scope);
        continue;
      }
      compare_label(old->key, key);
      if (old->scope != scope) {
        change("Key ", short_hex(key.fingerprint()), " may sign ", scope.describe(),
               " (before: ", old->scope.describe(), ')', label_sentence(key));
      }
      if (is_narrower(old->scope, scope)) {
        warn("what key ", key.describe(), " signed outside its new scope will stop verifying");
      }
    }
    for (const auto& [key, scope] : before_.signers) {
      if (after_.find_signer(key.fingerprint()) == nullptr) {
        change(after_.revoked.contains(key.fingerprint()) ? "Revokes" : "Removes", " the signing key ",
               key.describe_fully());
        warn("everything that only key ", key.describe(),
             " signed will stop verifying; sign it again with another");
      }
    }
    if (after_.signers.empty()) {
      warn("there is no signing key, so nothing verifies through this keyring");
    }
  }

  void compare_revocations() {
    for (const Fingerprint& key : after_.revoked) {
      if (!before_.revoked.contains(key) && before_.find_root(key) == nullptr &&
          before_.find_signer(key) == nullptr) {
        change("Revokes ", to_hex(key), ", which is not in the keyring");
      }
    }
  }

  void compare_signers_needed(Kind kind) {
    const std::size_t needed = after_.needed_for(kind);
    if (needed != before_.needed_for(kind)) {
      change("Kind ", kind_name(kind), " needs ", count_of(needed, "signer"), ", not ",
             before_.needed_for(kind));
    }
    if (needed > before_.needed_for(kind) && !is_first()) {
      warn("whatever of kind ", kind_name(kind), " has fewer than ", needed, " signers will stop verifying");
    }
    const auto able =
        std::ranges::count_if(after_.signers, [&](const Grant& signer) { return signer.scope.allows(kind); });
    if (needed > 1 && static_cast<std::size_t>(able) < needed) {
      warn("kind ", kind_name(kind), " needs ", needed, " signers, but only ", able, " may sign it");
    }
  }

  void compare_certificates() {
    if (before_.openpgp == after_.openpgp) {
      return;
    }
    const std::vector<OpenPgpCertificate> before = list_certificates(before_.openpgp);
    const std::vector<OpenPgpCertificate> after = list_certificates(after_.openpgp);
    const auto lacks = [](const std::vector<OpenPgpCertificate>& all, const OpenPgpCertificate& one) {
      return std::ranges::count(all, one.fingerprint, &OpenPgpCertificate::fingerprint) == 0;
    };
    for (const OpenPgpCertificate& each : after) {
      const bool same = std::ranges::count(before, each.bytes, &OpenPgpCertificate::bytes) > 0;
      change(lacks(before, each) ? "Adds"
             : same              ? "Keeps"
                                 : "Updates",
             " the OpenPGP certificate ", each.describe());
    }
    for (const OpenPgpCertificate& each : before) {
      if (lacks(after, each)) {
        change("Removes the OpenPGP certificate ", each.describe());
      }
    }
    if (after.empty()) {
      warn("clients keep the OpenPGP certificates that they got last, and will hear of no change to them");
    }
  }

  void compare_extensions() {
    for (const Extensions::value_type& field : after_.extensions) {
      if (std::ranges::count(before_.extensions, field) == 0) {
        change("Sets the field ", field.first, ", which this program does not know, to ",
               in_quotes(field.second));
      }
    }
    for (const auto& [name, value] : before_.extensions) {
      if (std::ranges::count(after_.extensions, name, &Extensions::value_type::first) == 0) {
        change("Removes the field ", name);
      }
    }
  }

  const KeyringVersion& before_;
  const KeyringVersion& after_;
  Time now_;
  KeyringChanges found_;
};

} // namespace

std::optional<std::string> research_warning(const PublicKey& key, bool as_root) {
  if (key.scheme().tier != Tier::research) {
    return std::nullopt;
  }
  return concat("key ", key.describe(), " uses a research algorithm, so apt will refuse ",
                as_root ? "every release under this keyring for good, even after that root is taken out again"
                        : "every release that it signs");
}

KeyringChanges compare_versions(const KeyringVersion* before, const KeyringVersion& after, Time now) {
  const KeyringVersion nothing;
  return VersionComparison(before != nullptr ? *before : nothing, after, now).run();
}

} // namespace spxsign
