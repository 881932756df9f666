#include "tool/key/shares.hpp"

#include "core/base/text.hpp"
#include "repo/signing/ceremony/sheet.hpp"
#include "tool/cli/progress.hpp"
#include "tool/key/passphrase.hpp"
#include "tool/key/screen.hpp"

namespace spxsign {
namespace {

std::string foreign_share_warning(const Share& share) {
  return concat("share ", share.number(),
                " seems to be of another key; compare the fingerprint on its sheet");
}

/// The private screen hides all earlier messages, so it repeats what the next holder should know.
void show_standing(const PrivateScreen& screen, const Recovery& recovery) {
  screen.say(concat("Key ", grouped_hex(recovery.fingerprint())));
  const std::vector<Share>& shares = recovery.quorum().shares();
  for (std::size_t i = 0; i < shares.size(); ++i) {
    screen.say(concat("Taken: ", i + 1, " of ", shares[i].threshold(), ", share ", shares[i].number(),
                      " of set ", shares[i].identifier()));
    if (!recovery.is_plausible(shares[i])) {
      screen.say("warning: " + foreign_share_warning(shares[i]));
    }
  }
  const std::string who = shares.empty()
                              ? "First holder"
                              : concat("Holder ", shares.size() + 1, " of ", shares.front().threshold());
  screen.say(who + ": when no one else can see, type or scan your share.");
  screen.say("An empty line stops.");
}

} // namespace

bool add_typed_share(const Invocation& invocation, Recovery& recovery) {
  const std::optional<Terminal> terminal = Terminal::find();
  if (!terminal) {
    return false;
  }
  Console& console = invocation.console();
  console.flush();
  {
    const PrivateScreen screen(*terminal);
    show_standing(screen, recovery);
    if (!screen.ask_for_share([&](Share share) { recovery.add(std::move(share)); })) {
      return false;
    }
  }
  const std::vector<Share>& shares = recovery.quorum().shares();
  const Share& share = shares.back();
  console.note(concat("Took share ", share.number(), " of set ", share.identifier(), ": ", shares.size(),
                      " of ", share.threshold(), '.'));
  if (!recovery.is_plausible(share)) {
    console.warn(foreign_share_warning(share));
  }
  return true;
}

SecretKey recover_key(const Invocation& invocation, const Recovery& recovery) {
  Progress progress(invocation.console(), "Recovering the key");
  return recovery.key(progress.watching(invocation.engine()));
}

SecretKey key_from_shares(const Invocation& invocation, Recovery& recovery) {
  forbid_tracing();
  for (const std::string& path : invocation.values(share_option)) {
    recovery.add_file(path);
  }
  while (!recovery.quorum().complete() && add_typed_share(invocation, recovery)) {
  }
  return recover_key(invocation, recovery);
}

} // namespace spxsign
