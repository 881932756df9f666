// What a kernel takes and does. Only plain data: this file is compiled for every instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

namespace spxsign::simd {

using std::size_t;
using u8 = std::uint8_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// Compresses consecutive blocks of one message into a state of eight words.
template <class Word> using BlocksKernel = void (*)(Word* state, const u8* data, size_t blocks);

} // namespace spxsign::simd
