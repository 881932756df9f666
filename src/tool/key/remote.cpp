#include "tool/key/remote.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/signing/service/remote_signer.hpp"
#include "tool/key/unlock.hpp"

#include <climits>

#include <fcntl.h>

namespace spxsign {
namespace {

class RemoteKey final : public KeyHolder {
public:
  explicit RemoteKey(SignerAddress address) : link_(std::make_shared<SignerLink>(std::move(address))) {}

  [[nodiscard]] const PublicKey& public_key() const override { return link_->public_key(); }

  [[nodiscard]] std::unique_ptr<Signer> signer(const SigningPolicy& policy) const override {
    if (policy.deterministic || policy.redundancy != Redundancy::repeat) {
      throw usage_error("a signer takes no advice on how to compute its signatures",
                        "leave out --deterministic and --no-redundancy");
    }
    return std::make_unique<RemoteSigner>(link_);
  }

private:
  std::shared_ptr<SignerLink> link_;
};

} // namespace

std::unique_ptr<KeyHolder> open_remote_key(Invocation& invocation, const std::string& name) {
  // The passphrase of another key is not for the command to read. Variables with secrets are gone already.
  // A shell's <(...) gives a secret as a path under /dev/fd.
  std::vector<std::string> paths = invocation.values(key_option);
  paths.push_back(invocation.value(global::passphrase_file).value_or(""));
  paths.push_back("/dev/fd/" + invocation.value(global::passphrase_fd).value_or(""));
  for (const std::string& path : paths) {
    const std::optional<std::uint64_t> number = parse_number(base_name(path));
    if (number > 2U && number <= unsigned{INT_MAX} && is_same_file(directory_of(path), "/proc/self/fd")) {
      ::fcntl(static_cast<int>(*number), F_SETFD, FD_CLOEXEC);
    }
  }
  const SignerAddress address{name.starts_with(socket_key_prefix) ? SignerAddress::Way::socket
                                                                  : SignerAddress::Way::command,
                              name.substr(name.find(':') + 1)};
  return concerning(name, [&] { return std::make_unique<RemoteKey>(address); });
}

} // namespace spxsign
