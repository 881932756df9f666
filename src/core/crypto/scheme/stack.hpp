// Wipes what kernels leave behind on the stack.
#pragma once

namespace spxsign {

/// Compilers spill secrets to places that no destructor knows. At the end of its scope, this wipes the stack
/// below the function that holds it, to more than the depth that any computation on a key reaches.
class StackWiper {
public:
  StackWiper() = default;
  StackWiper(const StackWiper&) = delete;
  StackWiper& operator=(const StackWiper&) = delete;
  ~StackWiper();
};

} // namespace spxsign
