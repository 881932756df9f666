#include "core/format/release/listing.hpp"

#include <cstdlib>

namespace spxsign {
namespace {

template <class Value> bool merge_claim(std::optional<Value>& known, const std::optional<Value>& given) {
  known = known ? known : given;
  return !given || known == given;
}

} // namespace

bool Listing::fits(const Digests& found) const {
  return has_digest() && (!size || size == found.size) && (!sha256 || sha256 == found.sha256) &&
         (!sha512 || sha512 == found.sha512);
}

bool Listing::merge(const Listing& other) {
  return merge_claim(size, other.size) && merge_claim(sha256, other.sha256) &&
         merge_claim(sha512, other.sha512);
}

std::optional<std::uint64_t> parse_listed_size(std::string_view text) {
  const std::string terminated(text);
  char* end = nullptr;
  const std::uint64_t size = std::strtoull(terminated.c_str(), &end, 10);
  return end == terminated.c_str() ? std::nullopt : std::optional(size);
}

} // namespace spxsign
