#include "repo/signing/service/policy.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/trust/identity.hpp"
#include "core/trust/permission.hpp"
#include "core/trust/release_rules.hpp"
#include "core/trust/upload.hpp"
#include "repo/debian/checksum_list.hpp"
#include "repo/debian/deb.hpp"
#include "repo/debian/examine.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// A list's text and its entries take up to this many times its size.
constexpr std::uint64_t list_memory_factor = 7;

/// Against this machine's clock, the only one that it has reason to believe.
void require_timely_terms(const Statement& statement, std::optional<Seconds> longest, Time now) {
  if (has_expired(statement.expires, now)) {
    throw Error(Reason::expired,
                concat("asks for a signature that expired on ", format_time(*statement.expires)),
                concat("create the request again, or check this clock, which says ", format_time(now)));
  }
  if (statement.date) {
    require_not_future(*statement.date, now);
  }
  if (longest && (!statement.expires || *statement.expires - now - clock_tolerance > *longest)) {
    throw Error(Reason::scope,
                concat("asks for a signature that ",
                       statement.expires ? "lasts until " + format_time(*statement.expires) : "never expires",
                       ", but the longest allowed is ", describe_span(*longest)),
                "give an --expires within that");
  }
}

/// Runs `check`. A package that cannot be read, or is not the one claimed, cannot be placed in a scope.
template <class Check> void refuse_on_failure(const Check& check) {
  if (const std::optional<Error> failure = input_failure_of(check)) {
    const bool says_so = exit_status(failure->reason()) == exit_status(Reason::scope);
    throw Error(says_so ? failure->reason() : Reason::scope, failure->cause(), failure->hint());
  }
}

Error not_as_claimed() {
  return {Reason::unexpected, "is not what the request says it is",
          "if it has changed meanwhile, sign it again; otherwise the request is false"};
}

class ScopeCheck {
public:
  ScopeCheck(const Scope& scope, const PublicKey& key, const Contents& contents, Time now,
             const MemoryAccount& memory)
      : scope_(scope), key_(key), contents_(contents), now_(now), memory_(memory) {}

  /// Clients take a release under its Suite, its Codename and each path that its statement names.
  void release(const Release& release, const Statement& statement) const {
    within(observe_release(release, ""));
    for (const std::string& path : ReleasePlace::of(statement).value_or(ReleasePlace()).paths) {
      within(observe_release(release, path));
    }
  }

  void file(std::size_t number, const Statement& statement) const {
    // What is out of scope even as it is claimed need not be read. An upload's source is only in its text.
    const Observed claimed{
        .kind = statement.kind, .package = [&] { return *statement.package; }, .name = statement.name};
    if (scope_.packages.empty() || !is_in_upload(claimed)) {
      within(claimed);
    }
    within_by_file_name(claimed);
    // A verifier finds a false kind by itself. But it would believe a checksum list about any kind of file.
    const bool may_be_list = kind_by_name(statement.name) == Kind::file;
    const bool allows_all_kinds =
        scope_.allows(Kind::deb) && scope_.allows(Kind::tar) && scope_.allows(Kind::file);
    if (!scope_.packages.empty() || (may_be_list && !allows_all_kinds)) {
      read_file_itself(number, statement, may_be_list && statement.digests.size <= checksum_list_limit);
    }
  }

private:
  void within(const Observed& observed) const { require_within(scope_, key_, observed, now_); }

  /// Whoever gets NAME_VERSION_ARCHITECTURE.deb takes it for that package, whatever it holds.
  void within_by_file_name(Observed observed) const {
    const std::vector<std::string_view> parts = split(observed.name, "_");
    if (observed.kind == Kind::deb && parts.size() == 3) {
      observed.package = [name = lower_case(parts[0])] { return PackageIdentity{.name = name}; };
      within(observed);
    }
  }

  /// A few bytes can unpack to a great many, so whoever parses takes all the memory there is for that.
  [[nodiscard]] MemoryShare turn_to_parse() const {
    return {memory_, MemoryUse::parser, memory_for_one_user};
  }

  /// Reads a file, and has `judge` refuse it or not.
  void examine(const ContentsWanted& wanted, const std::string& name,
               std::optional<std::uint64_t> claimed_size, const Examination& how,
               const std::function<void(Subject&)>& judge) const {
    contents_(wanted, [&](std::uint64_t size, const Source& source) {
      if (claimed_size && size != claimed_size) {
        throw not_as_claimed();
      }
      const MemoryShare head(memory_, MemoryUse::file, std::min<std::uint64_t>(size, deb_head_size));
      Subject found = examine_stream(name, size, source, how);
      const MemoryShare turn = turn_to_parse();
      refuse_on_failure([&] { judge(found); });
    });
  }

  void read_file_itself(std::size_t number, const Statement& statement, bool may_be_list) const {
    const std::uint64_t size = statement.digests.size;
    const auto kept = static_cast<std::size_t>(may_be_list ? size : 0);
    const MemoryShare share(memory_, MemoryUse::list, list_memory_factor * kept);
    Buffer text;
    text.reserve(kept);
    const Sink keep = [&](ByteView piece) { append(text, piece); };
    Observed list;
    std::vector<Listing> entries;
    examine({number}, statement.name, size, {key_.scheme().needs_sha512, true, may_be_list ? keep : Sink()},
            [&](const Subject& found) {
              require_as_stated(found, statement);
              // What this cannot read, `verify --check` cannot either.
              input_failure_of([&] { entries = parse_checksum_list(text).files; });
              list = found.observed;
            });
    for (std::size_t i = 0; i < entries.size(); ++i) {
      concerning(concat(statement.name, " lists ", entries[i].path),
                 [&] { read_listed({number, i}, entries[i], list); });
    }
  }

  void require_as_stated(const Subject& found, const Statement& statement) const {
    require_kind(found, statement);
    if (!found.digests.confirm(statement.digests) ||
        (statement.package && found.observed.package() != statement.package)) {
      throw not_as_claimed();
    }
    within(found.observed);
  }

  void read_listed(const ContentsWanted& wanted, const Listing& entry, const Observed& list) const {
    examine(wanted, base_name(entry.path), entry.size, {entry.sha512.has_value(), true}, [&](Subject& found) {
      if (!entry.fits(found.digests)) {
        throw not_as_claimed();
      }
      found.observed.list = &list;
      within(found.observed);
      within_by_file_name(found.observed);
    });
  }

  const Scope& scope_;
  const PublicKey& key_;
  const Contents& contents_;
  Time now_;
  const MemoryAccount& memory_;
};

} // namespace

void RequestPolicy::require_allows(const Request& request, const SigningPlan& plan, const Contents& contents,
                                   Time now, const MemoryAccount& memory) const {
  const ScopeCheck check(scope, plan.key(), contents, now, memory);
  for (std::size_t i = 0; i < plan.subjects().size(); ++i) {
    const Statement& statement = plan.subjects()[i];
    require_timely_terms(statement, longest, now);
    if (i < request.files.size()) {
      concerning(statement.name, [&] { check.file(i, statement); });
    } else {
      check.release(request.releases[i - request.files.size()].release, statement);
    }
  }
}

} // namespace spxsign
