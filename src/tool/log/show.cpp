// log show.
#include "core/base/text.hpp"
#include "repo/log/tile_tree.hpp"
#include "repo/os/file/path.hpp"
#include "tool/key/unlock.hpp"
#include "tool/log/commands.hpp"
#include "tool/log/entries.hpp"
#include "tool/log/policy_option.hpp"

#include <algorithm>

namespace spxsign {
namespace show_option {
constexpr Option key{"--key", "KEY", "Only what this key signed: a fingerprint, or a public key file"};
constexpr Option kind{"--kind", "KIND", "Only this kind, such as deb or release"};
constexpr Option package{"--package", "PATTERN", "Only packages of this name, in which * and ? may stand"};
constexpr Option since{"--since", "TIME", "Only what claims to be signed then or later"};
constexpr Option before{"--before", "TIME", "Only what claims to be signed earlier"};
constexpr Option up_to{"--up-to", "SIZE", "Only the first SIZE entries"};
constexpr Option policy{log_policy_option.names, "FILE", "Hold the log to this policy, or to this keyring's"};
} // namespace show_option

namespace {

/// A fingerprint in hex, or its start as results show it.
std::string wanted_key(const std::string& word) {
  if (const std::optional<Fingerprint> whole = parse_fingerprint(word)) {
    return to_hex(*whole);
  }
  return word.size() == short_hex({}).size() && from_hex(word) && !exists(word)
             ? lower_case(word)
             : to_hex(read_public_key(word).fingerprint());
}

/// A date, or a span before now.
std::optional<Time> wanted_time(const Invocation& call, const Option& option) {
  const std::optional<Seconds> span = parse_span(call.value(option).value_or(""));
  return span ? call.now() - *span : call.time(option);
}

using EntryTest = std::function<bool(const Statement&)>;

std::vector<EntryTest> chosen_entry_tests(const Invocation& call) {
  std::vector<EntryTest> tests;
  if (const std::optional<std::string> word = call.value(show_option::key)) {
    tests.emplace_back(
        [key = wanted_key(*word)](const Statement& said) { return to_hex(said.key).starts_with(key); });
  }
  if (const std::optional<std::string> word = call.value(show_option::kind)) {
    const std::optional<Kind> kind = parse_kind(*word);
    if (!kind) {
      throw usage_error(concat("there is no kind \"", *word, '"'),
                        "give deb, tar, file, release, keyring or revocation");
    }
    tests.emplace_back([kind](const Statement& said) { return said.kind == kind; });
  }
  if (const std::optional<std::string> pattern = call.value(show_option::package)) {
    // dpkg reads a package's name in lower case.
    tests.emplace_back([pattern = lower_case(*pattern)](const Statement& said) {
      return said.package && glob_matches(pattern, lower_case(said.package->name));
    });
  }
  if (const std::optional<Time> since = wanted_time(call, show_option::since)) {
    tests.emplace_back([since](const Statement& said) { return said.created >= since; });
  }
  if (const std::optional<Time> before = wanted_time(call, show_option::before)) {
    tests.emplace_back([before](const Statement& said) { return said.created < before; });
  }
  return tests;
}

void run_log_show(Invocation& call) {
  const std::vector<EntryTest> tests = chosen_entry_tests(call);
  const std::optional<std::uint64_t> up_to = call.number(show_option::up_to, 0, INT64_MAX);
  const std::optional<LogPolicy> policy =
      call.has(show_option::policy) ? std::optional(chosen_log_policy(call, "")) : std::nullopt;
  const LogSource source(call.operands()[0]);
  const std::string name = source.name();
  const Note note = source.checkpoint();
  const Checkpoint head = concerning(source.name(checkpoint_name), [&] {
    return policy ? policy->require_witnessed(note) : Checkpoint::parse(note.text);
  });

  const std::uint64_t end = std::min(head.size, up_to.value_or(head.size));
  std::uint64_t shown = 0;
  std::uint64_t unreadable = 0;
  TileTree(source, head).for_each_entry(0, end, [&](std::uint64_t index, const std::string& entry) {
    const std::optional<Statement> statement = statement_in(entry);
    if (std::ranges::all_of(tests, [&](const EntryTest& test) { return statement && test(*statement); })) {
      report_entry(call.console(), name, index, entry, statement);
      ++shown;
    } else if (!statement) {
      ++unreadable;
    }
  });
  if (unreadable > 0) {
    call.console().warn(
        concat("entries that this program cannot read match no filter, and there are ", unreadable));
  }
  call.console().note(concat("Shown: ", shown, " of the ", head.size, " in ", head.origin, '.',
                             policy ? "" : " Without --policy, nothing says that others see the same log."));
}

} // namespace

Command log_show_command() {
  using namespace show_option;
  return {"log show",
          "DIR|URI",
          "List the entries of a log",
          {key, kind, package, since, before, up_to, policy},
          run_log_show};
}

} // namespace spxsign
