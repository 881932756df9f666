#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/signing/ceremony/ceremony.hpp"
#include "repo/signing/ceremony/sheet.hpp"
#include "unit/catch.hpp"
#include "unit/scratch.hpp"

#include <deque>
#include <map>

using namespace spxsign;

namespace {

using Names = std::vector<std::string>;

const Scheme& quick() { return *find_scheme("SLH-DSA-SHA2-128f"); }

/// Agrees to everything, and copies shares without a mistake.
class ScriptedPeople final : public CeremonyOperator {
public:
  void step_done(std::string_view /*step*/) override {}
  void warn(std::string_view warning) override { warnings += warning; }
  std::string confirm(std::string_view /*question*/) override { return "a script"; }
  std::string ask_for_holder(unsigned /*number*/, std::string_view /*proposal*/) override {
    std::string name;
    if (!names.empty()) {
      name = names.front();
      names.pop_front();
    }
    return name;
  }
  Share have_copied(const Share& share, unsigned /*count*/, std::string_view /*holder*/) override {
    paper.push_back(Share::parse(share.text().view()));
    return Share::parse(share.text().view());
  }
  void compute(std::string_view label, const std::function<void(const Engine&)>& work) override {
    if (label == trouble_at) {
      trouble();
    }
    work(Engine::preferred());
  }

  std::string warnings;
  std::deque<std::string> names;
  std::vector<Share> paper;
  std::string trouble_at;
  std::function<void()> trouble;
};

struct Room {
  PublicKey hold() {
    Ceremony ceremony(plan, people);
    ceremony.open(quick(), "");
    return ceremony.complete(ceremony.make_key(quick(), "", KeyUse::real));
  }
  std::string outcome() {
    return test::outcome([&] { hold(); });
  }
  [[nodiscard]] std::string text_of(const std::string& name) const {
    return std::string(as_text(read_file(folder / name, mib, "a test")));
  }

  test::Scratch folder;
  ScriptedPeople people;
  CeremonyPlan plan{.key_name = "root",
                    .folder = folder.path(),
                    .split = {2, 3},
                    .sheets = SheetForm::none,
                    .program = "a test"};
};

} // namespace

TEST_CASE_METHOD(Room, "the shares of a ceremony give its key, and the transcript says who has them") {
  people.names = {"Ann", "", "Cy"};
  const PublicKey key = hold();
  CHECK(list_directory(folder.path()) == Names{"root.pub", "root.revocation", "root.share-1.txt",
                                               "root.share-2.txt", "root.share-3.txt",
                                               "root.transcript.txt"});
  CHECK(Transcript::decode(as_bytes(text_of("root.transcript.txt"))).holders ==
        Names{"Ann", "holder 2", "Cy"});

  Recovery recovery(key);
  recovery.add_file(folder / "root.share-3.txt");
  CHECK(recovery.is_plausible(recovery.quorum().shares().front()));
  CHECK(test::outcome([&] { return recovery.key(Engine::preferred()); }) == "shares");
  recovery.add_file(folder / "root.share-1.txt");
  CHECK(recovery.key(Engine::preferred()).public_key.fingerprint() == key.fingerprint());
  CHECK(test::outcome([&] { Recovery(quick(), Fingerprint{}).add_file(folder / "root.share-1.txt"); }) ==
        "shares");
  CHECK(outcome() == "exists");
}

TEST_CASE_METHOD(Room, "shares that are copied by hand reach no file") {
  plan.by_hand = true;
  plan.sheets = SheetForm::html;
  hold();
  REQUIRE(people.paper.size() == 3);
  CHECK_FALSE(exists(folder / "root.share-1.txt"));
  CHECK(text_of("root.share-1.html").find(">MS12<") == std::string::npos);
}

TEST_CASE_METHOD(Room, "a ceremony that fails after it wrote the shares removes them") {
  people.trouble_at = "Signing";
  people.trouble = [&] {
    CHECK(exists(folder / "root.share-1.txt"));
    throw Error(Reason::fault, "a test", "");
  };
  CHECK(outcome() == "fault");
  CHECK(list_directory(folder.path()).empty());
}

TEST_CASE_METHOD(Room, "a signal takes effect only once the shares are gone, unless it is ignored") {
  static volatile std::sig_atomic_t arrived = 0;
  people.trouble_at = "Signing";
  people.trouble = [] {
    static_cast<void>(std::raise(SIGHUP));
    CHECK(arrived == 0);
  };
  const auto before = std::signal(SIGHUP, [](int) { arrived = 1; });
  CHECK(outcome() == "declined");
  CHECK(arrived == 1);
  CHECK(list_directory(folder.path()).empty());

  arrived = 0;
  static_cast<void>(std::signal(SIGHUP, SIG_IGN));
  CHECK(outcome() == "ok");
  static_cast<void>(std::signal(SIGHUP, before));
}

TEST_CASE_METHOD(Room, "a name that a PDF cannot show is refused before there is a key") {
  plan.sheets = SheetForm::pdf;
  people.trouble_at = "Making the key";
  people.trouble = [] { FAIL("a key was made"); };
  plan.holders = {"Ann", "\u0141ucja", "Cy"};
  CHECK(outcome() == "usage");
  plan.holders = {};
  plan.key_name = "\u043a\u043b\u044e\u0447";
  CHECK(outcome() == "usage");
}

TEST_CASE_METHOD(Room, "such a name is asked for again if it was typed") {
  plan.sheets = SheetForm::pdf;
  people.names = {"\u0141ucja", "O\u2019Brien"};
  hold();
  CHECK(people.warnings.find("--sheets html") != std::string::npos);
  CHECK(text_of("root.share-1.pdf").find("(O\\222Brien)") != std::string::npos);
}

TEST_CASE_METHOD(Room, "a plan that cannot work is refused") {
  for (const char* name : {"", "a/b", "con", "LPT1.x", "a?"}) {
    plan.key_name = name;
    CHECK(outcome() == "usage");
  }
  plan.key_name = "root";
  for (const Names& holders : {Names{"one"}, Names{"one", "", "three"}}) {
    plan.holders = holders;
    CHECK(outcome() == "usage");
  }
  CHECK(list_directory(folder.path()).empty());
}

TEST_CASE("a sheet's commands name the key's files as a shell needs them") {
  const PublicKey key(quick(), Buffer(quick().public_key_size), "");
  const Split split{2, 2};
  const std::vector<Share> shares =
      split_seed(Buffer(key_seed_size), split, "TEST", Buffer(split.random_size()));
  for (const auto& [name, file] : std::map<std::string, std::string>{{"root-5", "root-5.pub"},
                                                                     {"Ann's key", R"('Ann'\''s key'.pub)"},
                                                                     {"-a", "./-a.pub"},
                                                                     {std::string(45, 'a'), "KEY.pub"}}) {
    const std::unique_ptr<Page> page = new_html_page();
    draw_sheet(*page, {name, key, split.count, "Ann", Time{}}, shares[0], false);
    CHECK(as_text(page->finish().view()).find(concat("ceremony check -p ", file, '<')) !=
          std::string_view::npos);
  }
}
