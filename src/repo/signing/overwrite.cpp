#include "repo/signing/overwrite.hpp"

#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/key/key_file.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "repo/text/tidy.hpp"

#include <algorithm>

namespace spxsign {

void require_other_file(const std::string& output, std::initializer_list<std::string> inputs,
                        const OutputTest& is_earlier_output) {
  if (output == standard_stream || file_type(output) != FileType::regular) {
    return;
  }
  const auto refuse = [&](std::string_view what, std::string_view otherwise = "") {
    throw Error(Reason::usage, concat("is ", what, ", and would be overwritten"),
                concat("name another file for the output", otherwise))
        .about(output);
  };
  const InputFile file(output);
  SecretBuffer start(kib);
  start.truncate(read_fully(file.source(), start.span()));
  const std::string format = saved_format(start.view());
  if (format == secret_key_format.type) {
    refuse("a secret key");
  }
  if (std::ranges::any_of(inputs, [&](const std::string& input) { return is_same_file(output, input); })) {
    refuse("an input too");
  }
  const bool is_ours_to_keep = !format.empty() && format != signature_type;
  if (is_ours_to_keep ||
      (is_earlier_output && !start.empty() && !is_earlier_output(format, file.size().value_or(0)))) {
    refuse("not recognised as an earlier output of this command", ", or remove this one first");
  }
}

} // namespace spxsign
