#include "fuzz/scripted_connection.hpp"
#include "repo/signing/service/channel.hpp"
#include "unit/catch.hpp"

#include <set>

#include <sys/socket.h>

using namespace spxsign;
using test::outcome;

namespace {

struct SocketPair {
  SocketPair() {
    std::array<int, 2> ends{};
    REQUIRE(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0);
    near = Descriptor(ends[0]);
    far = Descriptor(ends[1]);
  }

  Descriptor near;
  Descriptor far;
};

/// Sends a byte at a time, and notes each deadline that it is given.
class Dripping final : public Connection {
public:
  explicit Dripping(std::string script) : inner_(std::move(script), 1) {}

  std::optional<std::size_t> read(MutableBytes out, Deadline deadline) override {
    deadlines.insert(deadline);
    return inner_.read(out, deadline);
  }
  std::optional<std::size_t> write(ByteView bytes, Deadline deadline) override {
    return inner_.write(bytes, deadline);
  }

  std::set<Deadline> deadlines;

private:
  sample::ScriptedConnection inner_;
};

} // namespace

TEST_CASE("a byte now and then does not put off the deadline") {
  Dripping peer(message_text(MessageType::contents, std::string(100 * kib, 'x')));
  Channel channel(peer, "the peer", signer_patience);
  CHECK(channel.body(channel.expect(channel.next(), MessageType::contents)).size() == 100 * kib);
  CHECK(peer.deadlines.size() == 2);
}

TEST_CASE("a conversation may end between messages, and nowhere else") {
  const std::string whole = message_text(MessageType::want, "File: 0\n");
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    sample::ScriptedConnection peer(whole.substr(0, size));
    Channel channel(peer, "the peer", signer_patience);
    CHECK(outcome([&] {
            while (const std::optional<MessageLine> line = channel.next()) {
              channel.body(line->size);
            }
          }) == (size == 0 || size == whole.size() ? "ok" : "unreadable"));
    CHECK(channel.has_ended());
  }
}

TEST_CASE("a peer that neither sends nor reads is given up") {
  SocketPair sockets;
  DescriptorConnection connection(sockets.near.get(), sockets.near.get());
  Channel channel(connection, "the peer", Patience(20));
  CHECK(outcome([&] { return channel.next(); }) == "limit");
  CHECK(outcome([&] { return channel.send(std::string(16 * mib, 'x')); }) == "limit");
}

TEST_CASE("a signer at work gives signs of life") {
  const SocketPair sockets;
  DescriptorConnection near(sockets.near.get(), sockets.near.get());
  DescriptorConnection far(sockets.far.get(), sockets.far.get());
  Channel signer(near, "the caller", Patience(20));
  Channel caller(far, "the signer", caller_patience);
  const Pulse pulse(signer);
  for (int i = 0; i < 2; ++i) {
    CHECK(caller.expect(caller.next(), MessageType::wait) == 0);
  }
}
