// What is particular to Gravity-SPHINCS: signatures of varying length, and the cached tree.
#include "core/crypto/gravity/pors.hpp"
#include "core/crypto/gravity/signing.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "unit/schemes/gravity_cases.hpp"

#include <algorithm>
#include <set>

#if SPXSIGN_RESEARCH

using namespace spxsign;

namespace {

struct GravitySample {
  const Scheme& scheme = *find_or_spell_scheme(gravity::test_set.name);
  Engine engine = Engine::preferred();
  KeyPair key = signing_with(scheme)->generate(test_pattern(scheme.random_size), engine);
  Buffer message = test_pattern(200);

  [[nodiscard]] Buffer sign() const {
    return signing_with(scheme)->sign(key, message_of(message), {}, {}, engine);
  }
  [[nodiscard]] bool holds(ByteView filled) const {
    return scheme.verify(key.public_key, message_of(message), {}, filled, engine);
  }
  [[nodiscard]] bool holds_bare(ByteView compact) const {
    return verify_bare(scheme, key.public_key, message_of(message), {}, compact, engine);
  }
};

/// The designers' fixed-size form: room for 16 k nodes of the octopus, their count, and twelve zeros.
Buffer in_nist_form(const gravity::Parameters& set, Buffer signature) {
  const std::size_t nodes = (signature.size() - set.signature_size(0)) / gravity::node_size;
  Buffer padding((std::size_t{16} * set.k - nodes) * gravity::node_size + 16);
  store_word<std::endian::little>(static_cast<std::uint32_t>(nodes), MutableBytes(padding).last(16));
  signature.insert(signature.begin() + static_cast<std::ptrdiff_t>((1 + set.k + nodes) * gravity::node_size),
                   padding.begin(), padding.end());
  return signature;
}

const gravity::Parameters& gravity_parameters(const test::Record& record) {
  return dynamic_cast<const gravity::Gravity&>(test::gravity_set_of(record)).parameters;
}

void check_gravity_refusals(std::size_t number, const test::Record& record, const Buffer& compact,
                            const Engine& engine) {
  const Scheme& scheme = test::gravity_set_of(record);
  const Buffer message = record.bytes("msg");
  const auto either_form_holds = [&](Buffer signature) {
    const bool bare = verify_bare(scheme, record.bytes("pk"), message_of(message), {}, signature, engine);
    signature.resize(std::max(signature.size(), scheme.signature_size));
    return std::pair(bare, scheme.verify(record.bytes("pk"), message_of(message), {}, signature, engine));
  };
  CHECK(either_form_holds(compact) == std::pair(true, true));
  static const std::vector<test::Record> invalid = test::records("gravity", "/invalid_inputs");
  for (const test::Record& edit : invalid) {
    if (edit.size("base_case") == number) {
      INFO(edit.text("name"));
      Buffer edited = to_buffer(ByteView(compact).first(edit.size("offset")));
      append(edited, edit.bytes("insert"));
      append(edited, ByteView(compact).subspan(edit.size("offset") + edit.size("remove")));
      // Appended zeros are the start of the filled form.
      const bool is_filling =
          edit.size("offset") == compact.size() &&
          std::ranges::count(edit.bytes("insert"), 0) * 2 == std::ssize(edit.text("insert"));
      CHECK(either_form_holds(edited) == std::pair(false, is_filling));
    }
  }
  static const std::vector<test::Record> lenient = test::records("gravity", "/lenient_inputs");
  for (const test::Record& edit : lenient) {
    if (edit.size("base_case") == number) {
      INFO(edit.text("name"));
      Buffer edited = in_nist_form(gravity_parameters(record), compact);
      edited.at(edit.size("offset")) = edit.bytes("replace_with").at(0);
      CHECK(either_form_holds(edited) == std::pair(false, false));
    }
  }
}

} // namespace

TEST_CASE("a signature of Gravity-SPHINCS has one bare length, and one filling") {
  const GravitySample sample;
  const Buffer filled = sample.sign();
  const Buffer compact =
      bare_signature(sample.scheme, sample.key.public_key, message_of(sample.message), filled, sample.engine);
  REQUIRE(compact.size() == gravity::test_set.signature_size(258));
  CHECK(sample.holds_bare(compact));
  CHECK_FALSE(sample.holds(compact));
  for (const std::size_t size :
       {std::size_t{0}, std::size_t{31}, std::size_t{32}, compact.size() - 32, compact.size() - 1,
        compact.size() + 1, compact.size() + 32, filled.size()}) {
    CHECK_FALSE(sample.holds_bare(ByteView(filled).first(size)));
  }
  for (std::size_t at = compact.size(); at < filled.size(); ++at) {
    Buffer changed = filled;
    changed[at] = 1;
    CHECK_FALSE(sample.holds(changed));
  }
  CHECK(test::outcome([&] {
          return bare_signature(sample.scheme, sample.key.public_key, message_of({}), filled, sample.engine);
        }) == "fault");
}

TEST_CASE("Gravity-SPHINCS signs nothing from a damaged cached tree, or for another public key") {
  GravitySample sample;
  REQUIRE(sample.key.top_tree.size() == signing_with(sample.scheme)->top_tree_size());
  for (Buffer* public_part : {&sample.key.top_tree, &sample.key.public_key}) {
    const Buffer whole = *public_part;
    public_part->front() ^= 1;
    public_part->back() ^= 2;
    CHECK(test::outcome([&] { return sample.sign(); }) == "fault");
    *public_part = whole;
  }
  CHECK(sample.holds(sample.sign()));
}

TEST_CASE("an octopus holds just the siblings that lie on no opened path, and never too many") {
  const gravity::Hashes hashes(preferred_backend());
  for (const gravity::Parameters& set : gravity::sets) {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
      gravity::Node r{};
      store_word<std::endian::little>(seed, r);
      const gravity::Selection selection(set, hashes, r, r);
      REQUIRE(std::set(selection.positions.begin(), selection.positions.end()).size() == set.k);
      std::set<std::uint32_t> on_paths;
      for (const std::uint32_t position : selection.positions) {
        for (std::uint32_t node = position + (1U << gravity::pors_height); node > 1; node /= 2) {
          on_paths.insert(node);
        }
      }
      const auto siblings =
          std::ranges::count_if(on_paths, [&](auto node) { return !on_paths.contains(node ^ 1); });
      REQUIRE(selection.octopus_nodes == static_cast<std::size_t>(siblings));
      REQUIRE(selection.octopus_nodes <= set.most_octopus_nodes());
    }
  }
}

TEST_CASE("every back end computes the published F, H and G of Gravity-SPHINCS", "[.][vectors]") {
  for (const Engine& engine : all_engines()) {
    const gravity::Hashes hashes(*engine.backend);
    const Batch batch(gravity::node_words, 1);
    gravity::Node node{};
    for (const test::Record& record : test::records("gravity", "/stages/F")) {
      put_item(batch.rows(), 0, record.bytes("in"));
      hashes.unmasked.plain_f(batch.rows(), 1);
      get_item(batch.rows(), 0, node);
      CHECK(to_hex(node) == record.text("out"));
    }
    for (const test::Record& record : test::records("gravity", "/stages/H")) {
      hashes.join(record.bytes("in"), node);
      CHECK(to_hex(node) == record.text("out"));
    }
    for (const test::Record& record : test::records("gravity", "/stages/prg")) {
      const gravity::Generator generator(*engine.backend, record.bytes("seed"));
      std::string stream;
      for (std::size_t i = 0; i < record.size("length") / node.size(); ++i) {
        generator.values(batch.rows(), static_cast<std::uint32_t>(record.number("layer")),
                         record.number("index"), same(0), same(i), 1);
        get_item(batch.rows(), 0, node);
        stream += to_hex(node);
      }
      CHECK(stream == record.text("out"));
    }
  }
}

// The portable AES round takes seconds for a signature and many minutes for a key. The slow suite has those.
TEST_CASE("the published keys and signatures of Gravity-SPHINCS are reproduced and checked", "[.][vectors]") {
  const std::vector<test::Record> cases = test::records("gravity", "/cases");
  const std::vector<Engine> engines = all_engines();
  std::size_t reproduced = 0;
  for (const test::Record& published_key : test::records("gravity", "/keys")) {
    const KeyPair key = test::reproduce_gravity_key(published_key, Engine::preferred(2));
    for (std::size_t number = 0; number < cases.size(); ++number) {
      const test::Record& record = cases[number];
      if (record.text("pk") != published_key.text("pk")) {
        continue;
      }
      INFO("case " << number);
      const Buffer compact = test::reproduce_gravity_case(record, key, Engine::preferred(1 + number % 2));
      CHECK(test::sha256_hex(in_nist_form(gravity_parameters(record), compact)) ==
            record.text("padded_sig_sha256"));
      for (const Engine& engine : engines) {
        check_gravity_refusals(number, record, compact, engine);
      }
      ++reproduced;
    }
  }
  CHECK(reproduced == cases.size());
}

#endif
