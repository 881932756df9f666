#include "repo/apt/live/live_suite.hpp"

#include "core/base/encoding.hpp"
#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/apt/method/signature_search.hpp"
#include "repo/debian/index.hpp"
#include "repo/os/file/path.hpp"
#include "repo/text/tidy.hpp"

#include <algorithm>
#include <limits>

namespace spxsign::apt {
namespace {

Error not_served(const Uri& uri) {
  return Error(Reason::unreadable, "the server does not have it", "upload it, or sync the mirror again")
      .about(uri.shown());
}

/// The name of a download means nothing to the reader.
Error about_place(const Error& error, const Uri& place) {
  return Error(error.reason(), error.cause(), error.hint()).about(place.shown());
}

} // namespace

std::string live_name(const SuiteAddress& address) {
  return without_suffix((address.repository / address.folder()).shown(), "/");
}

LiveSuite::LiveSuite(const Config& config, SuiteAddress address, std::optional<Uri> signatures, Warn warn)
    : address_(std::move(address)), signatures_(std::move(signatures)), warn_(std::move(warn)),
      scratch_(config.sandbox_user()), fetcher_(config.message(), warn_),
      folders_{address_.repository / address_.folder()} {}

Fetched LiveSuite::fetch_release() {
  const auto fetch = [&](std::string_view name) {
    return fetcher_.with_retries([&] {
      return fetcher_.fetch(folders_.back() / name, scratch_.path(), release_size_limit, "a Release file");
    });
  };
  Fetched file = fetch("InRelease");
  // apt goes on to Release after a 404 only, though an object store may say 403 for what it lacks.
  if (file.is_absent() && (file.uri.is_local() || file.failure->get("FailReason") == "HttpError404")) {
    file = fetch("Release");
  }
  if (file.is_absent()) {
    throw Error(Reason::unreadable, concat("it has no release (", file.describe_failure(), ')'),
                "check the URI and --suite against the line in apt's sources");
  }
  return file.failure ? throw file.fault() : file;
}

SuiteFolder LiveSuite::copy_release(ScratchFolder& folder) {
  const Fetched file = fetch_release();
  if (file.name == "Release") {
    const Uri place = signature_folders(folders_.back(), file).front() / "Release.gpg";
    const Fetched detached = fetcher_.with_retries(
        [&] { return fetcher_.fetch(place, scratch_.path(), release_size_limit, "an OpenPGP signature"); });
    if (!detached.failure) {
      folder.add(detached.name, detached.bytes);
    } else if (!detached.is_absent()) {
      throw detached.fault();
    }
  }
  return {.folder = folder.path(),
          .paths = address_.is_flat() ? std::vector<std::string>() : std::vector{address_.suite},
          .release_files = {folder.add(file.name, file.bytes)},
          .prefix = address_.is_flat() ? unquote(address_.folder()) : "",
          .uri = live_name(address_)};
}

SignedRelease LiveSuite::find_signature(const Release& release, const std::vector<Uri>& folders,
                                        const LiveTerms& terms, const KeyringMerge& merge) {
  const WantedRelease wanted{.path = address_.is_flat() ? "" : address_.suite,
                             .layout = address_.is_flat() ? Layout::flat : Layout::components,
                             .origin = terms.origin,
                             .floors = terms.floors};
  const KeyringFile known = merge({});
  KeyringFile offered = known;
  bool is_sound = true;
  const auto ignore_keyring = [&](const Error& problem) {
    is_sound = false;
    warn_(concat("ignoring ", release_keyring_name, ": ", problem.cause()));
  };
  const auto take_keyring = [&](ByteView keyring) {
    if (const auto problem = input_failure_of(
            [&] { offered = merge(KeyringFile::decode(tidy_trust_file(keyring).view())); })) {
      ignore_keyring(*problem);
    }
  };
  std::optional<SignedRelease> found;
  const auto check = [&](ByteView signature) {
    VerifiedRelease good = verify_offer(release, wanted, decode_signatures(tidy_signatures(signature)),
                                        offered, terms.lookup, terms.now, ignore_keyring);
    found = {std::move(good), Buffer(signature.begin(), signature.end()), is_sound ? offered : known};
  };
  const SignatureJudge judge{take_keyring, check, [&] { return release.digest; }, warn_};
  const std::optional<Fetched> outage =
      SignatureSearch(fetcher_, scratch_.path(), judge)
          .run(signatures_ ? std::vector{*signatures_ / address_.folder()} : folders);
  return outage ? throw outage->fault() : found.value();
}

SignedRelease LiveSuite::verify_copy(const Release& release, const LiveTerms& terms,
                                     const KeyringMerge& merge) {
  return find_signature(release, {folders_.back()}, terms, merge);
}

VerifiedRelease LiveSuite::verify(const LiveTerms& terms) {
  const Uri asked = folders_.back();
  const Fetched file = fetch_release();
  const Release release = Release::parse(as_text(file.bytes));
  const SignedRelease found = find_signature(release, signature_folders(asked, file), terms, std::identity());
  if (const auto mirror = chosen_mirror(fetcher_.config(), asked, file, address_.folder() + file.name)) {
    folders_.insert(folders_.begin(), *mirror);
  }
  by_hash_ = parse_flag(release.fields().get("Acquire-By-Hash")).value_or(false);
  return found.good;
}

/// The order is that of pkgAcqTransactionItem::QueueURI in apt's acquire-item.cc.
std::vector<Uri> LiveSuite::places_of(const Listing& index) const {
  std::vector<std::string> names{index.path};
  if (by_hash_ && index.has_digest()) {
    const std::string digest =
        index.sha512 ? "SHA512/" + to_hex(*index.sha512) : "SHA256/" + to_hex(*index.sha256);
    names.insert(names.begin(), join_path(directory_of(index.path), "by-hash/" + digest));
  }
  std::vector<Uri> places;
  for (const std::string& name : names) {
    for (const Uri& folder : folders_) {
      places.push_back(folder / encode_path(name));
    }
  }
  return places;
}

std::optional<Uri> LiveSuite::download(const std::vector<Uri>& places, const Listing& listed, Caching caching,
                                       const Fetcher::Use& use) {
  // To apt's methods a limit of 0 means none.
  const auto limit = static_cast<std::size_t>(std::clamp<std::uint64_t>(
      listed.size.value_or(UINT64_MAX), 1, std::numeric_limits<std::ptrdiff_t>::max()));
  std::optional<Error> fault;
  for (const Uri& place : places) {
    Fetched file;
    try {
      file = fetcher_.with_retries(
          [&] { return fetcher_.download(place, scratch_.path(), limit, caching, use); });
    } catch (const Error& error) {
      throw about_place(error, place);
    }
    if (!file.failure) {
      return place;
    }
    if (file.is_too_large()) {
      throw Error(Reason::altered, concat("is larger than the ", count_of(limit, "byte"), " that are listed"),
                  "upload it again, or have the cache in front of it forget it")
          .about(place.shown());
    }
    fault = fault || file.is_absent() ? fault : file.fault();
  }
  return fault ? throw Error(*fault) : std::nullopt;
}

IndexFindings LiveSuite::check_indexes(const Release& release) {
  std::vector<Listing> files = release.files();
  std::erase_if(files, [](const Listing& file) { return listed_role(file.path) != ListedRole::index; });
  std::vector<std::vector<std::string>> copies;
  for (const Listing& listed : files) {
    const std::optional<Uri> found =
        download(places_of(listed), listed, Caching::ask_server,
                 [&](const std::string& path) { check_listed(InputFile::regular(path), listed); });
    copies.push_back(found ? std::vector{found->shown()} : std::vector<std::string>());
  }
  return gather_indexes(files, copies);
}

std::uint64_t LiveSuite::check_pool(const std::vector<CheckedIndex>& indexes, const Report& fault,
                                    const Report& passed_over) {
  std::uint64_t count = 0;
  const auto check_file = [&](const Listing& listed) {
    ++count;
    const Uri place = address_.repository / encode_path(listed.path);
    const std::optional<Error> problem = input_failure_of([&] {
      const auto check = [&](const std::string& path) { check_listed(InputFile::regular(path), listed); };
      if (!download({place}, listed, Caching::allowed, check)) {
        throw not_served(place);
      }
    });
    if (problem) {
      fault(*problem);
    }
  };
  // Each index is fetched a second time, so that only one of them is ever on disk.
  for (const CheckedIndex& index : indexes) {
    const std::vector<Uri> places = places_of(index.stored);
    const auto read = [&](const std::string& path) {
      for_each_pool_file({path, index.stored, index.contents}, check_file,
                         [&](const Error& odd) { passed_over(about_place(odd, places.back())); });
    };
    if (!download(places, index.stored, Caching::ask_server, read)) {
      throw not_served(places.back());
    }
  }
  return count;
}

} // namespace spxsign::apt
