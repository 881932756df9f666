#include "core/format/release/signing.hpp"

#include <algorithm>

namespace spxsign {

Statement release_statement(const Release& release, const PublicKey& key, const ReleaseTerms& terms,
                            Time created) {
  Statement statement = Statement::about(
      key, Kind::release, "Release", Digests::of(as_bytes(release.text), key.scheme().needs_sha512), created);
  statement.date = release.date.value_or(terms.date.value_or(created));
  statement.keyring = terms.keyring;
  statement.expires = terms.expires;
  if (release.valid_until) {
    statement.expires = std::min(*release.valid_until, terms.expires.value_or(end_of_time));
  }
  if (!terms.paths.empty()) {
    ReleasePlace{terms.paths, release.origin}.add_to(statement);
  }
  return statement;
}

} // namespace spxsign
