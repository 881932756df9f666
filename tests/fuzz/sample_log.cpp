#include "fuzz/sample_log.hpp"

#include "core/base/text.hpp"

#include <numeric>

#include <sodium.h>

namespace spxsign::sample {
namespace {

using WitnessSecret = std::array<std::uint8_t, crypto_sign_SECRETKEYBYTES>;

std::pair<VerifierKey, WitnessSecret> witness_pair(std::uint8_t number) {
  VerifierKey key{concat("witness.example/w", number), NoteRole::witness, Buffer(crypto_sign_PUBLICKEYBYTES)};
  WitnessSecret secret{};
  crypto_sign_seed_keypair(key.public_key.data(), secret.data(),
                           Buffer(crypto_sign_SEEDBYTES, number).data());
  return {key, secret};
}

} // namespace

LogKey log_key(std::uint8_t first, std::string_view origin) {
  Buffer seed(log_seed_size);
  std::iota(seed.begin(), seed.end(), first);
  return {std::string(origin), seed};
}

VerifierKey witness_key(std::uint8_t number) { return witness_pair(number).first; }

NoteSignature cosignature(std::uint8_t number, std::string_view text, std::uint64_t time) {
  const auto [key, secret] = witness_pair(number);
  Buffer bytes = key.id();
  for (int shift = 56; shift >= 0; shift -= 8) {
    bytes.push_back(static_cast<std::uint8_t>(time >> shift));
  }
  const std::string message = concat("cosignature/v1\ntime ", time, '\n', text);
  std::array<std::uint8_t, crypto_sign_BYTES> signature{};
  crypto_sign_detached(signature.data(), nullptr, as_bytes(message).data(), message.size(), secret.data());
  append(bytes, signature);
  return {key.name, bytes};
}

std::string log_policy() {
  return concat("log ", log_key().verifier().text(), "\nwitness a ", witness_key(1).text(), "\nwitness b ",
                witness_key(2).text(), "\nwitness c ", witness_key(3).text(),
                "\ngroup g 2 a b c\nquorum g\n");
}

FullSubtree subtrees_of(const std::vector<std::string>& entries) {
  return [&entries](std::size_t height, std::uint64_t index) {
    const FullSubtree below = subtrees_of(entries);
    return height == 0 ? log_leaf_hash(as_bytes(entries.at(static_cast<std::size_t>(index))))
                       : log_parent_hash(below(height - 1, 2 * index), below(height - 1, 2 * index + 1));
  };
}

LogProof log_proof(std::string_view entry, const std::vector<std::uint8_t>& witnesses, const LogKey& log) {
  const std::vector<std::string> entries{"a", "b", std::string(entry), "d", "e"};
  LogProof proof{2, inclusion_path(2, 5, subtrees_of(entries)),
                 log.sign(5, log_root(5, subtrees_of(entries)))};
  for (const std::uint8_t witness : witnesses) {
    proof.note.signatures.push_back(cosignature(witness, proof.note.text));
  }
  return proof;
}

Block logged(Block block, const std::vector<std::uint8_t>& witnesses, const LogKey& log) {
  attach_proof(block, log_proof(block.text, witnesses, log));
  return block;
}

} // namespace spxsign::sample
