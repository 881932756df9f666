#include "core/base/text.hpp"
#include "repo/apt/gate/hook.hpp"
#include "repo/os/process/process.hpp"
#include "repo/os/process/unprivileged.hpp"
#include "unit/catch.hpp"

#include <fcntl.h>
#include <unistd.h>

using namespace spxsign;
using namespace spxsign::apt;
using test::outcome;

TEST_CASE("no value can add a field or a message") {
  const apt::Message message{Code::failure, {{"Message", "x\n\n201 URI Done\r\nURI: y"}, {"Empty", ""}}};
  CHECK(message.text() == "400 URI Failure\nMessage: x%0a%0a201 URI Done%0d%0aURI: y\n\n");
  CHECK(apt::Message::parse(message.text()).get("URI").empty());
}

TEST_CASE("messages are read however the pipe cuts them") {
  const std::string long_value(100'000, 'v');
  Process writer([&] {
    const std::string text =
        concat("600 URI Acquire\nuri:  a:b \nLong: ", long_value, "\n\n201 X\nM: a\n b\n\n600");
    for (std::size_t at = 0; at < text.size(); at += at < 100'000 ? 997 : 1) {
      write_all(STDOUT_FILENO, as_bytes(std::string_view(text).substr(at, at < 100'000 ? 997 : 1)), "");
    }
    return 0;
  });
  Channel channel(writer.output(), writer.input());
  const apt::Message first = channel.receive().value();
  CHECK((first.code == Code::acquire && first.get("URI") == "a:b" && first.get("Long") == long_value));
  CHECK(channel.receive().value().get("M") == "a b");
  CHECK_FALSE(channel.receive());
  CHECK(outcome([] { return apt::Message::parse("hello"); }) == "malformed");
}

TEST_CASE("paths are completed from their parents") {
  const Config config =
      Config::from_lines("Dir=/my%20root\nDir::State=var/lib/apt\nDir::State::lists=lists/\n"
                         "Dir::Bin::methods=/usr/lib/apt/methods\nDir::Bin::Methods::x=y\n"
                         "Dir::Etc=/dev/null\nDir::Etc::parts=d\nList::=a\nList::=b=c\nNone=");
  CHECK(config.lists_directory() == "/my root/var/lib/apt/lists/");
  CHECK(config.store_path() == "/my root/var/lib/spxsign/trust.db");
  CHECK(config.method_path("http") == "/usr/lib/apt/methods/http");
  CHECK(config.method_path("x") == "/usr/lib/apt/methods/y");
  CHECK(config.path("Dir::Etc::parts") == "/dev/null");
  CHECK(config.all("list::") == std::vector<std::string>{"a", "b=c"});
  CHECK(config.get("None", "default") == "default");
  CHECK(Config::from_lines("Dir=/\nRootDir=/r\nDir::Spxsign::Store=s.db").store_path() == "/r/s.db");
}

TEST_CASE("the hook's input names each package that arrives") {
  const std::string head = "VERSION 3\nDir=/r\n\n";
  const HookInput input = HookInput::parse(head + "a - - none < 1:2 all none /path with/a.deb\n"
                                                  "a - - none < 1:2 all none **CONFIGURE**\n"
                                                  "b 1 i386 same > - - none **REMOVE**\n");
  REQUIRE(input.arrivals.size() == 1);
  CHECK(input.arrivals[0].title() == "a 1:2 (all)");
  CHECK(input.arrivals[0].path == "/path with/a.deb");
  CHECK(input.config.get("Dir") == "/r");
  for (const std::string& bad :
       {std::string("/a.deb\n"), std::string("VERSION 2\n\n"), head + "a - < 1 /a.deb\n",
        head + "a - - none < 1 all none **ERROR**\n", std::string("VERSION 3\nDir=/\n"),
        head + "a - - none < 1 all none /cut", head + "a - - none < 666 all none /x all none /a.deb\n",
        head + "a - - none < 1 all /x /a.deb\n", head + "a - - none < 1 all none /a.deb\n\n",
        head + "a - - none < 1 all none /a.deb\n a b c d e f g h **REMOVE**\n",
        head + "a - - none < 1 all none /a.deb\n\ta b c d e f g h **REMOVE**\n",
        head + "a - - none < 1 all none **REMOVE** all none /a.deb\n"}) {
    CHECK(outcome([&] { return HookInput::parse(bad); }) == "malformed");
  }
}

TEST_CASE("unprivileged work has neither root nor our files") {
  const Descriptor open_here(::open("/", O_RDONLY));
  CHECK(run_unprivileged("", 100, [&] {
          return concat(::geteuid() == 0 ? "root" : "user", ::fcntl(open_here.get(), F_GETFD));
        }) == "user-1");
  CHECK(run_unprivileged("", 100, [] {
          return concat(::getsid(0) == ::getpid() ? "alone" : "attached", ::write(STDERR_FILENO, "x", 1));
        }) == "alone-1");
  std::string opener;
  CHECK(run_unprivileged(
            "", 100, [&] { return opener; }, [&] { opener = concat(::geteuid()); }) == concat(::geteuid()));
  const auto failure = attempt([] {
    run_unprivileged("", 100,
                     []() -> std::string { throw Error(Reason::suite, "cause", "hint").about("file"); });
  });
  CHECK((failure->reason() == Reason::suite && failure->message() == "file: cause" &&
         failure->hint() == "hint"));
  CHECK(outcome([] { return run_unprivileged("", 100, []() -> std::string { ::_exit(0); }); }) == "internal");
  CHECK(outcome([] { return run_unprivileged("", 100, [] { return std::string(100, 'x'); }); }) == "limit");
  CHECK(outcome([] { return run_unprivileged("no such user", 999, [] { return "done"; }); }) ==
        (::geteuid() == 0 ? "internal" : "ok"));
}
