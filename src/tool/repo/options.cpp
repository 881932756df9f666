#include "tool/repo/options.hpp"

#include "core/base/text.hpp"
#include "core/format/keyring/chain.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "repo/publish/suite_finder.hpp"
#include "repo/text/tidy.hpp"
#include "tool/repo/live.hpp"

namespace spxsign {
namespace {

KeyringFile read_to_publish(const std::string& path, bool as_keyring) {
  return concerning(path, [&] {
    KeyringFile file =
        KeyringFile::decode(tidy_trust_file(read_file(path, keyring_file_limit, "a keyring")).view());
    if (file.versions.empty() == as_keyring) {
      throw as_keyring ? usage_error("is a revocation, not a keyring", "give it with --revocation")
                       : usage_error("is a keyring, not a revocation", "give it with --keyring");
    }
    if (as_keyring) {
      static_cast<void>(adopt_keyring(file));
    }
    return file;
  });
}

} // namespace

PublishOptions publish_options(const Invocation& call) {
  PublishOptions options{.output = call.value(publish_option::output).value_or(""),
                         .openpgp_keyrings = call.values(publish_option::openpgp_keyring),
                         .append = call.has(publish_option::append),
                         .threads = call.threads()};
  if (call.has(publish_option::output) && options.output.empty()) {
    throw usage_error("--output names no folder");
  }
  options.keep = call.span(publish_option::keep).value_or(options.keep);
  if (const std::optional<std::string> path = call.value(publish_option::keyring)) {
    options.keyring = read_to_publish(*path, true);
  }
  for (const std::string& path : call.values(publish_option::revocation)) {
    for (Revocation& revocation : read_to_publish(path, false).revocations) {
      options.keyring.revocations.push_back(std::move(revocation));
    }
  }
  return options;
}

ReleaseTerms release_terms(const Invocation& call, Publication& publication) {
  if (!call.has(publish_option::expires) && !publication.release().valid_until) {
    throw usage_error("has no Valid-Until, so a mirror could keep serving it for ever",
                      "give --expires TIME and sign again before then, or --expires never")
        .about(publication.suite().release_files.front());
  }
  return publication.terms(call.future_time_or_never(publish_option::expires));
}

OperandSuites::OperandSuites(const Invocation& call, bool recursive) : console(call.console()) {
  if (names_live_suites(call)) {
    complete = for_each_live_suite(call, std::nullopt, [&](apt::LiveSuite& live) {
      suites.push_back(live.copy_release(downloads.emplace_back()));
    });
    return;
  }
  SuiteFinder finder;
  std::set<std::string> roots;
  for (const std::string& operand : call.operands()) {
    const std::optional<Error> failure = attempt([&] {
      if (!recursive) {
        // This search only advises, so a folder that cannot be read is no reason to fail.
        for (const std::string& prefix : nested_repositories(operand, [](const Error&) {})) {
          passed_over.push_back(join_path(operand, prefix));
        }
      }
      for (SuiteFolder& suite : recursive ? finder.find_recursively(operand) : finder.find(operand)) {
        roots.insert(real_path(suite.root.empty() ? suite.folder : suite.root));
        suites.push_back(std::move(suite));
      }
    });
    if (failure) {
      console.fail(*failure, operand);
      complete = false;
    }
  }
  std::erase_if(passed_over, [&](const std::string& root) { return !roots.insert(real_path(root)).second; });
}

void OperandSuites::for_each(const std::function<void(const SuiteFolder&)>& work) const {
  for (const SuiteFolder& suite : suites) {
    if (const std::optional<Error> failure = attempt([&] { work(suite); })) {
      console.fail(suite.explain(*failure), suite.name());
    }
  }
}

Json release_details(const Release& release, const std::string& path, std::optional<Time> date) {
  const std::string& suite = !path.empty() ? path : release.suite.empty() ? release.codename : release.suite;
  return Json()
      .set("suite", suite)
      .set("origin", release.origin)
      .set("date", date)
      .set("sha256", to_hex(release.digest));
}

} // namespace spxsign
