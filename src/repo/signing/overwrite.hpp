// Keeps a slip on the command line, such as `-o *.deb`, from costing a file.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace spxsign {

/// Is given a file's type, which is empty if the file is none of ours, and its size.
using OutputTest = std::function<bool(std::string_view format, std::uint64_t size)>;

/// Throws a usage error if `output` is one of the command's inputs, is a file of ours other than a signature,
/// or is not empty and fails the test.
void require_other_file(const std::string& output, std::initializer_list<std::string> inputs,
                        const OutputTest& is_earlier_output = {});

} // namespace spxsign
