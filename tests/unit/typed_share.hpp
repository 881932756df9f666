// A share as its holder types it from the sheet.
#pragma once

#include "core/format/share/share.hpp"

#include <algorithm>

namespace spxsign {

/// With a space after each group but the last.
inline SecretBuffer as_typed(const Share& share) {
  const SecretBuffer plain = share.text();
  SecretBuffer typed(codex32::text_size + codex32::group_count - 1);
  std::ranges::fill(typed.span(), ' ');
  for (std::size_t i = 0; i < codex32::text_size; ++i) {
    typed.span()[i + i / codex32::group_size] = plain.view()[i];
  }
  return typed;
}

} // namespace spxsign
