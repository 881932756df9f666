#include "tool/sign/logging.hpp"

namespace spxsign {

std::optional<LogFolder> chosen_log(const Invocation& invocation) {
  const std::optional<std::string> folder = invocation.value(log_option);
  return folder ? std::optional(LogFolder(*folder)) : std::nullopt;
}

std::shared_ptr<const LogReceipt> append_and_warn(Console& console, const LogFolder& log, std::size_t count,
                                                  const BatchSignatures& block) {
  std::shared_ptr<const LogReceipt> receipt = append_to_log(log, count, block);
  for (const std::string& warning : receipt->warnings()) {
    console.warn(warning);
  }
  return receipt;
}

BatchSignatures with_proofs(Console& console, const std::optional<LogFolder>& log, std::size_t count,
                            BatchSignatures signature, const std::vector<Block>& documents) {
  if (!log || count == 0) {
    return signature;
  }
  // A keyring stands in the log before the releases that are signed under it.
  const std::size_t first = documents.size();
  const auto receipt = append_and_warn(console, *log, first + count, [&](std::size_t i) {
    return i < first ? documents[i] : signature(i - first);
  });
  return [receipt, first, signature = std::move(signature)](std::size_t i) {
    return receipt->proved(first + i, signature(i));
  };
}

} // namespace spxsign
