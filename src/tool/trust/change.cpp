// The commands that change the trust store.
#include "core/base/text.hpp"
#include "core/format/keyring/scope_change.hpp"
#include "repo/apt/admin/entry_names.hpp"
#include "repo/os/file/path.hpp"
#include "repo/store/update.hpp"
#include "tool/commands.hpp"
#include "tool/trust/describe.hpp"
#include "tool/trust/scope_options.hpp"
#include "tool/trust/trusted.hpp"

namespace spxsign {
namespace {

constexpr Option entry_name{"--name", "NAME",
                            "Call the entry NAME (default: the keyring's name, or the key's file name)"};

/// What one operand came to. It is told only once the store has been saved.
struct Outcome {
  std::vector<std::string> lines;
  Json details;
  std::vector<std::string> warnings;
  /// A part that failed, while the rest is kept.
  std::optional<Error> failure;
};

/// Tries every operand in one write of the store. One that fails changes nothing.
void change_store(const Invocation& invocation,
                  const std::function<Outcome(TrustStore&, const std::string&)>& step) {
  const std::vector<std::string>& operands = invocation.operands();
  std::vector<Outcome> outcomes(operands.size());
  std::vector<std::optional<Error>> failures(operands.size());
  TrustStore::modify(store_path(invocation), [&](TrustStore& store) {
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const int changes_before = store.database().changes();
      failures[i] = store.all_or_nothing([&] { outcomes[i] = step(store, operands[i]); });
      outcomes[i].details.set("changed", store.database().changes() > changes_before);
    }
  });
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const std::optional<Error>& failure = failures[i] ? failures[i] : outcomes[i].failure;
    failure ? invocation.console().fail(*failure, operands[i])
            : invocation.console().succeed(operands[i], "", outcomes[i].details);
    for (const std::string& warning : outcomes[i].warnings) {
      invocation.console().warn(warning);
    }
    for (const std::string& line : outcomes[i].lines) {
      invocation.console().line(line);
    }
  }
}

/// Returns whether any of them was news.
bool take_revocations(TrustStore& store, const KeyringFile& file, Time now, Outcome& outcome) {
  bool any = false;
  for (const Revocation& revocation : file.revocations) {
    const bool news = apply_revocation(store, revocation, now);
    outcome.lines.push_back(
        concat("Key ", revocation.key().describe_fully(), news ? " is revoked" : " was revoked already"));
    any = any || news;
  }
  return any;
}

/// An expired version is kept for what it revokes, but the administrator must hear that it verifies nothing.
std::optional<Error> expired_news(const TrustEntry& entry, Change change, Time now) {
  return change == Change::updated ? attempt([&] { require_current(entry.keyring->current, now); })
                                   : std::nullopt;
}

/// Tells of one entry's update. The first thing that went wrong becomes the operand's failure.
void tell_update(const TrustStore& store, const EntryUpdate& update, Time now, Outcome& outcome) {
  std::optional<Error> problem = update.problem;
  if (!problem) {
    const TrustEntry entry = store.get(update.name);
    outcome.lines.push_back(concat(entry.name, ": ", change_word(update.change), ", ", entry_line(entry)));
    problem = expired_news(entry, update.change, now);
  }
  outcome.failure = outcome.failure ? outcome.failure : problem;
}

/// The name that the store has for it already; else one from the keyring or the file.
std::string default_entry_name(const TrustStore& store, const Offer& offer, const std::string& path) {
  const TrustEntry& entry = offer.entry;
  for (const std::string& name : entry.keyring ? store.names_with_origin(entry.keyring->origin)
                                               : store.names_with_key(entry.fingerprint())) {
    if (const TrustEntry known = store.get(name);
        known.key.has_value() == entry.key.has_value() && !known.enrolment_only) {
      return name;
    }
  }
  if (entry.keyring) {
    return entry.name;
  }
  const std::string stem = without_suffix(base_name(path), ".pub");
  const bool usable =
      !stem.empty() && stem != standard_stream && !path.starts_with("/dev/") && !store.find(stem);
  return usable ? stem : short_hex(entry.fingerprint());
}

void run_trust_add(Invocation& invocation) {
  const ScopeChange scope = chosen_scope(invocation);
  const std::optional<Fingerprint> pin = chosen_fingerprint(invocation);
  if (invocation.value(entry_name) == "" ||
      (invocation.operands().size() > 1 && (pin || invocation.has(entry_name)))) {
    throw usage_error("--name and --fingerprint take a value, and are for one file only");
  }
  change_store(invocation, [&](TrustStore& store, const std::string& path) {
    Offer offer = Offer::decode(read_trust_file(path).view(), store.revoked(),
                                invocation.has(global::experimental), pin);
    offer.entry.name =
        invocation.has(entry_name) ? invocation.required(entry_name) : default_entry_name(store, offer, path);
    const std::optional<TrustEntry> known = store.find(offer.entry.name);
    offer.entry.scope = scope.applied_to(known ? known->scope : Scope());
    Outcome outcome;
    const std::optional<Error> refusal = store.all_or_nothing([&] {
      if (!known) {
        // The administrator has typed the file's name, but never saw the one inside it.
        const bool named_by_file = offer.entry.keyring && !invocation.has(entry_name) &&
                                   without_suffix(base_name(path), ".keyring") != offer.entry.name;
        apt::require_free_name(store_path(invocation), offer.entry, named_by_file);
      }
      const Change change = add_entry(store, offer, true, invocation.now(), pin);
      const TrustEntry entry = store.get(offer.entry.name);
      outcome = {.lines = {concat(entry.name, ": ", change_word(change), ", ", entry_line(entry),
                                  "; may sign ", entry.scope.describe())},
                 .details = entry_json(entry).set("change", change_word(change)),
                 .failure = expired_news(entry, change, invocation.now())};
    });
    outcome.failure = refusal ? refusal : outcome.failure;
    // What the file says about keys that are trusted already stands, even if it gets no entry.
    for (const EntryUpdate& update : update_entries(store, offer.file, invocation.now(), pin)) {
      if (update.problem || update.change != Change::none) {
        tell_update(store, update, invocation.now(), outcome);
      }
    }
    take_revocations(store, offer.file, invocation.now(), outcome);
    return outcome;
  });
}

void run_trust_update(Invocation& invocation) {
  change_store(invocation, [&](TrustStore& store, const std::string& path) {
    const KeyringFile file = KeyringFile::decode(read_trust_file(path).view());
    std::vector<std::string> names;
    Outcome outcome;
    Change most = Change::none;
    for (const EntryUpdate& update : update_entries(store, file, invocation.now())) {
      tell_update(store, update, invocation.now(), outcome);
      names.push_back(update.name);
      most = std::max(most, update.change);
    }
    if (names.empty() && !file.versions.empty()) {
      outcome.failure = Error(
          Reason::unknown,
          concat("is a keyring called ", file.versions.front().version.name,
                 " that descends from none that is trusted"),
          "if it is new to you, compare its fingerprint with the publisher's and run 'spxsign trust add'");
    }
    // A key's own revocation stands by itself, whatever is wrong with the keyring that it came with.
    const bool revoked = take_revocations(store, file, invocation.now(), outcome);
    outcome.details.set("change", change_word(revoked ? Change::updated : most)).set("entries", names);
    return outcome;
  });
}

void run_trust_remove(Invocation& invocation) {
  change_store(invocation, [&](TrustStore& store, const std::string& word) {
    // By name alone, so that even an entry that cannot be read can be removed.
    const std::vector<std::string> names = store.names_matching(word);
    if (names.empty()) {
      throw no_such_entry(word);
    }
    for (const std::string& name : names) {
      apt::require_not_shipped(store_path(invocation), store, name);
      remove_entry(store, name, invocation.now());
    }
    return Outcome{{join(names, ", ") + ": removed"}, Json().set("entries", names)};
  });
}

/// A fingerprint, the name of a key's entry, or a public key file.
Fingerprint key_to_revoke(const TrustStore& store, const std::string& word) {
  const std::vector<std::string> names = store.names_matching(word);
  if (!names.empty()) {
    const TrustEntry entry = store.get(names.front());
    return entry.key
               ? entry.fingerprint()
               : throw usage_error(word + " is a keyring, and only keys are revoked",
                                   "give the fingerprint of one of its keys, or use 'spxsign trust remove'");
  }
  if (const std::optional<Fingerprint> fingerprint = parse_fingerprint(word)) {
    return *fingerprint;
  }
  return exists(word) ? decode_public_key(read_trust_file(word).view()).fingerprint()
                      : throw no_such_entry(word);
}

std::vector<std::string> revocation_warnings(const TrustStore& store, const Fingerprint& key) {
  std::vector<std::string> warnings;
  const std::vector<std::string> names = store.names_with_key(key);
  if (names.empty()) {
    warnings.push_back(
        concat("no entry of this store holds key ", short_hex(key), "; check that it is the one you mean"));
  }
  for (const std::string& name : names) {
    if (const TrustEntry entry = store.get(name);
        entry.keyring && entry.keyring->current.find_root(key) != nullptr) {
      warnings.push_back(concat("key ", short_hex(key), " is a root of ", name,
                                ", whose signing keys stay trusted; 'spxsign trust remove' ends that"));
    }
  }
  return warnings;
}

void run_trust_revoke(Invocation& invocation) {
  change_store(invocation, [&](TrustStore& store, const std::string& word) {
    const Fingerprint key = key_to_revoke(store, word);
    const bool news = revoke_key(store, key, "by the administrator", invocation.now());
    return Outcome{{concat("Key ", to_hex(key), news ? " is revoked" : " was revoked already")},
                   Json()
                       .set("fingerprint", to_hex(key))
                       .set("change", change_word(news ? Change::updated : Change::none)),
                   revocation_warnings(store, key)};
  });
}

} // namespace

std::vector<Command> trust_change_commands() {
  return {
      {"trust add", "FILE...", "Trust a public key or a keyring",
       scope_options({entry_name, fingerprint_option}), run_trust_add},
      {"trust update", "FILE...", "Take a newer keyring or a key's own revocation", {}, run_trust_update},
      {"trust remove", "NAME...", "Stop trusting an entry", {}, run_trust_remove},
      {"trust revoke", "KEY...", "Refuse a key for good, whatever vouches for it", {}, run_trust_revoke},
  };
}

} // namespace spxsign
