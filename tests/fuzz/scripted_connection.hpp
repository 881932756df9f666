// A connection whose other side has said all that it will say.
#pragma once

#include "repo/signing/service/connection.hpp"

#include <algorithm>
#include <string>

namespace spxsign::sample {

class ScriptedConnection final : public Connection {
public:
  /// `script` arrives in pieces of at most that size.
  explicit ScriptedConnection(std::string script, std::size_t piece = 1000)
      : script_(std::move(script)), piece_(piece) {}

  std::optional<std::size_t> read(MutableBytes out, Deadline /*deadline*/) override {
    const ByteView next = as_bytes(std::string_view(script_).substr(taken_, std::min(out.size(), piece_)));
    std::ranges::copy(next, out.begin());
    taken_ += next.size();
    return next.size();
  }

  std::optional<std::size_t> write(ByteView bytes, Deadline /*deadline*/) override {
    heard += as_text(bytes);
    return bytes.size();
  }

  /// All that was written.
  std::string heard;

private:
  std::string script_;
  std::size_t piece_;
  std::size_t taken_ = 0;
};

} // namespace spxsign::sample
