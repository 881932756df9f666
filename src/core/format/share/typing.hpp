// A share while its holder types it: line by line, and then a group at a time where there are mistakes.
#pragma once

#include "core/format/share/share.hpp"

namespace spxsign {

class TypedShare {
public:
  /// Takes one line, which may be the whole share, a row or a group. If just one of its groups has too many
  /// or too few characters, that group counts as unreadable, so that the groups after it keep their places.
  void add_line(ByteView line);

  [[nodiscard]] bool empty() const { return characters_.empty(); }
  /// Whether it stops short at the end of a group, so that more lines should follow.
  [[nodiscard]] bool is_unfinished() const;

  /// The groups that have mistakes, counted from 0. Empty if there are none, or too many to place.
  [[nodiscard]] std::vector<std::size_t> wrong_groups() const;
  /// `group` is one of `wrong_groups`. If `line` has the wrong length, the group stays wrong.
  void retype(std::size_t group, ByteView line);

  /// Throws as Share::parse does.
  [[nodiscard]] Share finish() const;

private:
  /// A symbol, or a mark for an unreadable character, at each place from the prefix on.
  SecretBuffer characters_;
};

} // namespace spxsign
