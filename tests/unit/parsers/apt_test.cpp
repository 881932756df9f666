// What apt and its administrator write, where it is odd or wrong.
#include "repo/apt/admin/enrolment_editing.hpp"
#include "repo/apt/admin/source_editing.hpp"
#include "repo/apt/gate/hook.hpp"
#include "repo/apt/state/enrolments.hpp"
#include "repo/os/file/descriptor.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/path.hpp"
#include "unit/formats/check.hpp"

#include <cstdlib>

#include <sys/mman.h>
#include <unistd.h>

namespace {

constexpr std::string_view enrolment_text =
    "spxsign-enrolment: 1\nURI: http://a/\nOrigin: Example\nTrust: example\n";

/// A root of apt's own, with the two folders of enrolments.
class ScratchRoot {
public:
  ScratchRoot() {
    REQUIRE(::mkdtemp(path_.data()) != nullptr);
    for (const std::string_view place : {"etc", "usr/share"}) {
      make_directories(folder(place), Access::everyone);
    }
  }
  ScratchRoot(const ScratchRoot&) = delete;
  ScratchRoot& operator=(const ScratchRoot&) = delete;
  ~ScratchRoot() {
    for (const std::string_view place : {"etc", "usr/share"}) {
      for (const std::string& name : list_directory(folder(place))) {
        ::unlink(join_path(folder(place), name).c_str());
      }
      for (std::string empty = folder(place); ::rmdir(empty.c_str()) == 0 && empty != path_;) {
        empty.erase(empty.rfind('/'));
      }
    }
  }

  void put(std::string_view place, std::string_view name, std::string_view text) const {
    write_file(join_path(folder(place), name), as_bytes(text));
  }
  [[nodiscard]] apt::Enrolments read() const {
    return apt::Enrolments(apt::Config::from_lines("Dir=" + path_));
  }
  /// The entry that the suite is held to, or the reason why there is none.
  [[nodiscard]] std::string trust_for(const char* uri, const char* suite = "stable") const {
    std::string trust;
    const std::string reason = outcome([&] { trust = read().require({apt::Uri::parse(uri), suite}).trust; });
    return reason == "ok" ? trust : reason;
  }

private:
  [[nodiscard]] std::string folder(std::string_view place) const {
    return concat(path_, '/', place, "/spxsign/sources.d");
  }

  std::string path_ = "/tmp/spxsign-test-XXXXXX";
};

} // namespace

TEST_CASE("messages are split at empty lines, and bounded") {
  const auto received = [](const std::string& text) {
    const Descriptor file(::memfd_create("messages", 0));
    write_all(file.get(), as_bytes(text), "messages");
    ::lseek(file.get(), 0, SEEK_SET);
    apt::Channel channel(file.get(), -1);
    std::string all;
    while (const std::optional<apt::Message> message = channel.receive()) {
      all += message->text();
    }
    return all;
  };
  const std::string whole =
      "100 Capabilities\n\n103 Redirect\n\n104 Warning\n\n200 URI Start\n\n201 URI Done\n\n"
      "401 General Failure\n\n600 URI Acquire\n\n601 Configuration\nA: " +
      std::string(20 * kib, 'a') + "\n\n";
  CHECK(received(whole + "400 cut short\n") == whole);
  CHECK(received("400 x\n :\nEmpty:\nA: b\n c\n\n") == "400 URI Failure\nA: b c\n\n");
  CHECK(outcome([&] { return received(std::string(16 * mib + 1, 'a')); }) == "limit");
  check_edits([](ByteView text) { apt::HookInput::parse(as_text(text)); },
              "VERSION 3\n\na 1 all none > - - none **REMOVE**\n",
              {{"REMOVE", "ERROR", "malformed: more than one way"}, {"3", "2", "malformed: not version 3"}});
}

TEST_CASE("paths and URIs are completed as apt completes them") {
  for (const std::string anchored : {"/a", "./a", "../a", "~/a"}) {
    CHECK(apt::Config::from_lines("Dir=/root\nDir::A=" + anchored).path("Dir::A") == anchored);
  }
  const apt::Config config = apt::Config::from_lines("Dir=/dev/null\nDir::Bin::Methods::http=a");
  CHECK(config.method_path("http") == "/dev/null");
  CHECK(apt::Uri::parse("http://u@[::1]/./a").text() == "http://u@[::1]/./a");
  CHECK(apt::Uri::parse("http://[::1]/./a").identity() == "::1/a/");
}

TEST_CASE("a source's prefix is put on once, and a source that is off may be anything") {
  const std::string text = "deb spx+file:/a ./\n\ndeb [a=b] file:/b ./\n";
  const std::vector<apt::SourceEntry> entries = apt::parse_one_line_sources(text, "all");
  CHECK(apt::with_prefix(text, entries, true) == "deb spx+file:/a ./\n\ndeb [a=b] spx+file:/b ./\n");
  CHECK(apt::with_prefix(text, entries, false) == "deb file:/a ./\n\ndeb [a=b] file:/b ./\n");
  CHECK(apt::parse_deb822_sources("URIs: nothing\nEnabled: no\n", "all").empty());
  CHECK(outcome([] { return apt::parse_one_line_sources("deb [a=\"b file:/a ./", "all"); }) == "malformed");
}

TEST_CASE("an enrolment is used only if all of it is clear") {
  const Reader read = [](ByteView text) {
    const apt::Enrolment enrolment = apt::parse_enrolments(text).at(0);
    if (enrolment.problem) {
      throw Error(*enrolment.problem);
    }
    CHECK(enrolment.text() == as_text(text));
  };
  check_edits(read, enrolment_text,
              {{"http://a/", "copy:/a/", "ok"},
               {"http://a/", "mirror+file:/a/", "ok"},
               {"http://a/", "mirror+copy:/a/", "ok"},
               {"example\n", "example\nSignatures: http://b/\nGrace: 90s\n", "ok"},
               {"http:", "tor+https:", "ok"},
               {"example\n", "example\nSignatures: s3://b/\nEnforce: no\n", "ok"},
               {"Origin", "Enforce: later\nOrigin", "malformed: Enforce is neither"},
               {"http:", "ftp:", "malformed: cannot be enrolled"},
               {": 1", ": 2", "unsupported: format version 2"},
               {"Trust", "Origin", "malformed: stands twice"},
               {"Trust", "X-Trust", "malformed: exactly one of"},
               {"Origin", "X-Origin", "malformed: Origin is missing"},
               {"Origin", "Enabled: maybe\nOrigin", "malformed: neither yes nor no"},
               {"Origin", "Grace: long\nOrigin", "malformed: not a span"},
               {"Origin", "Signatures: ftp://b/\nOrigin", "malformed: can be fetched by"},
               {"Origin", "Signatures: http://u:p@b/\nOrigin", "malformed: auth.conf"},
               {"Example", "a\n b", "malformed: has a line break"},
               {"Origin", "Suites: a #b\nOrigin", "malformed: not the name of a suite"}});
  const apt::Uri uri = apt::Uri::parse("http://a/");
  for (const apt::Enrolment& bad : {apt::Enrolment{uri, {""}, "", "a"}, apt::Enrolment{uri, {"a b"}, "", "a"},
                                    apt::Enrolment{uri, {}, " ", "a"}}) {
    CHECK(outcome([&] { bad.validate(); }) == "malformed");
  }
}

TEST_CASE("the administrator's enrolment goes before a vendor's, and a suite's before a repository's") {
  const ScratchRoot root;
  const auto trusting = [](std::string_view name, std::string_view more = "") {
    return replaced(enrolment_text, "example\n", concat(name, '\n', more));
  };
  root.put("etc", ".hidden.enrolment", enrolment_text);
  root.put("etc", "README", enrolment_text);
  CHECK(root.trust_for("http://a") == "unknown");
  root.put("usr/share", "a.enrolment", trusting("vendor"));
  CHECK(root.trust_for("http://a") == "vendor");
  root.put("etc", "a.enrolment",
           trusting("own") + '\n' + trusting("own") + '\n' + trusting("narrow", "Suites: testing\n"));
  CHECK(root.trust_for("http://a") == "own");
  CHECK(root.trust_for("http://a", "testing") == "narrow");
  CHECK(root.trust_for("http://a", "./") == "narrow");
  root.put("etc", "b.enrolment", trusting("rival") + '\n' + trusting("third"));
  CHECK(root.trust_for("http://a") == "conflict");
  root.put("etc", "b.enrolment", trusting("own", "Colour: red\n"));
  CHECK(root.trust_for("http://a") == "malformed");
  root.put("etc", "c.enrolment", "<html>");
  CHECK(root.trust_for("http://b") == "malformed");
  CHECK(root.trust_for("http://a", "testing") == "narrow");
}

TEST_CASE("replacing a repository's enrolments leaves every other one") {
  const ScratchRoot root;
  const std::string other = replaced(enrolment_text, "//a", "//b");
  const apt::Uri uri = apt::Uri::parse("http://a/");
  root.put("usr/share", "a.enrolment", enrolment_text);
  root.put("etc", "alone.enrolment", enrolment_text);
  root.put("etc", "both.enrolment", concat(enrolment_text, '\n', other));
  const std::string own = apt::replace_enrolments(root.read(), uri, {{.repository = uri, .enabled = false}});
  CHECK(root.trust_for("http://a") == "unknown");
  CHECK(root.trust_for("http://b") == "example");
  write_file(own, as_bytes(concat(enrolment_text, '\n', replaced(other, "//b", "//c"))));
  CHECK(apt::replace_enrolments(root.read(), uri, {{.repository = uri, .trust = "new"}}) == own);
  CHECK(root.trust_for("http://a") == "new");
  CHECK(apt::replace_enrolments(root.read(), uri, {}) == own);
  CHECK(root.trust_for("http://a") == "example");
  CHECK(root.trust_for("http://c") == "example");
  const std::string odd = apt::replace_enrolments(root.read(), apt::Uri::parse("file:/A-1.~/z"), {});
  CHECK(base_name(odd).starts_with("a-1.__z-"));
}

TEST_CASE("a file that apt fetches without naming its source is enforced unless all above it only report") {
  const ScratchRoot root;
  const auto enrolment = [](std::string_view uri, std::string_view more) {
    return concat("spxsign-enrolment: 1\nURI: ", uri, "\nOrigin: O\nTrust: t\n", more);
  };
  const auto only_reports = [&](const char* file) { return root.read().only_reports(apt::Uri::parse(file)); };
  root.put("etc", "trial.enrolment", enrolment("http://a/r", "Enforce: no\n"));
  root.put("etc", "inner.enrolment", enrolment("http://a/r/inner", ""));
  CHECK(only_reports("http://a/r/pool/x.deb"));
  CHECK_FALSE(only_reports("http://a/r/inner/pool/x.deb"));
  CHECK_FALSE(only_reports("http://b/pool/x.deb"));
  root.put("etc", "slip.enrolment", "<html>");
  CHECK_FALSE(only_reports("http://a/r/pool/x.deb"));
}
