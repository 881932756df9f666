// The commands that show the trust store.
#include "core/base/text.hpp"
#include "tool/commands.hpp"
#include "tool/trust/describe.hpp"
#include "tool/trust/trusted.hpp"

namespace spxsign {
namespace {

/// "trusted", "expired" or "revoked".
std::string_view entry_state(const TrustEntry& entry, const Revoked& revoked, Time now) {
  if (revoked.contains(entry.fingerprint())) {
    return "revoked";
  }
  return has_expired(entry.scope.expires, now) ||
                 (entry.keyring && has_expired(entry.keyring->current.expires, now))
             ? "expired"
             : "trusted";
}

void run_trust_list(Invocation& invocation) {
  const ReadableStores stores(readable_store_paths(invocation));
  bool any = false;
  for (const auto& [path, store] : stores.all) {
    for (const std::string& name : store.names()) {
      const TrustEntry entry = store.get(name);
      const std::string_view state = entry_state(entry, stores.revoked, invocation.now());
      invocation.console().succeed(path,
                                   concat(name, ": ", state, ' ', entry_line(entry), "; may sign ",
                                          entry.scope.describe(),
                                          entry.enrolment_only ? "; for its apt source only" : "",
                                          stores.all.size() > 1 ? "; in " + path : ""),
                                   entry_json(entry).set("state", state));
      any = true;
    }
  }
  if (!any) {
    invocation.console().note("Nothing is trusted yet. Add a key or keyring with 'spxsign trust add FILE'.");
  }
}

void run_trust_show(Invocation& invocation) {
  Console& console = invocation.console();
  const ReadableStores stores(readable_store_paths(invocation));
  const std::string& word = invocation.operands()[0];
  bool any = false;
  for (const auto& [path, store] : stores.all) {
    for (const std::string& name : store.names_matching(word)) {
      const TrustEntry entry = store.get(name);
      const std::string_view state = entry_state(entry, stores.revoked, invocation.now());
      console.succeed(path, concat(name, ": ", state, ", in ", path), entry_json(entry).set("state", state));
      entry.keyring ? show_keyring(console, entry.keyring->current) : show_key(console, *entry.key);
      if (entry.keyring) {
        console.field("As published", to_hex(entry.keyring->origin));
      }
      console.field("Local scope", entry.scope.describe());
      for (const PublicKey* key : entry.keys()) {
        if (stores.revoked.contains(key->fingerprint())) {
          console.field("Revoked here", to_hex(key->fingerprint()));
        }
      }
      any = true;
    }
  }
  if (!any) {
    throw no_such_entry(word);
  }
}

void run_trust_log(Invocation& invocation) {
  const ReadableStores stores(readable_store_paths(invocation));
  for (const auto& [path, store] : stores.all) {
    for (const LogEvent& event : store.events()) {
      invocation.console().succeed(
          path, concat(format_time(event.time), ' ', event.action, ' ', event.subject, ": ", event.detail),
          Json()
              .set("time", event.time)
              .set("action", event.action)
              .set("subject", event.subject)
              .set("detail", event.detail));
    }
  }
}

} // namespace

std::vector<Command> trust_show_commands() {
  return {
      {"trust list", "", "List what is trusted", {}, run_trust_list},
      {"trust show", "NAME", "Show one entry in full", {}, run_trust_show},
      {"trust log", "", "Show every change to the store", {}, run_trust_log},
  };
}

} // namespace spxsign
