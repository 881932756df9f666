#include "core/format/log/policy.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <set>

namespace spxsign {
namespace {

Error bad_policy(std::string cause) {
  return {Reason::malformed, std::move(cause), "see 'Log policies' in spxsign-formats(5)"};
}

class PolicyReader {
public:
  void read_line(std::vector<std::string> words) {
    const std::string& keyword = words[0];
    if (keyword == "log" && (words.size() == 2 || words.size() == 3)) {
      policy_.logs.push_back(new_key(words[1], NoteRole::log));
      words.resize(2);
    } else if (keyword == "witness" && (words.size() == 3 || words.size() == 4)) {
      define({words[1], new_key(words[2], NoteRole::witness), words.size() == 4 ? words[3] : ""});
      words.resize(3);
    } else if (keyword == "group" && words.size() > 3) {
      define(group(words));
    } else if (keyword == "quorum" && words.size() == 2) {
      policy_.quorum = words[1] == "none" ? std::nullopt : std::optional(place_of(words[1]));
      ++quorums_;
    } else {
      throw bad_policy("it is not a whole line for a log, a witness, a group or the quorum");
    }
    if (policy_.logs.size() > most_policy_logs || policy_.parties.size() > 2 * most_policy_logs) {
      throw Error(Reason::limit,
                  concat("it exceeds the limit of ", most_policy_logs, " logs, or of ", 2 * most_policy_logs,
                         " witnesses and groups"),
                  "name fewer of them");
    }
    policy_.lines.push_back(join(words, " "));
  }

  [[nodiscard]] LogPolicy finish() const {
    return quorums_ == 1 && !policy_.logs.empty()
               ? policy_
               : throw bad_policy(
                     "is not a log policy, which has a 'log' line and exactly one 'quorum' line");
  }

private:
  /// A cosignature does not cover the witness's name, so one key under two names would count twice.
  VerifierKey new_key(std::string_view text, NoteRole role) {
    const VerifierKey key = VerifierKey::parse(text, role);
    return keys_.emplace(as_text(key.public_key)).second
               ? key
               : throw bad_policy(concat("the key of ", key.name, " stands in the policy twice"));
  }

  void define(LogPolicy::Party party) {
    if (party.name == "none" ||
        std::ranges::count(policy_.parties, party.name, &LogPolicy::Party::name) > 0) {
      throw bad_policy(concat("the name ", party.name, " is taken"));
    }
    policy_.parties.push_back(std::move(party));
  }

  [[nodiscard]] std::size_t place_of(const std::string& name) const {
    const auto found = std::ranges::find(policy_.parties, name, &LogPolicy::Party::name);
    return found != policy_.parties.end() ? static_cast<std::size_t>(found - policy_.parties.begin())
                                          : throw bad_policy(concat("no earlier line defines ", name));
  }

  LogPolicy::Party group(const std::vector<std::string>& words) {
    LogPolicy::Party party{words[1]};
    for (const std::string& name : std::span(words).subspan(3)) {
      party.members.push_back(place_of(name));
      if (!members_.insert(name).second) {
        throw bad_policy(concat(name, " is a member of a group twice"));
      }
    }
    const std::uint64_t all = party.members.size();
    const std::uint64_t needed = words[2] == "all"   ? all
                                 : words[2] == "any" ? 1
                                                     : parse_number(words[2]).value_or(0);
    party.needed =
        needed > 0 && needed <= all
            ? static_cast<std::size_t>(needed)
            : throw bad_policy(concat("the group must need all, any, or from 1 to ", all, " members"));
    return party;
  }

  LogPolicy policy_;
  std::set<std::string> keys_;
  std::set<std::string> members_;
  std::size_t quorums_ = 0;
};

} // namespace

LogPolicy LogPolicy::parse(std::string_view text) {
  if (text.size() > log_policy_limit) {
    throw over_limit("a log policy", log_policy_limit);
  }
  if (std::ranges::any_of(as_bytes(text),
                          [](int c) { return (c < ' ' && c != '\t' && c != '\n') || c == 0x7f; })) {
    throw bad_policy("is not a log policy, which has no control characters");
  }
  PolicyReader reader;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::vector<std::string_view> words = split(take_until(text, '\n'));
    try {
      if (!words.empty() && !words[0].starts_with('#')) {
        reader.read_line({words.begin(), words.end()});
      }
    } catch (const Error& error) {
      throw Error(error.reason(), concat("line ", number, " of the log policy: ", error.cause()),
                  error.hint());
    }
  }
  return reader.finish();
}

bool LogPolicy::has_quorum(const std::function<bool(const VerifierKey&)>& has_cosigned) const {
  std::vector<bool> agrees;
  for (const Party& party : parties) {
    const auto count =
        std::ranges::count_if(party.members, [&](std::size_t member) -> bool { return agrees[member]; });
    agrees.push_back(party.key ? has_cosigned(*party.key) : static_cast<std::size_t>(count) >= party.needed);
  }
  return !quorum || agrees[*quorum];
}

Checkpoint LogPolicy::require_log(const Note& note) const {
  Checkpoint head = Checkpoint::parse(note.text);
  if (std::ranges::count_if(logs, [&](const VerifierKey& log) {
        return note.signature_of(log) != nullptr && log.name == head.origin;
      }) == 0) {
    throw Error(Reason::unlogged,
                concat("the checkpoint of ", head.origin, " is not signed by a log of the policy"),
                "check that the policy is the publisher's current one");
  }
  return head;
}

Checkpoint LogPolicy::require_witnessed(const Note& note) const {
  Checkpoint head = require_log(note);
  if (!has_quorum([&](const VerifierKey& witness) { return note.signature_of(witness) != nullptr; })) {
    throw Error(
        Reason::unlogged,
        concat("too few of the policy's witnesses have cosigned ", head.origin, " at size ", head.size),
        "check that the policy is the publisher's current one");
  }
  return head;
}

} // namespace spxsign
