#include "repo/signing/token/token.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "repo/os/file/path.hpp"
#include "repo/os/process/shell_command.hpp"
#include "repo/signing/token/installed.hpp"

#include <algorithm>
#include <array>

namespace spxsign::token {
namespace {

constexpr std::string_view program_name = "spxsign-pkcs11";

constexpr std::chrono::seconds time_to_close{10};

/// In the order of PKCS#11 3.2's CKP_SLH_DSA_ constants, which count from 1.
constexpr std::array<std::string_view, 12> parameter_sets{
    "SLH-DSA-SHA2-128s", "SLH-DSA-SHAKE-128s", "SLH-DSA-SHA2-128f", "SLH-DSA-SHAKE-128f",
    "SLH-DSA-SHA2-192s", "SLH-DSA-SHAKE-192s", "SLH-DSA-SHA2-192f", "SLH-DSA-SHAKE-192f",
    "SLH-DSA-SHA2-256s", "SLH-DSA-SHAKE-256s", "SLH-DSA-SHA2-256f", "SLH-DSA-SHAKE-256f"};

/// Beside this program, as in a build, or else where it is installed. Never from PATH, since it gets the PIN.
std::string find_program() {
  const std::string self = "/proc/self/exe";
  if (exists(self)) { // A chroot may have no /proc.
    if (std::string beside = join_path(directory_of(real_path(self)), program_name); exists(beside)) {
      return beside;
    }
  }
  std::string installed = SPXSIGN_PKCS11_PROGRAM;
  if (!exists(installed)) {
    throw Error(Reason::unsupported, concat("a key in a token needs ", installed, ", which is missing"),
                "install the package spxsign-pkcs11");
  }
  return installed;
}

} // namespace

void require_no_pin_in(std::string_view uri) {
  // p11-kit skips white space anywhere in a URI.
  std::string squeezed = lower_case(uri);
  std::erase_if(squeezed, [](char c) { return white_space.find(c) != std::string_view::npos; });
  if (squeezed.starts_with(uri_prefix) && squeezed.find("pin-value=") != std::string::npos) {
    throw Error(Reason::usage, "the token's URI holds a PIN, and others can see a command line",
                "remove pin-value, give the PIN as you would a passphrase, and consider changing it");
  }
}

unsigned parameter_set_of(const Scheme& scheme) {
  const auto* const found = std::ranges::find(parameter_sets, scheme.name);
  if (found == parameter_sets.end()) {
    throw Error(Reason::usage, concat("no token offers ", scheme.name),
                "choose one of the twelve standard sets, as with -a SLH-DSA-SHA2-256s");
  }
  return static_cast<unsigned>(found - parameter_sets.begin()) + 1;
}

Token::Token(std::string uri) : uri_(std::move(uri)) {
  require_no_pin_in(uri_);
  const std::string program = concerning(uri_, find_program);
  program_ = std::make_unique<Process>(Launch{program, {program, std::string(protocol_argument)}, ""});
  const Parts answer = ask({"open", uri_});
  label_ = answer[1];
  login_ = answer[2];
  pin_state_ = answer[3];
}

Token::~Token() {
  if (program_) {
    best_effort([&] { program_->end_within(time_to_close); });
  }
}

Parts Token::ask(const std::vector<std::string_view>& request) {
  return concerning(uri_, [&] {
    // After an exchange that breaks off, no later answer could be trusted to belong to its request.
    std::unique_ptr<Process> program = std::move(program_);
    if (!program) {
      throw garbled_message();
    }
    // If the program has ended, its status says more than the broken pipe does.
    failure_among({Reason::unwritable}, [&] {
      write_parts([&](ByteView bytes) { write_all(program->input(), bytes, program_name); }, request);
    });
    std::optional<Parts> answer =
        Parts::read([&](MutableBytes out) { return read_some(program->output(), out, program_name); });
    if (!answer) {
      throw Error(Reason::unreadable, concat(program_name, ' ', describe_ending(program->finish(0).status)),
                  "check the token and its module, then try again");
    }
    program_ = std::move(program);
    require_success(*answer);
    return std::move(*answer);
  });
}

bool Token::is_on_last_try() const {
  return pin_state_ == word::locked ? throw pin_locked().about(uri_) : pin_state_ == word::last_try;
}

void Token::log_in(ByteView pin) {
  ask({"login", as_text(pin)});
  login_ = word::no_login;
}

std::optional<PublicKey> Token::public_key() {
  const Parts answer = ask({"public"});
  if (answer.size() == 1) {
    return std::nullopt;
  }
  const std::uint64_t set = parse_number(answer[1]).value_or(0);
  const Scheme* const scheme =
      set >= 1 && set <= parameter_sets.size() ? find_scheme(parameter_sets[set - 1]) : nullptr;
  if (scheme == nullptr || answer[2].size() != scheme->public_key_size) {
    throw Error(Reason::unsupported, "is not a key of one of FIPS 205's parameter sets",
                "ask the token's maker whether it follows PKCS#11 3.2")
        .about(uri_);
  }
  return PublicKey(*scheme, to_buffer(as_bytes(answer[2])), std::string(answer[3].substr(0, label_limit)));
}

void Token::generate(unsigned parameter_set) { ask({"generate", concat(parameter_set)}); }

void Token::select_private_key() { ask({"select"}); }

Buffer Token::sign(std::string_view text, ByteView context, bool deterministic) {
  const Parts answer =
      ask({"sign", deterministic ? word::deterministic : word::hedged, as_text(context), text});
  return to_buffer(as_bytes(answer[1]));
}

} // namespace spxsign::token
