#include "repo/apt/admin/enrolment_editing.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/crypto/hash/sha2.hpp"
#include "core/format/deb822/stanza.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <set>

namespace spxsign::apt {
namespace {

/// Readable, short, and different for each repository.
std::string enrolment_file_name(const Uri& repository) {
  const std::string identity = repository.identity();
  std::string name = lower_case(trim(identity, "/.").substr(0, 100));
  std::ranges::replace_if(
      name, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '.' && c != '-'; }, '_');
  return concat(name, '-', to_hex(Sha256::of(as_bytes(identity))).substr(0, 16), enrolment_suffix);
}

/// Keeps the file's other stanzas and its comments, if there are other stanzas.
void strike_repository(const std::string& path, const Uri& repository) {
  const std::string text = tidy_enrolment_text(read_enrolment_file(path));
  std::string kept = text;
  for (const Stanza& stanza : parse_stanzas(text, Comments::skipped)) {
    if (Uri::parse(stanza.get("URI")).identity() == repository.identity()) {
      const std::size_t erased = text.size() - kept.size();
      kept.erase(static_cast<std::size_t>(stanza.text.data() - text.data()) - erased, stanza.text.size());
    }
  }
  if (parse_stanzas(kept, Comments::skipped).empty()) {
    remove_file(path);
  } else {
    write_file(path, as_bytes(kept));
  }
}

} // namespace

std::string replace_enrolments(const Enrolments& existing, const Uri& repository,
                               const std::vector<Enrolment>& wanted) {
  std::string own_file = join_path(existing.own_folder(), enrolment_file_name(repository));
  std::vector<std::string> stanzas;
  std::ranges::transform(wanted, std::back_inserter(stanzas), &Enrolment::text);
  std::set<std::string> others;
  for (const Enrolment& enrolment : existing.all()) {
    const bool concerned = enrolment.repository.identity() == repository.identity();
    if (!concerned && enrolment.file == own_file && !wanted.empty()) {
      stanzas.push_back(enrolment.text());
    } else if (concerned && !enrolment.from_vendor && (enrolment.file != own_file || wanted.empty())) {
      others.insert(enrolment.file);
    }
  }
  if (!wanted.empty()) {
    make_directories(existing.own_folder(), Access::everyone);
    write_file(own_file, as_bytes(join(stanzas, "\n")), {Access::everyone});
  }
  for (const std::string& path : others) {
    strike_repository(path, repository);
  }
  return own_file;
}

} // namespace spxsign::apt
