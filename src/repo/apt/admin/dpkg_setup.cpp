#include "repo/apt/admin/dpkg_setup.hpp"

#include "core/base/text.hpp"
#include "repo/apt/gate/dpkg_check.hpp"
#include "repo/apt/state/integration.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <filesystem>

#include <unistd.h>

namespace spxsign::apt {
namespace {

/// dpkg has no option that undoes no-debsig, so that line is made a comment, in a way that can be undone.
constexpr std::string_view dpkg_line_mark = "#spxsign# ";

struct DpkgFile {
  std::string path;
  std::string text;
};

/// Those that dpkg reads for every user (dpkg_options_load in its options.c).
std::vector<DpkgFile> read_dpkg_files(const Config& config) {
  std::vector<std::string> paths{config.rooted("etc/dpkg/dpkg.cfg")};
  const std::string parts = config.rooted("etc/dpkg/dpkg.cfg.d");
  for (const std::string& name : list_directory(parts)) {
    if (lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos) {
      paths.push_back(join_path(parts, name));
    }
  }
  std::vector<DpkgFile> files;
  for (const std::string& path : paths) {
    if (file_type(path) == FileType::regular) {
      files.push_back({path, std::string(as_text(InputFile::regular(path).read_all(mib, "dpkg's options")))});
    }
  }
  return files;
}

bool skips_verifier(std::string_view line) { return trim(line) == "no-debsig"; }

/// As "force-all", or "force bad-verify,depends".
bool overrules_verifier(std::string_view line) {
  constexpr std::string_view option = "force";
  const std::vector<std::string_view> things =
      split(line.substr(std::min(line.size(), option.size() + 1)), " \t,=\"'");
  return line.starts_with(option) &&
         std::ranges::count(things, "all") + std::ranges::count(things, "bad-verify") > 0;
}

bool is_our_link(const std::string& path) {
  std::error_code not_a_link;
  return base_name(std::filesystem::read_symlink(path, not_a_link).string()).starts_with("spxsign");
}

bool mark_dpkg_lines(const Config& config, bool marked) {
  bool changed = false;
  for (const DpkgFile& file : read_dpkg_files(config)) {
    std::string text;
    for (std::string_view rest = file.text; !rest.empty();) {
      const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
      rest.remove_prefix(line.size());
      text += marked && skips_verifier(line) ? dpkg_line_mark : "";
      text += line.substr(!marked && line.starts_with(dpkg_line_mark) ? dpkg_line_mark.size() : 0);
    }
    if (text != file.text) {
      write_file(real_path(file.path), as_bytes(text));
      changed = true;
    }
  }
  return changed;
}

void require_no_other_verifier(const Config& config) {
  for (const std::string& path :
       {config.rooted(concat("usr/bin/", dpkg_verifier_name)), dpkg_verifier_link(config)}) {
    if (exists(path) && !is_our_link(path)) {
      throw Error(Reason::conflict, "is another program, and dpkg runs only one of that name",
                  "remove it, or its package, if dpkg is to ask spxsign")
          .about(path);
    }
  }
}

void require_working_check(const Config& config, const std::vector<DpkgFile>& files) {
  constexpr const char* mend = "run 'spxsign apt policy --check-dpkg'";
  require_no_other_verifier(config);
  if (!exists(dpkg_verifier_link(config))) {
    throw Error(Reason::no_signature, "is missing, so dpkg checks nothing", mend)
        .about(dpkg_verifier_link(config));
  }
  for (const DpkgFile& file : files) {
    for (const std::string_view line : split(file.text, "\n")) {
      if (skips_verifier(line) || overrules_verifier(line)) {
        throw Error(Reason::no_signature, concat("its line \"", line, "\" turns dpkg's check off"),
                    skips_verifier(line) ? mend : "take that option out")
            .about(file.path);
      }
    }
  }
}

} // namespace

DpkgCheck examine_dpkg_check(const Config& config) {
  const std::vector<DpkgFile> files = read_dpkg_files(config);
  const auto is_marked = [](const DpkgFile& file) {
    return file.text.find(dpkg_line_mark) != std::string::npos;
  };
  if (!is_our_link(dpkg_verifier_link(config)) && std::ranges::none_of(files, is_marked)) {
    return {};
  }
  return {true, attempt([&] { require_working_check(config, files); })};
}

bool set_dpkg_check(const Config& config, bool wanted) {
  const std::string link = dpkg_verifier_link(config);
  if (!wanted) {
    const bool unmarked = mark_dpkg_lines(config, false);
    return (is_our_link(link) && remove_file(link)) || unmarked;
  }
  require_no_other_verifier(config);
  // Without the gate, dpkg would refuse what apt was told to allow.
  const bool integrated = integrate(config).has_value();
  const bool needs_link = !exists(link) || !is_same_file(link, program_for_apt());
  if (needs_link) {
    make_directories(directory_of(link), Access::everyone);
    remove_file(link);
    if (::symlink(program_for_apt().c_str(), link.c_str()) != 0) {
      throw system_failure(Reason::unwritable, "make the link", link);
    }
  }
  return mark_dpkg_lines(config, true) || needs_link || integrated;
}

} // namespace spxsign::apt
