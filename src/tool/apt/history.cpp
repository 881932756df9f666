// apt history.
#include "repo/apt/state/history.hpp"

#include "core/base/text.hpp"
#include "repo/apt/model/config.hpp"
#include "tool/apt/commands.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/cli/log_place.hpp"

namespace spxsign {
namespace {

void run_history(Invocation& call) {
  const std::vector<apt::HistoryItem> items =
      apt::read_history(TrustStore::read(apt::Config::current().store_path()));
  for (const apt::HistoryItem& item : items) {
    const std::string source = without_suffix(item.source, "/");
    Json details;
    details.set("accepted", item.accepted).set("source", source).set("suite", item.suite);
    details.set("sha256", item.digest).set("key", item.key);
    details.set("log",
                item.place ? std::optional(place_json(*item.place).set("hash", item.entry)) : std::nullopt);
    call.console().succeed(concat(source, ' ', item.suite),
                           concat(format_time(item.accepted), "  ", source, ' ', item.suite, ": release ",
                                  item.digest.substr(0, 16), " by key ", item.key.substr(0, 16),
                                  item.place ? "; " + place_text(*item.place) : ""),
                           details);
  }
  if (items.empty()) {
    call.console().line("apt has accepted no release through spxsign");
  }
}

} // namespace

Command apt_history_command() {
  return {"apt history", "", "List the releases that this machine has accepted", {}, run_history};
}

} // namespace spxsign
