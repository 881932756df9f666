// sign-statement KEY STATEMENT: a signer that lies. It signs what it is given, and prints the block.
#include "core/format/key/key_file.hpp"
#include "core/format/statement/key_signer.hpp"
#include "repo/os/file/input.hpp"

#include <unistd.h>

int main(int count, char** arguments) {
  using namespace spxsign;
  const auto sign = [&] {
    const KeySigner signer(KeyFile::decode(read_file(arguments[1], key_file_limit, "a key")).unlock({}), {},
                           Engine::preferred());
    const Statement statement =
        Statement::parse(as_text(read_file(arguments[2], statement_limit, "a statement")));
    write_all(STDOUT_FILENO, signer.sign(statement, Engine::preferred()).bytes(), "standard output");
  };
  return count == 3 && !attempt(sign) ? 0 : 1;
}
