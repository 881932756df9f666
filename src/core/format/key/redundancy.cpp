#include "core/format/key/redundancy.hpp"

#include "core/base/text.hpp"
#include "core/crypto/registry/signing.hpp"

namespace spxsign {
namespace {

/// The engine for computation 0 or 1 of two, each of which fills half of the progress.
Engine engine_for_pass(const Engine& engine, Redundancy redundancy, unsigned pass) {
  if (redundancy == Redundancy::none) {
    return engine;
  }
  Engine chosen = pass == 1 && redundancy == Redundancy::independent ? engine.independent() : engine;
  chosen.computation = pass;
  if (engine.progress) {
    chosen.progress = [report = engine.progress, pass](double done) { report((pass + done) / 2); };
  }
  return chosen;
}

} // namespace

Error computation_fault(std::string_view what) {
  return {Reason::fault, concat(what, ", so this machine computes wrongly; nothing was written"),
          "stop signing here, run 'spxsign selftest', and test the machine's memory"};
}

KeyPair generate_checked(const Scheme& scheme, ByteView random, Redundancy redundancy, const Engine& engine) {
  KeyPair pair = signing_with(scheme)->generate(random, engine_for_pass(engine, redundancy, 0));
  if (redundancy != Redundancy::none) {
    const KeyPair again = signing_with(scheme)->generate(random, engine_for_pass(engine, redundancy, 1));
    if (pair.public_key != again.public_key || pair.top_tree != again.top_tree ||
        !equal_in_constant_time(pair.secret_key.view(), again.secret_key.view())) {
      throw computation_fault("two computations of the key differ");
    }
  }
  return pair;
}

Buffer sign_checked(const Scheme& scheme, const KeyPair& key, ByteView message, ByteView context,
                    ByteView randomizer, Redundancy redundancy, const Engine& engine) {
  const auto sign = [&](unsigned pass) {
    return signing_with(scheme)->sign(key, message_of(message), context, randomizer,
                                      engine_for_pass(engine, redundancy, pass));
  };
  Buffer signature;
  Buffer again;
  try {
    signature = sign(0);
    again = redundancy == Redundancy::none ? signature : sign(1);
    if (signature != again) {
      throw computation_fault("two computations of a signature differ");
    }
    if (!scheme.verify(key.public_key, message_of(message), context, signature, engine)) {
      throw computation_fault("a new signature does not verify");
    }
  } catch (...) {
    // A faulty signature can let an attacker forge others, so an unchecked one is wiped like a secret.
    wipe(signature.data(), signature.size());
    wipe(again.data(), again.size());
    if (key.kept_trees) {
      key.kept_trees->forget();
    }
    throw;
  }
  return signature;
}

} // namespace spxsign
