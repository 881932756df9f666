#include "repo/signing/ceremony/ceremony.hpp"

#include "core/base/text.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "core/format/key/key_file.hpp"
#include "core/format/keyring/revocation.hpp"
#include "core/format/share/share_file.hpp"
#include "core/format/statement/key_signer.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/signing/ceremony/sheet.hpp"
#include "repo/signing/ceremony/surroundings.hpp"
#include "repo/text/tidy.hpp"

#include <algorithm>
#include <ctime>

namespace spxsign {
namespace {

Time clock_now() { return {std::time(nullptr)}; }

CeremonyPlan checked_plan(CeremonyPlan plan) {
  require_portable_name(plan.key_name);
  plan.split.check();
  if (!plan.holders.empty() && plan.holders.size() != plan.split.count) {
    throw Error(Reason::usage,
                concat("there are ", plan.split.count, " shares, but --holder is given ",
                       count_of(plan.holders.size(), "time")),
                "give it once for each share, or not at all");
  }
  for (const std::string& holder : plan.holders) {
    if (holder.empty() || holder.size() > label_limit) {
      throw Error(Reason::usage, "--holder takes a text that is not empty and fits " + size_text(label_limit),
                  "give a name");
    }
  }
  return plan;
}

PublicKey revoked_key_in(ByteView bytes) {
  DocumentReader fields(bytes, revocation_format);
  const Revocation revocation = Revocation::read(fields);
  fields.finish();
  return revocation.key();
}

/// A record that is in the folder already is kept, and reported as this key's, so it must be.
void require_own_record(const std::string& path, const PublicKey& key, PublicKey (*key_in)(ByteView)) {
  constexpr std::size_t record_limit = mib;
  if (exists(path)) {
    const SecretBuffer bytes = InputFile::regular(path).read_secret(record_limit, "a record of a ceremony");
    if (concerning(path, [&] { return key_in(tidy_trust_file(bytes.view()).view()); }).fingerprint() !=
        key.fingerprint()) {
      require_absent(path);
    }
  }
}

} // namespace

Ceremony::Ceremony(CeremonyPlan plan, CeremonyOperator& people)
    : plan_(checked_plan(std::move(plan))), people_(people), folder_(plan_.folder, plan_.key_name) {
  if (folder_.was_cleared()) {
    people_.warn("an earlier ceremony here did not finish; its files are removed, so destroy its sheets");
  }
  require_absent(folder_.path(transcript_suffix));
  for (unsigned number = 1; number <= most_shares; ++number) {
    for (const std::string_view extension : {"txt", "pdf", "html"}) {
      require_absent(share_path(number, extension));
    }
  }
  if (plan_.is_new_key) {
    require_absent(folder_.path("pub"));
    require_absent(folder_.path(revocation_suffix));
  }
}

std::string Ceremony::share_path(unsigned number, std::string_view extension) const {
  return folder_.path(concat("share-", number, '.', extension));
}

void Ceremony::record(std::string step) {
  people_.step_done(step);
  steps_.push_back({clock_now(), std::move(step)});
}

void Ceremony::confirm(std::string_view question, std::string_view step) {
  record(concat(step, " by ", people_.confirm(question)));
}

void Ceremony::require_printable(std::string_view text) const {
  if (plan_.sheets == SheetForm::pdf && !pdf_can_show(printable(text))) {
    throw Error(
        Reason::usage,
        concat("a PDF sheet cannot show \"", text, "\", since its fonts have Western European letters only"),
        "give --sheets html, which shows every script, or spell it another way");
  }
}

void Ceremony::open(const PublicKey& key) {
  require_own_record(folder_.path("pub"), key, decode_public_key);
  require_own_record(folder_.path(revocation_suffix), key, revoked_key_in);
  open(key.scheme(), key.label);
}

void Ceremony::open(const Scheme& scheme, std::string_view label) {
  require_printable(plan_.key_name);
  require_printable(label);
  for (const std::string& holder : plan_.holders) {
    require_printable(holder);
  }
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
  if (!plan_.by_hand && !is_in_memory(plan_.folder)) {
    warnings.emplace_back(
        "the folder is on a disk, and the shares in it add up to the key; use /dev/shm or --by-hand");
  }
  if (plan_.split.threshold == plan_.split.count) {
    warnings.emplace_back("every share is needed, so losing one loses the key");
  }
  for (const std::string& warning : warnings) {
    people_.warn(warning);
    steps_.push_back({clock_now(), "warning: " + warning});
  }
  if (warnings.empty()) {
    record("no network interface is up, swap is off, and no share goes to a disk");
  } else {
    confirm("Go on all the same?", "the warnings were accepted");
  }
}

void Ceremony::name_holders() {
  while (plan_.holders.size() < plan_.split.count) {
    const auto number = static_cast<unsigned>(plan_.holders.size() + 1);
    const std::string proposal = concat("holder ", number);
    const std::string holder = people_.ask_for_holder(number, proposal).substr(0, label_limit);
    if (const std::optional<Error> refusal = attempt([&] { require_printable(holder); })) {
      people_.warn(concat(refusal->cause(), "; ", refusal->hint()));
    } else {
      plan_.holders.push_back(holder.empty() ? proposal : holder);
    }
  }
}

SecretKey Ceremony::make_key(const Scheme& scheme, std::string label, KeyUse use) {
  std::optional<SecretKey> key;
  people_.compute("Making the key", [&](const Engine& engine) {
    key = SecretKey::from_seed(scheme, SecretBuffer::random(key_seed_size).view(), engine,
                               Redundancy::independent, use);
  });
  key->public_key.label = std::move(label);
  record(concat(use == KeyUse::rehearsal ? "rehearsal key " : "key ",
                short_hex(key->public_key.fingerprint()), " of ", scheme.name,
                " was made from a random seed"));
  return std::move(*key);
}

void Ceremony::write_shares(const PublicKey& key, const std::vector<Share>& shares) {
  std::vector<SecretBuffer> contents;
  std::vector<NewFile> files;
  const auto add = [&](const Share& share, std::string_view extension, SecretBuffer bytes) {
    files.push_back({share_path(share.number(), extension), contents.emplace_back(std::move(bytes)).view(),
                     Access::owner});
  };
  for (const Share& share : shares) {
    const std::string& holder = plan_.holders[share.number() - 1];
    if (!plan_.by_hand) {
      add(share, "txt", encode_share_file({&key.scheme(), key.fingerprint(), key.rehearsal, holder}, share));
    }
    if (plan_.sheets != SheetForm::none) {
      const bool as_pdf = plan_.sheets == SheetForm::pdf;
      const std::unique_ptr<Page> page = as_pdf ? new_pdf_page() : new_html_page();
      draw_sheet(*page, {plan_.key_name, key, plan_.split.count, holder, plan_.created}, share,
                 plan_.by_hand);
      add(share, as_pdf ? "pdf" : "html", page->finish());
    }
  }
  folder_.write(files);
}

/// `key` is wiped when this returns. The key that is returned comes from the shares as they were written, so
/// whatever it signs shows that they are good.
SecretKey Ceremony::hand_out(SecretKey key, std::string_view old_set) {
  const PublicKey& public_key = key.public_key;
  set_ = new_set_identifier(public_key.fingerprint().bytes, old_set);
  const std::vector<Share> shares =
      split_seed(key.seed.view(), plan_.split, set_, SecretBuffer::random(plan_.split.random_size()).view());
  record(concat("the seed was split ", plan_.split.threshold, " of ", plan_.split.count, " as set ", set_));
  write_shares(public_key, shares);

  Recovery recovery(public_key);
  for (const Share& share : shares) {
    if (plan_.by_hand) {
      recovery.add(people_.have_copied(share, plan_.split.count, plan_.holders[share.number() - 1]));
      record(concat("share ", share.number(), " was copied by hand and typed back"));
    } else {
      recovery.add_file(share_path(share.number(), "txt"));
    }
  }
  std::optional<SecretKey> recovered;
  people_.compute("Recovering the key", [&](const Engine& engine) { recovered = recovery.key(engine); });
  CeremonyFolder::stop_if_asked();
  record(concat("all shares agree as they were ", plan_.by_hand ? "typed" : "read back",
                ", and gave the key that signs from here on"));
  return std::move(*recovered);
}

void Ceremony::write_records(const Signer& signer, const Engine& engine) {
  const PublicKey& key = signer.public_key();
  const std::string public_key = encode_public_key(key);
  const std::string revocation = Revocation::make(signer, plan_.created, engine).text();
  std::vector<NewFile> files = {{folder_.path(revocation_suffix), as_bytes(revocation), Access::owner},
                                {folder_.path("pub"), as_bytes(public_key)}};
  // A key that only gets new shares may have these two in the folder already.
  std::erase_if(files, [&](const NewFile& file) { return !plan_.is_new_key && exists(file.path); });

  Transcript transcript{plan_.is_new_key ? "new" : "reshare",
                        plan_.program,
                        program_digest(),
                        key,
                        plan_.split.threshold,
                        set_,
                        plan_.holders,
                        steps_,
                        folder_.written()};
  std::ranges::transform(files, std::back_inserter(transcript.outputs), output_of);
  const std::string signed_transcript = transcript.sign(signer, plan_.created, engine);
  // The public key comes last, so that no one can trust a key whose ceremony did not finish.
  files.insert(files.begin(), {folder_.path(transcript_suffix), as_bytes(signed_transcript)});
  folder_.finish(files);
}

PublicKey Ceremony::complete(SecretKey key, std::string_view old_set) {
  SecretKey recovered = hand_out(std::move(key), old_set);
  PublicKey public_key = recovered.public_key;
  people_.compute("Signing", [&](const Engine& engine) {
    write_records(KeySigner(std::move(recovered), {.redundancy = Redundancy::independent}, engine), engine);
  });
  return public_key;
}

} // namespace spxsign
