#include "repo/apt/gate/local_package.hpp"

#include "repo/debian/examine.hpp"
#include "repo/os/process/unprivileged.hpp"
#include "repo/store/trust_source.hpp"

namespace spxsign::apt {

void verify_local_package(const Config& config, const std::string& path, Time now) {
  std::optional<InputFile> package;
  std::optional<InputFile> signature_file;
  std::optional<TrustSource> source;
  const auto open_files = [&] {
    package = InputFile::regular(path);
    signature_file = InputFile::regular(path + std::string(signature_suffix));
    source.emplace(TrustChoice{.stores = {config.store_path()}});
  };
  const auto verify = [&] {
    const Signatures signatures = read_signatures(*signature_file);
    Trust trust = source->concerning(signatures);
    trust.refuse_research = true;
    Subject subject = examine_file(
        *package, {.with_sha512 = signatures.need_sha512(), .keep_package = has_package_scope(trust)});
    subject.observed.kind = Kind::deb;
    static_cast<void>(decide(trust, subject, signatures, now));
    return std::string();
  };
  run_unprivileged(config.sandbox_user(), 4 * signature_file_limit, verify, open_files);
}

} // namespace spxsign::apt
