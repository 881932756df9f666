// The parts of SPHINCS-256 one by one, and the inputs that its authors' verifier lets through.
#include "core/base/encoding.hpp"
#include "core/crypto/hash/blake.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "core/crypto/registry/signing.hpp"
#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/sphincs256/horst_key.hpp"
#include "core/crypto/sphincs256/sphincs256.hpp"
#include "core/crypto/sphincs256/wots_tree.hpp"
#include "simd/generic/chacha.hpp"
#include "unit/catch.hpp"
#include "unit/schemes/vectors.hpp"

using namespace spxsign;
using namespace spxsign::sphincs256;
using test::Record;

namespace {

struct Subject {
  std::string file;
  Variant variant;
  Engine engine;

  [[nodiscard]] Hashes hashes(ByteView masks) const {
    return {*engine.backend, functions_of(variant, *engine.backend), masks};
  }
  [[nodiscard]] std::vector<Record> stage(const std::string& name) const {
    return test::records(file, "/stages/" + name);
  }
};

/// Each variant on each back end.
template <class Check> void for_each_subject(const Check& check) {
  for (const Engine& engine : all_engines()) {
    for (const Subject& subject : {Subject{"sphincs-256", Variant::chacha, engine},
                                   Subject{"sphincs-256-simpira", Variant::simpira, engine},
                                   Subject{"sphincs-256-haraka", Variant::haraka, engine}}) {
      if (find_scheme(subject.file) != nullptr) {
        INFO(subject.file << " on " << backend_name(engine));
        check(subject);
      }
    }
  }
}

/// Runs `kernel` in place on one item.
template <class Kernel> Buffer through(ByteView input, std::size_t output_size, const Kernel& kernel) {
  const Batch item(2 * node_words, 1);
  put_item(item.rows(), 0, input);
  kernel(item.rows());
  Buffer output(output_size);
  get_item(item.rows(), 0, output);
  return output;
}

void bare_permutation(Rows item) {
  simd::ChachaStates<1, 1>(0, 1).permute([&](auto group, auto* x) { group.template get_all<16>(x, item); },
                                         [&](auto group, auto* x) { group.template put_all<16>(item, x); });
}

Buffer keystream(const simd::Backend& backend, ByteView seed, std::size_t size) {
  Buffer stream;
  for (std::size_t block = 0; stream.size() < size; ++block) {
    append(stream,
           through(seed, 2 * node_size, [&](Rows rows) { backend.keystream(rows, rows, same(block), 1); }));
  }
  stream.resize(size);
  return stream;
}

template <class Hash> std::string blake_hex(const Engine& engine, ByteView input) {
  Hash hash(*engine.backend);
  hash.update(input);
  std::array<std::uint8_t, Hash::digest_size> digest{};
  hash.finish(digest);
  return to_hex(digest);
}

Buffer wots_signature(const Hashes& hashes, ByteView seed, const Digits& digits) {
  Buffer signature(wots_size);
  wots_sign(hashes, seed, digits, signature);
  return signature;
}

} // namespace

TEST_CASE("the building blocks that all variants share match the published stages", "[.][vectors]") {
  for_each_subject([](const Subject& subject) {
    if (subject.variant != Variant::chacha) {
      return;
    }
    for (const Record& r : subject.stage("permutation")) {
      CHECK(through(r.bytes("in"), 2 * node_size, bare_permutation) == r.bytes("out"));
    }
    for (const Record& r : subject.stage("prg")) {
      const Buffer stream = keystream(*subject.engine.backend, r.bytes("seed"), r.size("length"));
      CHECK(test::sha256_hex(stream) ==
            (r.has("out") ? test::sha256_hex(r.bytes("out")) : r.text("out_sha256")));
    }
    for (const Record& r : subject.stage("blake256")) {
      CHECK(blake_hex<Blake256>(subject.engine, r.bytes("in")) == r.text("out"));
    }
    for (const Record& r : subject.stage("blake512")) {
      CHECK(blake_hex<Blake512>(subject.engine, r.bytes("in")) == r.text("out"));
    }
    for (const Record& r : subject.stage("seed_derivation")) {
      const KeyAddress address = {static_cast<unsigned>(r.number("layer")), r.number("tree"),
                                  static_cast<std::uint32_t>(r.number("leaf"))};
      CHECK(to_hex(*derive_seed(*subject.engine.backend, r.bytes("sk1"), address)) == r.text("seed"));
    }
  });
}

TEST_CASE("F and H match the published stages", "[.][vectors]") {
  for_each_subject([](const Subject& subject) {
    const Hashes hashes = subject.hashes(Buffer(masks_size));
    const auto f = [&](ByteView in) {
      return through(in, node_size, [&](Rows rows) { hashes.plain_f(rows, 1); });
    };
    const auto h = [&](ByteView in) {
      return through(in, node_size, [&](Rows rows) { hashes.parents(rows, rows, 0, 1); });
    };
    for (const Record& r : subject.stage("F")) {
      CHECK(f(r.bytes("in")) == r.bytes("out"));
    }
    for (const Record& r : subject.stage("H")) {
      CHECK(h(r.bytes("in")) == r.bytes("out"));
    }
    if (subject.variant != Variant::simpira) {
      return;
    }
    // No kernel shows the bare permutation, but undoing the feed-forward gives its first 32 bytes.
    for (const std::string stage : {"permutation_256", "permutation_512"}) {
      for (const Record& r : subject.stage(stage)) {
        const Buffer in = r.bytes("in");
        Buffer out = in.size() == node_size ? f(in) : h(in);
        std::ranges::transform(out, in, out.begin(), std::bit_xor<std::uint8_t>());
        CHECK(to_hex(out) == r.text("out").substr(0, 2 * node_size));
      }
    }
  });
}

TEST_CASE("WOTS and HORST match the published stages", "[.][vectors]") {
  for_each_subject([](const Subject& subject) {
    const Record wots = subject.stage("wots").front();
    const Hashes hashes = subject.hashes(wots.bytes("masks"));
    Buffer node = wots.bytes("msg");
    CHECK(wots_signature(hashes, wots.bytes("seed"), Digits(chain_count, winternitz - 1)) ==
          wots.bytes("public_key"));
    CHECK(wots_signature(hashes, wots.bytes("seed"), wots_digits(node)) == wots.bytes("sig"));
    wots_leaf_from_signature(hashes, wots_digits(node), wots.bytes("sig"), node);
    CHECK(node == wots.bytes("ltree_root"));

    const Record horst = subject.stage("horst").front();
    const Hashes horst_hashes = subject.hashes(horst.bytes("masks"));
    const MaskedTree upper = HorstKey::upper_hash(horst_hashes);
    Buffer signature(horst_size);
    HorstKey key(upper, horst.bytes("seed"), horst.bytes("digest"), signature);
    for (std::size_t piece = 0; piece < key.pieces(); ++piece) {
      key.build_piece(piece);
    }
    CHECK(key.public_key() == horst.bytes("root"));
    CHECK(test::sha256_hex(signature) == horst.text("sig_sha256"));
  });
}

TEST_CASE("a signature passes through the published values on its way to the root", "[.][vectors]") {
  for_each_subject([](const Subject& subject) {
    const Record first = test::records(subject.file, "/cases").front();
    const Record trace = subject.stage("trace_of_case_0").front();
    const Buffer whole = first.bytes("sig");
    const std::string sk2 = first.text("sk").substr(2 * (node_size + masks_size));
    CHECK(blake_hex<Blake512>(subject.engine, from_hex(sk2 + first.text("msg")).value()) ==
          trace.text("prf_output"));
    CHECK(blake_hex<Blake512>(subject.engine,
                              from_hex(trace.text("R") + first.text("pk") + first.text("msg")).value()) ==
          trace.text("digest"));

    ByteView signature = whole;
    CHECK(to_hex(take(signature, node_size)) == trace.text("R"));
    auto index = load_word<std::endian::little, std::uint64_t>(take(signature, index_size));
    CHECK(index == trace.number("leaf_index"));

    const Hashes hashes = subject.hashes(ByteView(first.bytes("pk")).first(masks_size));
    Buffer node(node_size);
    CHECK(horst_root_from_signature(hashes, take(signature, horst_size), trace.bytes("digest"), node));
    CHECK(node == trace.bytes("horst_root"));
    std::string roots;
    for (; !signature.empty(); index >>= tree_height) {
      wots_leaf_from_signature(hashes, wots_digits(node), take(signature, wots_size), node);
      climb(MaskedTree(hashes, ltree_height), node, index % (1U << tree_height), take(signature, path_size));
      roots += to_hex(node);
    }
    CHECK(roots == trace.text("layer_roots"));
  });
}

TEST_CASE("the published inputs that only a lenient verifier accepts are refused", "[.][vectors]") {
  for_each_subject([](const Subject& subject) {
    for (const Record& lenient : test::records(subject.file, "/lenient_inputs")) {
      const Record base = test::records(subject.file, "/cases").at(lenient.size("base_case"));
      Buffer signature = base.bytes("sig");
      std::ranges::copy(lenient.bytes("replace_with"), &signature.at(lenient.size("offset")));
      const Buffer message = lenient.bytes("msg");
      CHECK_FALSE(find_scheme(subject.file)
                      ->verify(base.bytes("pk"), message_of(message), {}, signature, subject.engine));
    }
  });
}

TEST_CASE("SPHINCS-256 refuses the unused bits of the index, and a signed root of zeros") {
  const Scheme& scheme = default_scheme();
  const Engine engine = Engine::preferred();
  const KeyPair key = signing_with(scheme)->generate(test_pattern(secret_key_size), engine);
  const Buffer message = test_pattern(10);
  const Buffer other = test_pattern(11);
  Buffer signature = signing_with(scheme)->sign(key, message_of(message), {}, {}, engine);
  REQUIRE(scheme.verify(key.public_key, message_of(message), {}, signature, engine));

  for (unsigned bits = 1; bits < 16; ++bits) {
    Buffer twin = signature;
    twin[node_size + index_size - 1] |= static_cast<std::uint8_t>(bits << 4);
    CHECK_FALSE(scheme.verify(key.public_key, message_of(message), {}, twin, engine));
  }

  const auto index = load_word<std::endian::little, std::uint64_t>(ByteView(signature).subspan(node_size));
  const Hashes hashes(*engine.backend, engine.backend->chacha, ByteView(key.public_key).first(masks_size));
  const Seed seed =
      derive_seed(*engine.backend, key.secret_key.view().first(node_size),
                  {0, index >> tree_height, static_cast<std::uint32_t>(index % (1U << tree_height))});
  wots_sign(hashes, *seed, wots_digits(Buffer(node_size)),
            MutableBytes(signature).subspan(node_size + index_size + horst_size, wots_size));
  CHECK_FALSE(scheme.verify(key.public_key, message_of(other), {}, signature, engine));
}
