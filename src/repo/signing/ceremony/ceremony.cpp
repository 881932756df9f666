#include "tool/ceremony/ceremony.hpp"

#include "core/base/text.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "core/format/keyring/revocation.hpp"
#include "core/format/share/share_file.hpp"
#include "core/format/statement/key_signer.hpp"
#include "repo/os/file/input.hpp"
#include "tool/ceremony/screen.hpp"
#include "tool/ceremony/sheet.hpp"
#include "tool/ceremony/surroundings.hpp"
#include "tool/cli/help.hpp"
#include "tool/cli/progress.hpp"

#include <algorithm>
#include <ctime>

namespace spxsign {
namespace {

constexpr Option threshold_option{"--threshold", "K", "How many shares give the key, from 2 to 9"};
constexpr Option count_option{"--shares", "N", "How many shares to make, up to 31"};
constexpr Option folder_option{"-o,--output", "DIR", "The folder for the ceremony's files"};
constexpr Option holder_option{"--holder", "TEXT", "Who keeps a share; once for each, in order", repeatable};
constexpr Option by_hand_option{"--by-hand", "",
                                "Show each share to be copied and typed back, and write none"};
constexpr Option sheets_option{"--sheets", "FORM", "Printable sheets as pdf (default) or html, or none"};

constexpr std::string_view transcript_suffix = "transcript.txt";
constexpr std::string_view revocation_suffix = "revocation";

Time clock_now() { return {std::time(nullptr)}; }

Split split_of(const Invocation& invocation) {
  const auto read = [&](const Option& option, unsigned most) {
    static_cast<void>(invocation.required(option));
    return static_cast<unsigned>(*invocation.number(option, least_threshold, most));
  };
  const Split split{read(threshold_option, greatest_threshold), read(count_option, most_shares)};
  split.check();
  return split;
}

bool is_by_hand(const Invocation& invocation) {
  if (invocation.has(by_hand_option) && !(Terminal::find() && PrivateScreen::can_erase())) {
    throw usage_error("there is no terminal that can show a share and erase it again",
                      "run this on a terminal with TERM set, or leave out --by-hand");
  }
  return invocation.has(by_hand_option);
}

std::string sheet_form_of(const Invocation& invocation) {
  std::string form = lower_case(invocation.value(sheets_option).value_or("pdf"));
  if (form != "pdf" && form != "html" && form != "none") {
    throw usage_error(concat("--sheets takes pdf, html or none, not \"", form, '"'));
  }
  return form;
}

std::vector<std::string> holders_of(const Invocation& invocation, unsigned count) {
  std::vector<std::string> holders = invocation.values(holder_option);
  if (!holders.empty() && holders.size() != count) {
    throw usage_error(
        concat("there are ", count, " shares, but --holder is given ", count_of(holders.size(), "time")),
        "give it once for each share, or not at all");
  }
  for (const std::string& holder : holders) {
    if (holder.empty() || holder.size() > label_limit) {
      throw usage_error("--holder takes a text that is not empty and fits " + size_text(label_limit));
    }
  }
  return holders;
}

std::string portable(std::string key_name) {
  require_portable_name(key_name);
  return key_name;
}

} // namespace

std::vector<Option> Ceremony::options(std::initializer_list<Option> more) {
  std::vector<Option> all = {threshold_option, count_option,   folder_option,
                             holder_option,    by_hand_option, sheets_option};
  all.insert(all.end(), more);
  return all;
}

Ceremony::Ceremony(const Invocation& invocation, std::string kind, std::string key_name)
    : invocation_(invocation), kind_(std::move(kind)), key_name_(portable(std::move(key_name))),
      split_(split_of(invocation)), by_hand_(is_by_hand(invocation)), sheets_(sheet_form_of(invocation)),
      holders_(holders_of(invocation, split_.count)), folder_(invocation.required(folder_option), key_name_) {
  if (folder_.was_cleared()) {
    invocation.console().warn(
        "an earlier ceremony here did not finish; its files are removed, so destroy its sheets");
  }
  require_absent(folder_.path(transcript_suffix));
  for (unsigned number = 1; number <= most_shares; ++number) {
    for (const std::string_view extension : {"txt", "pdf", "html"}) {
      require_absent(share_path(number, extension));
    }
  }
  if (kind_ == "new") {
    require_absent(folder_.path("pub"));
    require_absent(folder_.path(revocation_suffix));
  }
}

std::string Ceremony::share_path(unsigned number, std::string_view extension) const {
  return folder_.path(concat("share-", number, '.', extension));
}

void Ceremony::record(std::string step) {
  invocation_.console().note("Done: " + step);
  steps_.push_back({clock_now(), std::move(step)});
}

void Ceremony::confirm(std::string_view question, std::string_view step) {
  invocation_.confirm(question);
  record(concat(step, invocation_.has(global::yes) ? " by --yes" : " by the operator"));
}

void Ceremony::open(const Scheme& scheme) {
  require_selftest(scheme);
  record(concat("the self-test passed on ", count_of(all_engines().size(), "back end")));
  const std::string now = format_time(clock_now());
  confirm(concat("The clock says ", now, " (UTC). Is that right?"),
          concat("the time ", now, " was accepted"));
  check_machine();
  name_holders();
}

void Ceremony::check_machine() {
  std::vector<std::string> warnings = find_exposures();
  if (!by_hand_ && !is_in_memory(directory_of(folder_.path("pub")))) {
    warnings.emplace_back(
        "the folder is on a disk, and the shares in it add up to the key; use /dev/shm or --by-hand");
  }
  if (split_.threshold == split_.count) {
    warnings.emplace_back("every share is needed, so losing one loses the key");
  }
  for (const std::string& warning : warnings) {
    invocation_.console().warn(warning);
    steps_.push_back({clock_now(), "warning: " + warning});
  }
  if (warnings.empty()) {
    record("no network interface is up, swap is off, and no share goes to a disk");
  } else {
    confirm("Go on all the same?", "the warnings were accepted");
  }
}

void Ceremony::name_holders() {
  const std::optional<Terminal> terminal = invocation_.has(global::yes) ? std::nullopt : Terminal::find();
  while (holders_.size() < split_.count) {
    std::string holder = concat("holder ", holders_.size() + 1);
    if (terminal) {
      const SecretBuffer answer = terminal->ask(
          concat("Who keeps share ", holders_.size() + 1, "? [", holder, "] "), Terminal::Echo::on);
      if (const std::string_view typed = trim(as_text(answer.view())); !typed.empty()) {
        holder = typed.substr(0, label_limit);
      }
    }
    holders_.push_back(std::move(holder));
  }
}

void Ceremony::write_shares(const PublicKey& key, const std::vector<Share>& shares) {
  std::vector<SecretBuffer> contents;
  std::vector<NewFile> files;
  const auto add = [&](const Share& share, std::string_view extension, SecretBuffer bytes) {
    files.push_back({share_path(share.number(), extension), contents.emplace_back(std::move(bytes)).view(),
                     Access::owner});
  };
  for (const Share& share : shares) {
    const std::string& holder = holders_[share.number() - 1];
    if (!by_hand_) {
      add(share, "txt", encode_share_file({&key.scheme(), key.fingerprint(), key.rehearsal, holder}, share));
    }
    if (sheets_ != "none") {
      const std::unique_ptr<Page> page = sheets_ == "pdf" ? new_pdf_page() : new_html_page();
      draw_sheet(*page, {key_name_, key, split_.count, holder, invocation_.created()}, share, by_hand_);
      add(share, sheets_, page->finish());
    }
  }
  if (sheets_ == "pdf" && !pdf_can_show(printable(key_name_ + key.label + join(holders_, "")))) {
    invocation_.console().warn(
        "the sheets spell letters beyond Latin-1 as <U+XXXX>; --sheets html shows them");
  }
  folder_.write(files);
}

Share Ceremony::have_copied(const Share& share) const {
  const Terminal terminal = Terminal::open("show a share", "leave out --by-hand");
  const PrivateScreen screen(terminal);
  screen.say(
      concat("Share ", share.number(), " of ", split_.count, " is for ", holders_[share.number() - 1], '.'));
  screen.await_enter("Press Enter when no one else can see the screen. ");
  std::optional<Share> copy;
  const auto take = [&](Share typed) {
    if (typed != share) {
      throw Error(Reason::shares, "that is a share, but not the one that was shown",
                  "type the one just copied");
    }
    copy = std::move(typed);
  };
  while (!copy) {
    screen.show(share);
    screen.await_enter("Copy it onto paper, and then press Enter. ");
    screen.erase();
    screen.say("Type it back from the paper. An empty line shows it again.");
    static_cast<void>(screen.ask_for_share(take));
    screen.erase();
  }
  return std::move(*copy);
}

/// `key` ends here. The one that is returned comes from the shares, as they were written.
SecretKey Ceremony::hand_out(SecretKey key, std::string_view old_set) {
  const PublicKey& public_key = key.public_key;
  set_ = new_set_identifier(public_key.fingerprint().bytes, old_set);
  const std::vector<Share> shares =
      split_seed(key.seed.view(), split_, set_, SecretBuffer::random(split_.random_size()).view());
  record(concat("the seed was split ", split_.threshold, " of ", split_.count, " as set ", set_));
  write_shares(public_key, shares);

  Recovery recovery(invocation_, public_key);
  for (const Share& share : shares) {
    if (by_hand_) {
      recovery.add(have_copied(share));
      record(concat("share ", share.number(), " was copied by hand and typed back"));
    } else {
      recovery.add_file(share_path(share.number(), "txt"));
    }
  }
  SecretKey recovered = recovery.key();
  record(concat("all shares agree as they were ", by_hand_ ? "typed" : "read back",
                ", and gave the key that signs from here on"));
  return recovered;
}

/// A key that is only shared anew may have its public key and revocation in the folder already.
void Ceremony::write_records(const Signer& signer) {
  Progress progress(invocation_.console(), "Signing");
  const Engine engine = progress.watching(invocation_.engine());
  const PublicKey& key = signer.public_key();
  const std::string public_key = encode_public_key(key);
  const std::string revocation = Revocation::make(signer, invocation_.created(), engine).text();
  std::vector<NewFile> files = {{folder_.path(revocation_suffix), as_bytes(revocation), Access::owner},
                                {folder_.path("pub"), as_bytes(public_key)}};
  std::erase_if(files, [&](const NewFile& file) { return kind_ != "new" && exists(file.path); });

  Transcript transcript{kind_,
                        concat("spxsign ", program_version()),
                        program_digest(),
                        key,
                        split_.threshold,
                        set_,
                        holders_,
                        steps_,
                        folder_.written()};
  std::ranges::transform(files, std::back_inserter(transcript.outputs), output_of);
  const std::string signed_transcript = transcript.sign(signer, invocation_.created(), engine);
  // The public key comes last, so that no one can trust a key whose ceremony did not finish.
  files.insert(files.begin(), {folder_.path(transcript_suffix), as_bytes(signed_transcript)});
  folder_.finish(files);
}

void Ceremony::report(const PublicKey& key) const {
  Console& console = invocation_.console();
  std::vector<std::string> names;
  std::ranges::transform(folder_.written(), std::back_inserter(names), &Transcript::Output::name);
  console.succeed(folder_.path("pub"),
                  concat(folder_.path("pub"), ": any ", split_.threshold, " of the ", split_.count,
                         " shares give this ", key.rehearsal ? "rehearsal key" : "key"),
                  Json()
                      .set("algorithm", key.scheme().name)
                      .set("fingerprint", to_hex(key.fingerprint()))
                      .set("rehearsal", key.rehearsal)
                      .set("threshold", split_.threshold)
                      .set("shares", split_.count)
                      .set("set", set_)
                      .set("outputs", names));
  console.field("Algorithm", key.scheme().name);
  console.field("Fingerprint", to_hex(key.fingerprint()));
  console.field("Set", set_);
  console.field("Transcript", folder_.path(transcript_suffix));
  console.field("Revocation", folder_.path(revocation_suffix) + " (whoever has it can revoke the key)");
  if (!by_hand_) {
    console.note(concat("Give each holder one of ", folder_.path("share-*"), ", and leave no copy behind."));
  }
}

void Ceremony::complete(SecretKey key, std::string_view old_set) {
  const KeySigner signer(hand_out(std::move(key), old_set), {.redundancy = Redundancy::independent},
                         invocation_.engine());
  write_records(signer);
  report(signer.public_key());
}

} // namespace spxsign
