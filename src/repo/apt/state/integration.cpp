#include "repo/apt/state/integration.hpp"

#include "core/base/text.hpp"
#include "repo/apt/state/installed.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"

#include <algorithm>
#include <span>

#include <sys/auxv.h>

namespace spxsign::apt {
namespace {

/// apt looks a hook's options up under the first word of its command, so that word has to be ours alone.
constexpr std::string_view gate_marker = "SPXSIGN_GATE=1";
constexpr std::string_view require_all_setting = "Spxsign::Require-All";
constexpr std::string_view integration_file = "50spxsign";
constexpr std::string_view integration_heading = "// Written by `spxsign apt enable`; see spxsign-apt(8).\n";
/// The first of `transport_schemes`, and all that version 0.1.0 told apt of.
constexpr std::size_t usual_schemes = 4;
constexpr std::string_view apt_program_name = "spxsign-apt";

std::string gate_version_setting() { return concat("DPkg::Tools::Options::", gate_marker, "::Version"); }

std::string gate_invocation(std::string_view program) {
  return concat('\'', program, "' ", base_name(program) == apt_program_name ? "gate" : "apt gate");
}

/// With the program gone it passes, so that apt can still install, and can bring the program back. But under
/// DPkg::Chroot-Directory the program is merely out of sight, so then it refuses, as it does if grep fails.
/// apt shows this line with every refusal, so it holds no message. The installed 50spxsign has it too.
std::string gate_command(std::string_view program) {
  return concat(gate_marker, " test ! -e '", program, "' || exec ", gate_invocation(program),
                "; grep -i '^DPkg::Chroot-Directory=.*[^/]' >&2; test $? = 1");
}

/// As version 0.1.0 wrote it.
std::string outdated_gate_command(std::string_view program) {
  return concat(gate_marker, " test ! -e '", program, "' || ", gate_invocation(program));
}

/// Whether one of apt's hooks is such a command, for a program that is there.
bool has_hook(const Config& config, std::string (*command_for)(std::string_view program)) {
  return std::ranges::any_of(config.all("DPkg::Pre-Install-Pkgs::"), [&](std::string_view command) {
    std::string_view rest = command;
    take_until(rest, '\'');
    const std::string program(take_until(rest, '\''));
    return command == command_for(program) && exists(program);
  });
}

bool has_methods(const Config& config, std::span<const std::string_view> schemes) {
  return std::ranges::all_of(schemes,
                             [&](std::string_view scheme) { return exists(config.method_path(scheme)); });
}

/// A file that a package or the administrator wrote is theirs to change.
bool was_written_by_enable(const Config& config) {
  const std::string path = join_path(config.path("Dir::Etc::parts"), integration_file);
  return exists(path) && as_text(InputFile::regular(path).read_all(mib, "a file of apt's configuration"))
                             .starts_with(integration_heading);
}

std::string write_config_part(const Config& config, std::string_view name, const std::string& text) {
  const std::string folder = config.path("Dir::Etc::parts");
  make_directories(folder, Access::everyone);
  std::string path = join_path(folder, name);
  write_file(path, as_bytes(text), {Access::everyone});
  return path;
}

Error without_effect(const std::string& path) {
  return Error(Reason::unwritable, "apt does not heed this file",
               "look for a setting that overrides it in the output of `apt-config dump`")
      .about(path);
}

} // namespace

std::string started_path() {
  return reinterpret_cast<const char*>(::getauxval(AT_EXECFN)); // NOLINT(performance-no-int-to-ptr)
}

std::string program_for_apt() {
  const std::string self = real_path(started_path());
  const std::array<std::string, 2> places{join_path(directory_of(self), apt_program_name),
                                          SPXSIGN_APT_PROGRAM};
  const auto* const found = std::ranges::find_if(places, exists);
  return found == places.end() ? self : *found;
}

bool is_integrated(const Config& config) {
  return (has_hook(config, gate_command) || has_hook(config, outdated_gate_command)) &&
         config.get(gate_version_setting()) == "3" &&
         has_methods(config, std::span(transport_schemes).first(usual_schemes));
}

bool has_outdated_hook(const Config& config) {
  return has_hook(config, outdated_gate_command) && !has_hook(config, gate_command);
}

void require_no_chroot(const Config& config) {
  if (!trim(config.get("DPkg::Chroot-Directory"), "/").empty()) {
    throw Error(
        Reason::no_signature,
        "spxsign cannot check packages with DPkg::Chroot-Directory, which hides apt's lists from the gate",
        "give dpkg --root in DPkg::Options instead, or run apt itself in the chroot");
  }
}

std::optional<std::string> integrate(const Config& config) {
  const std::string program = program_for_apt();
  const bool is_outdated = has_outdated_hook(config) || !has_methods(config, transport_schemes);
  if (is_integrated(config) && !(is_outdated && was_written_by_enable(config))) {
    return std::nullopt;
  }
  // apt.conf has no way to write a quote, and reads %xx in some values.
  if (printable(program) != program || program.find_first_of("\"'%\\") != std::string::npos) {
    throw Error(
        Reason::usage, "this path cannot be written into apt's configuration",
        "install the program under a path without quotes, backslashes, percent signs or control bytes")
        .about(program);
  }
  std::string text(integration_heading);
  for (const std::string_view scheme : transport_schemes) {
    text += concat("Dir::Bin::Methods::", scheme, " \"", program, "\";\n");
  }
  text += concat("DPkg::Pre-Install-Pkgs:: \"", gate_command(program), "\";\n", gate_version_setting(),
                 " \"3\";\n");
  std::string path = write_config_part(config, integration_file, text);
  if (!is_integrated(Config::current())) {
    throw without_effect(path);
  }
  return path;
}

bool requires_all(const Config& config) {
  // A misspelled value must not turn the stricter policy off.
  return parse_flag(config.get(require_all_setting, "false")).value_or(true);
}

void set_require_all(const Config& config, bool required) {
  const std::string path =
      write_config_part(config, "51spxsign-policy",
                        concat("// Written by `spxsign apt policy`.\n", require_all_setting,
                               required ? " \"true\";\n" : " \"false\";\n"));
  if (requires_all(Config::current()) != required) {
    throw without_effect(path);
  }
}

} // namespace spxsign::apt
