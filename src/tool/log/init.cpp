// log init
#include "core/base/text.hpp"
#include "repo/log/log_folder.hpp"
#include "repo/log/source.hpp"
#include "repo/os/file/path.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/log/commands.hpp"

namespace spxsign {
namespace {

constexpr Option log_origin_option{"--origin", "TEXT", "The log's name, for good: example.org/debian/log"};

void run_log_init(Invocation& invocation) {
  const std::string& folder = invocation.operands().front();
  const std::string origin = invocation.required(log_origin_option);
  if (!is_log_origin(origin) || origin.size() > longest_log_origin) {
    throw usage_error(concat("--origin takes up to ", longest_log_origin,
                             " printable ASCII characters, without space or '+'"),
                      "give the address at which the log will be served, without https://");
  }
  const std::string key = LogFolder::create(folder, origin).text();
  const std::string policy = join_path(folder, log_file::policy);
  const std::string served = join_path(folder, log_public_name);
  Console& console = invocation.console();
  console.succeed(folder, concat(folder, ": made the log ", origin),
                  Json()
                      .set("origin", origin)
                      .set("key", key)
                      .set("policy", policy)
                      .set("public", served)
                      .set("changed", true));
  console.field("Key", key);
  console.note(concat("Give that key to your witnesses, and add theirs to ", policy, ". Serve ", served,
                      " and nothing else: ", join_path(folder, log_file::key), " is secret."));
}

} // namespace

Command log_init_command() {
  return {"log init", "DIR", "Make a log of what is signed", {log_origin_option}, run_log_init};
}

} // namespace spxsign
