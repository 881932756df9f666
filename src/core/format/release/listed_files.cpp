#include "core/format/release/listed_files.hpp"

#include "core/base/encoding.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <map>
#include <set>

namespace spxsign {

namespace {

Error bad_listing(std::string cause) {
  return {Reason::malformed, std::move(cause), "generate the repository's metadata again"};
}

/// apt reads three words at a time, wherever the lines end.
template <class Digest>
void merge_listed(std::map<std::string_view, Listing>& files, std::set<std::string_view>& disputed,
                  std::string_view field, std::optional<Digest> Listing::* digest,
                  const std::function<bool(std::string_view)>& is_dispensable) {
  const std::vector<std::string_view> words = split(field);
  for (std::size_t i = 0; i < words.size(); i += 3) {
    Listing file;
    if (i + 2 < words.size()) {
      file = {std::string(words[i + 2]), parse_listed_size(words[i + 1])};
      file.*digest = parse_hex<Digest>(words[i]);
    }
    if (!file.size || !file.has_digest()) {
      std::string_view rest = field.substr(static_cast<std::size_t>(words[i].data() - field.data()));
      const std::string_view line = take_until(rest, '\n');
      // A line with more or fewer words would shift all that follow it.
      if (split(line).size() != 3 || !is_dispensable(file.path)) {
        throw bad_listing(concat('"', line.substr(0, 200), "\" is not a digest, a size and a path"));
      }
    } else if (!files.try_emplace(words[i + 2], file).first->second.merge(file)) {
      disputed.insert(words[i + 2]);
    }
  }
}

} // namespace

std::vector<Listing> parse_listed_files(std::string_view sha256_field, std::string_view sha512_field,
                                        const std::function<bool(std::string_view)>& is_dispensable) {
  std::set<std::string_view> disputed;
  std::map<std::string_view, Listing> by_path;
  merge_listed(by_path, disputed, sha256_field, &Listing::sha256, is_dispensable);
  merge_listed(by_path, disputed, sha512_field, &Listing::sha512, is_dispensable);
  for (const std::string_view path : disputed) {
    if (!is_dispensable(path)) {
      throw bad_listing(concat("it lists ", path, " twice, with different contents"));
    }
    by_path.erase(path);
  }
  std::vector<Listing> files;
  files.reserve(by_path.size());
  for (auto& [path, file] : by_path) {
    files.push_back(std::move(file));
  }
  return files;
}

} // namespace spxsign
