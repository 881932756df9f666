#include "core/crypto/hash/sponge.hpp"

#include "core/crypto/hash/words.hpp"

namespace spxsign {

Sponge Sponge::shake256(const simd::Backend& backend) {
  constexpr std::size_t rate = 136;
  return {backend.keccak, nullptr, rate};
}

Sponge Sponge::haraka(const simd::Backend& backend, const std::uint32_t* constants) {
  constexpr std::size_t rate = 32;
  return {backend.aes.haraka512, constants, rate};
}

void Sponge::add(std::size_t place, std::uint8_t byte) {
  (*state_)[place / 4] ^= std::uint32_t{byte} << (place % 4 * 8);
}

void Sponge::turn_if_full() {
  if (place_ == rate_) {
    permute_(state_->data(), constants_);
    place_ = 0;
  }
}

void Sponge::update(ByteView bytes) {
  while (!bytes.empty()) {
    const std::size_t taken = place_ % 4 == 0 && bytes.size() >= 4 ? 4 : 1;
    if (taken == 4) {
      (*state_)[place_ / 4] ^= load_word<std::endian::little, std::uint32_t>(bytes);
    } else {
      add(place_, bytes[0]);
    }
    place_ += taken;
    bytes = bytes.subspan(taken);
    turn_if_full();
  }
}

void Sponge::finish(MutableBytes out) {
  add(place_, 0x1f);
  add(rate_ - 1, 0x80);
  place_ = rate_;
  for (std::uint8_t& byte : out) {
    turn_if_full();
    byte = static_cast<std::uint8_t>((*state_)[place_ / 4] >> (place_ % 4 * 8));
    ++place_;
  }
}

} // namespace spxsign
