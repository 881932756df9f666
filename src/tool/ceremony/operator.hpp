// A ceremony's questions and messages, on the terminal.
#pragma once

#include "repo/signing/ceremony/operator.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

/// With --yes it agrees to everything, and accepts the proposed names of the holders.
class TerminalOperator final : public CeremonyOperator {
public:
  explicit TerminalOperator(const Invocation& invocation) : invocation_(invocation) {}

  void step_done(std::string_view step) override;
  void warn(std::string_view warning) override;
  std::string confirm(std::string_view question) override;
  std::string ask_for_holder(unsigned number, std::string_view proposal) override;
  Share have_copied(const Share& share, unsigned count, std::string_view holder) override;
  void compute(std::string_view label, const std::function<void(const Engine&)>& work) override;

private:
  const Invocation& invocation_;
};

} // namespace spxsign
