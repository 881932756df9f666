// log audit.
#include "core/base/text.hpp"
#include "repo/log/audit_state.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/path.hpp"
#include "tool/log/commands.hpp"
#include "tool/log/entries.hpp"
#include "tool/log/policy_option.hpp"
#include "tool/trust/trusted.hpp"

namespace spxsign {
namespace audit_option {
constexpr Option policy{log_policy_option.names, "FILE", "Hold the log to this policy, or to this keyring's"};
constexpr Option state{"--state", "FILE", "Remember the last checkpoint here (default: beside the store)"};
constexpr Option max_age{"--max-age", "TIME", "Fail unless a quorum has cosigned within this time"};
} // namespace audit_option

namespace {

/// One file for each origin, so that the same log is held to the same history at whichever address it is
/// found.
std::string audit_state_path(const Invocation& call, const std::string& origin) {
  if (const std::optional<std::string> named = call.value(audit_option::state)) {
    return *named;
  }
  const std::string folder = join_path(directory_of(store_path(call)), "audits");
  make_directories(folder);
  return join_path(folder, to_hex(Sha256::of(as_bytes(origin))).substr(0, 32));
}

void run_log_audit(Invocation& call) {
  Console& console = call.console();
  // There is no default, since whoever can change a log could change a policy that lies beside it.
  static_cast<void>(call.required(audit_option::policy));
  const LogPolicy policy = chosen_log_policy(call, "");
  const std::optional<Seconds> max_age = call.span_back(audit_option::max_age, call.now());
  if (max_age && !policy.quorum) {
    throw usage_error("--max-age goes by the times of cosignatures, and this policy needs no witness",
                      "leave it out");
  }
  const LogSource source(call.operands()[0]);
  const std::string name = source.name();
  const Note note = source.checkpoint();
  const Checkpoint head =
      concerning(source.name(checkpoint_name), [&] { return policy.require_witnessed(note); });

  const AuditState state(audit_state_path(call, head.origin));
  TileTree tree(source, head);
  concerning(name, [&] { state.require_continued(tree, note); });
  const std::optional<std::uint64_t> old_size =
      state.last() ? std::optional(state.last()->size) : std::nullopt;
  tree.for_each_entry(0, head.size, [&](std::uint64_t index, const std::string& entry) {
    if (index >= old_size.value_or(0)) {
      report_entry(console, name, index, entry, statement_in(entry));
    }
  });
  // An entry counts as seen only once it has been reported.
  if (console.finish() != 0) {
    return;
  }
  state.save(note);

  const std::optional<Time> witnessed = witnessed_since(policy, note);
  Json details;
  details.set("type", "audit")
      .set("origin", head.origin)
      .set("size", head.size)
      .set("root", to_hex(head.root));
  details.set("previous_size", old_size).set("new", head.size - old_size.value_or(0));
  details.set("witnessed", witnessed).set("state", state.path()).set("changed", old_size != head.size);
  if (max_age && witnessed < call.now() - *max_age) {
    console.fail(
        Error(Reason::stale, "its checkpoint was cosigned on " + format_time(witnessed.value()),
              "ask the publisher whether the log has grown since; this server may be hiding its end"),
        name, details);
    return;
  }
  console.succeed(name,
                  concat(name, ": ", head.origin, " is sound at size ", head.size,
                         witnessed ? ", as cosigned on " + format_time(*witnessed) : ", with no witness",
                         old_size ? concat("; ", head.size - *old_size, " new since the last audit")
                                  : "; this is its first audit"),
                  details);
}

} // namespace

Command log_audit_command() {
  return {"log audit",
          "DIR|URI",
          "Check a whole log, and that it continues the one seen last",
          {audit_option::policy, audit_option::state, audit_option::max_age},
          run_log_audit};
}

} // namespace spxsign
