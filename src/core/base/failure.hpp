// Ways to go on after a failure that is expected, without taking any other failure for it.
#pragma once

#include "core/base/error.hpp"

#include <algorithm>
#include <initializer_list>

namespace spxsign {

/// Whether the error is an answer about trust (status 1 or 3), and not a failure to reach one.
inline bool is_refusal(const Error& error) {
  const int status = exit_status(error.reason());
  return status == exit_status(Reason::invalid) || status == exit_status(Reason::unknown);
}

/// Whether the error lies with this program or this machine, and so says nothing about any input.
inline bool is_own_failure(const Error& error) {
  const Reason reason = error.reason();
  return reason == Reason::store || reason == Reason::memory || reason == Reason::fault ||
         reason == Reason::internal;
}

/// Runs `work`, and returns its error if `is_expected` holds for that. Any other is thrown on.
template <class Test, class Work> std::optional<Error> failure_if(Test&& is_expected, Work&& work) {
  try {
    static_cast<void>(work());
  } catch (const Error& error) {
    if (!is_expected(error)) {
      throw;
    }
    return error;
  }
  return std::nullopt;
}

/// The same for an error with one of these reasons.
template <class Work> std::optional<Error> failure_among(std::initializer_list<Reason> reasons, Work&& work) {
  return failure_if([&](const Error& error) { return std::ranges::count(reasons, error.reason()) > 0; },
                    work);
}

/// The same for a refusal.
template <class Work> std::optional<Error> refusal_of(Work&& work) { return failure_if(is_refusal, work); }

/// The same for whatever is wrong with an input, whether it is refused or cannot be read.
template <class Work> std::optional<Error> input_failure_of(Work&& work) {
  return failure_if([](const Error& error) { return !is_own_failure(error); }, work);
}

/// For work on which nothing depends and whose failure cannot be reported, such as tidying in a destructor.
template <class Work> void best_effort(Work&& work) { static_cast<void>(attempt(work)); }

} // namespace spxsign
