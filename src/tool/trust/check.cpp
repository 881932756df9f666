// spxsign trust check: what a monitor asks.
#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/keyring/catching_up.hpp"
#include "tool/commands.hpp"
#include "tool/trust/check_sources.hpp"
#include "tool/trust/trusted.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr Option check_within{"--within", "TIME", "Fail for what expires this soon (default: 30d)"};

class ExpiryCheck {
public:
  ExpiryCheck(const Invocation& invocation, Revoked revoked)
      : console_(invocation.console()), now_(invocation.time(at_option).value_or(invocation.now())),
        within_(invocation.span_ahead(check_within, now_).value_or(expiry_warning)),
        revoked_(std::move(revoked)) {}

  [[nodiscard]] Time now() const { return now_; }

  void check_entry(const std::string& file, const TrustEntry& entry) {
    const Json details = Json().set("name", entry.name).set("fingerprint", to_hex(entry.fingerprint()));
    if (entry.key && revoked_.contains(entry.fingerprint())) {
      return;
    }
    if (entry.key || entry.scope.expires) {
      report(file, "trust in " + entry.name, entry.scope.expires,
             "renew it with 'spxsign trust add --expires'", Json(details).set("type", "entry"));
    }
    if (entry.keyring) {
      const KeyringVersion& version = entry.keyring->current;
      check_survivors(file, entry, details);
      report(file, "keyring " + entry.name, version.expires,
             "its roots must renew it; then run 'spxsign trust update'",
             Json(details).set("type", "keyring"));
      for (const auto& [key, scope] : version.signers) {
        if (scope.expires && !revoked_.contains(key.fingerprint())) {
          report(file, concat("key ", key.describe(), " of keyring ", entry.name), scope.expires,
                 "the keyring's roots must extend or remove it",
                 Json(details).set("fingerprint", to_hex(key.fingerprint())).set("type", "key"));
        }
      }
    }
  }

  void check_file(const std::string& path) {
    const SecretBuffer bytes = read_trust_file(path);
    if (!statement_start.starts_with(file_format(bytes.view()) + ':')) {
      auto [entry, file] = Offer::decode(bytes.view(), {}, true);
      revoked_.merge(file.self_revoked());
      if (entry.key) {
        require_unrevoked(entry.fingerprint());
      }
      entry.name = entry.keyring ? entry.name : path;
      check_entry(path, entry);
      if (const std::optional<Error> stranded = find_stranded(file, file.self_revoked())) {
        console_.fail(*stranded, path, Json().set("name", entry.name).set("type", "keyring"));
      }
      return;
    }
    const Signatures signatures = decode_signatures(bytes.view());
    if (signatures.blocks.empty()) {
      throw Error(signatures.problems.front());
    }
    for (const Block& block : signatures.blocks) {
      const Statement& statement = block.statement;
      require_unrevoked(statement.key);
      report(path, concat("the signature of ", statement.name, " by key ", short_hex(statement.key)),
             statement.expires, "sign it again",
             Json()
                 .set("name", statement.name)
                 .set("fingerprint", to_hex(statement.key))
                 .set("type", "signature"));
    }
  }

private:
  void require_unrevoked(const Fingerprint& key) const {
    if (revoked_.contains(key)) {
      throw Error(Reason::revoked, concat("key ", short_hex(key), " is revoked"),
                  "replace it with a current key");
    }
  }

  /// Revocations from outside a keyring can leave it unable to change, or to vouch for anything.
  void check_survivors(const std::string& file, const TrustEntry& entry, Json details) const {
    const KeyringVersion& version = entry.keyring->current;
    const auto stands = [&](const PublicKey& key) { return !revoked_.contains(key.fingerprint()); };
    bool enough = static_cast<std::size_t>(std::ranges::count_if(version.roots, stands)) >= version.threshold;
    for (const Kind kind : delegable_kinds) {
      std::size_t able = 0;
      std::size_t standing = 0;
      for (const auto& [key, scope] : version.signers) {
        able += scope.allows(kind) ? 1 : 0;
        standing += scope.allows(kind) && stands(key) ? 1 : 0;
      }
      enough = enough && standing >= std::min(able, version.needed_for(kind));
    }
    if (!enough) {
      console_.fail(Error(Reason::revoked,
                          concat("keyring ", entry.name, " has too few unrevoked roots or signing keys"),
                          "get a newer keyring from the publisher"),
                    file, details.set("type", "keyring"));
    }
  }

  void report(const std::string& file, const std::string& what, std::optional<Time> expires, std::string hint,
              Json details) const {
    details.set("expires", expires);
    if (!expires) {
      console_.succeed(file, what + " does not expire",
                       details.set("seconds_left", std::optional<Seconds>()));
      return;
    }
    const Seconds left = *expires - now_;
    details.set("seconds_left", left);
    if (left <= 0) {
      console_.fail(
          Error(Reason::expired, concat(what, " expired on ", format_time(*expires)), std::move(hint)), file,
          details);
    } else if (std::string line =
                   concat(what, " expires in ", describe_span(left), ", on ", format_time(*expires));
               left <= within_) {
      console_.fail(Error(Reason::expiring, std::move(line), std::move(hint)), file, details);
    } else {
      console_.succeed(file, line, details);
    }
  }

  Console& console_;
  Time now_;
  Seconds within_;
  Revoked revoked_;
};

void run_trust_check(Invocation& invocation) {
  const ReadableStores stores(readable_store_paths(invocation));
  ExpiryCheck check(invocation, stores.revoked);
  for (const std::string& path : invocation.operands()) {
    if (const std::optional<Error> failure = attempt([&] { check.check_file(path); })) {
      invocation.console().fail(*failure, path);
    }
  }
  if (invocation.operands().empty()) {
    for (const auto& [path, store] : stores.all) {
      for (const std::string& name : store.names()) {
        check.check_entry(path, store.get(name));
      }
    }
  }
  const std::vector<std::string> paths =
      invocation.operands().empty() ? readable_store_paths(invocation) : std::vector<std::string>();
  const bool is_apts = check_sources(invocation, paths, check.now());
  if (!paths.empty() && stores.all.empty()) {
    // apt's store is not made until something is enrolled, and if it is lost its sources have said so.
    const std::string absence = "there is no trust store to check at " + join(paths, " or ");
    if (invocation.has(global::store) && !is_apts) {
      throw Error(Reason::unknown, absence, "correct the path, or restore the store");
    }
    invocation.console().warn(absence);
  }
}

} // namespace

std::vector<Command> trust_check_commands() {
  return {{"trust check",
           "[FILE...]",
           "For monitoring: fail if something expires soon or a source is held back",
           {check_within, check_max_age, check_signed_within, at_option},
           run_trust_check}};
}

} // namespace spxsign
