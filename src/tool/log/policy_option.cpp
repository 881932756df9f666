#include "tool/log/policy_option.hpp"

#include "core/format/document/identify.hpp"
#include "core/format/keyring/chain.hpp"
#include "repo/log/log_folder.hpp"
#include "tool/trust/trusted.hpp"

namespace spxsign {

LogPolicy chosen_log_policy(const Invocation& invocation, const std::string& folder) {
  const std::optional<std::string> path = invocation.value(log_policy_option);
  if (!path) {
    return read_log_policy(folder);
  }
  return concerning(*path, [&] {
    const SecretBuffer bytes = read_trust_file(*path);
    if (file_format(bytes.view()) != keyring_format.type) {
      return LogPolicy::parse(as_text(bytes.view()));
    }
    const std::optional<LogPolicy> policy =
        adopt_keyring(KeyringFile::decode(bytes.view())).current.log_policy;
    return policy ? *policy
                  : throw usage_error("names no log policy",
                                      "give a version of the keyring that does, or the policy itself");
  });
}

} // namespace spxsign
