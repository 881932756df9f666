// What the libraries for decompression have in common, and the one loop that drives them all.
#pragma once

#include "repo/os/compression/errors.hpp"
#include "repo/os/file/input.hpp"

#include <memory>

namespace spxsign {

class Decoder {
public:
  /// `format` is its name in messages.
  explicit Decoder(std::string_view format) : format_(format) {}
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  /// Takes what it can off the front of `in`, and fills and takes off the front of `out`. `in` is empty only
  /// at the end of the input. Returns true at the end of a stream, and is then ready for the next one.
  virtual bool step(ByteView& in, MutableBytes& out) = 0;

  /// Whether the format's own program stops reading if this byte follows a whole stream.
  [[nodiscard]] virtual bool stops_at(std::uint8_t /*next*/) const { return false; }

  /// Reason::damaged.
  [[nodiscard]] Error broken(std::string_view detail) const;

private:
  std::string_view format_;
};

/// The contents of one stream, or of several that are joined. Zeros may follow each, as on a tape.
Source decoded(Source input, std::unique_ptr<Decoder> decoder);

} // namespace spxsign
