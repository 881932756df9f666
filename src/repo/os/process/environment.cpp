#include "repo/os/process/environment.hpp"

#include "core/base/secret.hpp"

#include <cstdlib>
#include <cstring>
#include <map>

namespace spxsign {
namespace {

std::map<std::string, SecretBuffer>& withheld_variables() {
  static std::map<std::string, SecretBuffer> variables;
  return variables;
}

} // namespace

void withhold_variable(const std::string& name) {
  if (char* const value = std::getenv(name.c_str())) {
    withheld_variables().emplace(name, SecretBuffer::copy_of(as_bytes(value)));
    ::unsetenv(name.c_str());
    // The kernel goes on showing the first environment in /proc, whatever unsetenv does.
    wipe(value, std::strlen(value));
  }
}

ByteView withheld_variable(const std::string& name) {
  const auto found = withheld_variables().find(name);
  return found == withheld_variables().end() ? ByteView() : found->second.view();
}

} // namespace spxsign
