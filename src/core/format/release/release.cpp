#include "core/format/release/release.hpp"

#include "core/base/error.hpp"
#include "core/base/file_name.hpp"
#include "core/base/text.hpp"
#include "core/format/release/listed_files.hpp"

#include <algorithm>

namespace spxsign {

ListedRole listed_role(std::string_view path) {
  const auto is_any = [](std::string_view name, std::string_view patterns) {
    return std::ranges::any_of(split(patterns),
                               [&](std::string_view each) { return glob_matches(each, name); });
  };
  const std::string rooted = concat('/', path);
  if (is_any(rooted, "/Release /Release.* /InRelease* */InRelease */Release.gpg */Release.spxsig "
                     "*/Release.keyring */spxsig/*")) {
    return ListedRole::signature;
  }
  // Besides apt's own: apt-file's Contents, AppStream's dep11, command-not-found's cnf, and installer images.
  const bool is_index =
      is_any(rooted, "*/Packages */Packages.?z */Packages.bz2 */Packages.zst */Packages.lz4 */Packages.lzma "
                     "*/Sources */Sources.?z */Sources.bz2 */Sources.zst */Sources.lz4 */Sources.lzma "
                     "*/Translation-* */Contents* *.diff/Index */dep11/* */cnf/* */installer-*/*");
  return is_index && is_path_below(path) && !is_any(rooted, "*/by-hash/*") ? ListedRole::index
                                                                           : ListedRole::stray;
}

Release Release::parse(std::string_view file) {
  Release release{.text = canonical_release_text(file)};
  release.digest = Sha256::of(as_bytes(release.text));
  const Stanza fields = release.fields();
  if (fields.fields.empty()) {
    throw Error(Reason::malformed, "not a Release file: it does not start with a field",
                "generate the repository's metadata again");
  }
  release.origin = fields.get("Origin");
  release.suite = fields.get("Suite");
  release.codename = fields.get("Codename");
  release.date = parse_release_date(fields.get("Date"));
  release.valid_until = parse_release_date(fields.get("Valid-Until"));
  return release;
}

std::vector<Listing> Release::files() const {
  const Stanza stanza = fields();
  // A script that lists its own growing output gives that file another size in each list.
  return parse_listed_files(stanza.get("SHA256"), stanza.get("SHA512"),
                            [](std::string_view path) { return listed_role(path) != ListedRole::index; });
}

Layout Release::layout() const {
  bool at_top = false;
  bool in_component = false;
  for (const Listing& file : files()) {
    const std::string_view name = std::string_view(file.path).substr(file.path.rfind('/') + 1);
    if ((name.starts_with("Packages") || name.starts_with("Sources")) &&
        listed_role(file.path) == ListedRole::index) {
      at_top = at_top || name == file.path;
      // A flat repository's release may list the indexes of a dists/ folder that lies beside it.
      in_component = in_component ||
                     (!file.path.starts_with("dists/") &&
                      (glob_matches("*/binary-*/*", file.path) || glob_matches("*/source/*", file.path)));
    }
  }
  return !at_top ? Layout::components : in_component ? Layout::unclear : Layout::flat;
}

Stanza Release::fields() const { return parse_stanzas(text, Comments::none).at(0); }

bool Release::is_called(std::string_view name) const {
  return !name.empty() && (name == suite || name == codename);
}

std::string Release::names() const {
  if (suite.empty() || codename.empty() || suite == codename) {
    const std::string& only = suite.empty() ? codename : suite;
    return only.empty() ? "no named suite" : only;
  }
  return concat(suite, " (", codename, ')');
}

} // namespace spxsign
