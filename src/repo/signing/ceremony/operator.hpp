// What a ceremony needs of the people who hold it. The program answers through a terminal, and tests by
// script.
#pragma once

#include "core/crypto/scheme/scheme.hpp"
#include "core/format/share/share.hpp"

namespace spxsign {

/// Any function may throw, which ends the ceremony and removes its files.
class CeremonyOperator {
public:
  CeremonyOperator() = default;
  CeremonyOperator(const CeremonyOperator&) = delete;
  CeremonyOperator& operator=(const CeremonyOperator&) = delete;
  virtual ~CeremonyOperator() = default;

  virtual void step_done(std::string_view step) = 0;
  virtual void warn(std::string_view warning) = 0;

  /// Throws unless the answer is yes. Returns who gave it, for the transcript.
  virtual std::string confirm(std::string_view question) = 0;

  /// Who keeps the share with that number. Empty to accept `proposal`.
  virtual std::string ask_for_holder(unsigned number, std::string_view proposal) = 0;

  /// Shows a share to its holder alone, and returns it as it was typed back from the paper.
  virtual Share have_copied(const Share& share, unsigned count, std::string_view holder) = 0;

  /// Runs a slow computation, which `label` names for a progress bar.
  virtual void compute(std::string_view label, const std::function<void(const Engine&)>& work) = 0;
};

} // namespace spxsign
