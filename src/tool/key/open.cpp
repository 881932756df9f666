#include "tool/key/open.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/os/file/path.hpp"

namespace spxsign {

InputFile open_key_file(const std::string& path, std::string_view suffix) {
  try {
    return InputFile(path);
  } catch (const Error& error) {
    std::string hint = error.hint();
    // A path that cannot even be looked at keeps the first error.
    best_effort([&] {
      if (path == standard_stream || exists(path)) {
        return;
      }
      if (exists(concat(path, suffix))) {
        hint = concat("did you mean ", path, suffix, '?');
      } else if (exists(concat(path, draft_suffix))) {
        hint = "there is only its draft so far; 'spxsign keyring sign' completes it";
      }
    });
    throw Error(error.reason(), error.cause(), hint).about(error.file());
  }
}

} // namespace spxsign
