#include "repo/apt/state/enrolment.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/crypto/hash/sha2.hpp"
#include "core/format/document/plain_text.hpp"
#include "core/format/release/paragraph.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"

#include <algorithm>
#include <set>

namespace spxsign::apt {
namespace {

constexpr std::size_t enrolment_file_limit = mib;

Error bad_enrolment(std::string cause) {
  return {Reason::malformed, std::move(cause), "spxsign-apt(8) describes the fields of an enrolment"};
}

/// LF line ends, no blanks before them, and none of the indentation that a YAML block leaves.
std::string tidy_enrolment_text(ByteView file) {
  const PlainText plain(file);
  std::string text;
  std::optional<std::string_view> margin;
  for (std::string_view rest = plain.view(); !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    const std::string_view content = trim(line);
    if (!margin && !content.empty() && !content.starts_with('#')) {
      margin = line.substr(0, line.find(content));
    }
    line = content.empty() || content.starts_with('#') ? content
                                                       : line.substr(0, line.find(content) + content.size());
    text += concat(line.substr(margin && line.starts_with(*margin) ? margin->size() : 0), '\n');
  }
  return text;
}

void check_field_names(const Paragraph& stanza) {
  constexpr std::array<std::string_view, 9> known{enrolment_type, "uri",        "suites", "origin", "trust",
                                                  "keyring",      "signatures", "grace",  "enabled"};
  const std::string_view version = stanza.get(enrolment_type);
  if (parse_number(version) > 1U) {
    throw Error(Reason::unsupported, concat("this enrolment is of format version ", version),
                "upgrade spxsign");
  }
  if (version != "1") {
    throw bad_enrolment(concat("an enrolment must start with \"", enrolment_type, ": 1\""));
  }
  if (const auto name = stanza.repeated_name()) {
    throw bad_enrolment(concat("the field ", *name, " stands twice; put an empty line between enrolments"));
  }
  for (const Paragraph::Field& field : stanza.fields) {
    if (const std::string name = lower_case(field.name);
        !name.starts_with("x-") && std::ranges::count(known, name) == 0) {
      throw bad_enrolment(concat("an enrolment has no field called ", field.name));
    }
  }
}

void read_terms(Enrolment& enrolment, const Paragraph& stanza) {
  check_field_names(stanza);
  const std::optional<bool> enabled = parse_flag(stanza.find("Enabled").value_or("yes"));
  const std::optional<Seconds> grace = parse_span(stanza.find("Grace").value_or("0s"));
  if (!enabled || !grace) {
    throw bad_enrolment(enabled ? "Grace is not a span such as 12h" : "Enabled is neither yes nor no");
  }
  if (*enabled && !stanza.find("Origin")) {
    throw bad_enrolment("the field Origin is missing");
  }
  enrolment.enabled = *enabled;
  enrolment.grace = *grace;
  enrolment.origin = stanza.get("Origin");
  enrolment.trust = stanza.get("Trust");
  enrolment.keyring = stanza.get("Keyring");
  if (const auto signatures = stanza.find("Signatures")) {
    enrolment.signatures = Uri::parse(*signatures);
  }
  enrolment.validate();
}

/// Readable, short, and different for each repository.
std::string enrolment_file_name(const Uri& repository) {
  const std::string identity = repository.identity();
  std::string name = lower_case(trim(identity, "/.").substr(0, 100));
  std::ranges::replace_if(
      name, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '.' && c != '-'; }, '_');
  return concat(name, '-', to_hex(Sha256::of(as_bytes(identity))).substr(0, 16), enrolment_suffix);
}

Buffer read_enrolment_file(const std::string& path) {
  return InputFile::regular(path).read_all(enrolment_file_limit, "an enrolment file");
}

/// Keeps the file's other stanzas and its comments, if there are other stanzas.
void strike_repository(const std::string& path, const Uri& repository) {
  const std::string text = tidy_enrolment_text(read_enrolment_file(path));
  std::string kept = text;
  for (const Paragraph& stanza : parse_paragraphs(text)) {
    if (Uri::parse(stanza.get("URI")).identity() == repository.identity()) {
      const std::size_t erased = text.size() - kept.size();
      kept.erase(static_cast<std::size_t>(stanza.text.data() - text.data()) - erased, stanza.text.size());
    }
  }
  if (parse_paragraphs(kept).empty()) {
    remove_file(path);
  } else {
    write_file(path, as_bytes(kept));
  }
}

} // namespace

void Enrolment::validate() const {
  if (!repository.is_web() && !repository.is_local() && !repository.is_mirror_list()) {
    throw bad_enrolment(concat("a source of the scheme ", repository.scheme,
                               " cannot be enrolled; http, https, file, copy and mirror+file can"));
  }
  if (signatures && !signatures->is_web() && !signatures->is_local()) {
    throw bad_enrolment("signatures can be fetched by http, https, file or copy only");
  }
  if (signatures && !signatures->credentials.empty()) {
    throw bad_enrolment("everyone can read an enrolment, so a password belongs in apt's auth.conf");
  }
  if (enabled && trust.empty() == keyring.empty()) {
    throw bad_enrolment("an enrolment needs exactly one of the fields Trust and Keyring");
  }
  for (const std::string& value :
       {repository.shown(), origin, trust, keyring, signatures.value_or(Uri()).text()}) {
    if (trim(value) != value || value.find_first_of("\r\n") != std::string::npos) {
      throw bad_enrolment(concat('"', value, "\" has a line break in it, or white space around it"));
    }
  }
  for (const std::string& suite : suites) {
    if (suite.empty() || suite.starts_with('#') || suite.find_first_of(white_space) != std::string::npos) {
      throw bad_enrolment(concat('"', suite, "\" is not the name of a suite"));
    }
  }
}

std::string Enrolment::text() const {
  std::string stanza = concat(enrolment_type, ": 1\nURI: ", (repository / "").shown(), '\n');
  const auto add = [&](std::string_view name, const std::string& value) {
    stanza += value.empty() ? "" : concat(name, ": ", value, '\n');
  };
  add("Suites", join(suites, " "));
  if (!enabled) {
    return stanza + "Enabled: no\n";
  }
  stanza += concat(trim("Origin: " + origin), '\n');
  add("Trust", trust);
  add("Keyring", keyring);
  add("Signatures", signatures ? (*signatures / "").text() : "");
  add("Grace", grace == 0 ? "" : grace % hour == 0 ? concat(grace / hour, 'h') : concat(grace, 's'));
  return stanza;
}

bool Enrolment::covers(const SuiteAddress& address) const {
  return repository.identity() == address.repository.identity() &&
         (suites.empty() || address.is_flat() || std::ranges::count(suites, address.suite) > 0);
}

std::vector<Enrolment> parse_enrolments(ByteView file) {
  const std::string text = tidy_enrolment_text(file);
  std::vector<Enrolment> enrolments;
  for (const Paragraph& stanza : parse_paragraphs(text)) {
    if (!stanza.find("URI")) {
      check_field_names(stanza);
      throw bad_enrolment(concat("the enrolment at line ", stanza.line, " has no URI"));
    }
    Enrolment& enrolment = enrolments.emplace_back(Enrolment{Uri::parse(stanza.get("URI"))});
    const std::vector<std::string_view> suites = stanza.words("Suites");
    enrolment.suites.assign(suites.begin(), suites.end());
    enrolment.problem = attempt([&] { read_terms(enrolment, stanza); });
  }
  return enrolments;
}

Enrolments::Enrolments(const Config& config) : own_folder_(config.rooted("etc/spxsign/sources.d")) {
  read_folder(own_folder_, false);
  read_folder(config.rooted("usr/share/spxsign/sources.d"), true);
}

void Enrolments::read_folder(const std::string& folder, bool from_vendor) {
  for (const std::string& name : list_directory(folder)) {
    if (!name.ends_with(enrolment_suffix) || name.starts_with('.')) {
      continue;
    }
    const std::string path = join_path(folder, name);
    const std::optional<Error> failure = attempt([&] {
      for (Enrolment& enrolment : parse_enrolments(read_enrolment_file(path))) {
        enrolment.file = path;
        enrolment.from_vendor = from_vendor;
        enrolment.problem = enrolment.problem ? std::optional(enrolment.problem->about(path)) : std::nullopt;
        all_.push_back(std::move(enrolment));
      }
    });
    if (failure) {
      unreadable_.push_back(failure->about(path));
    }
  }
}

std::optional<Enrolment> Enrolments::find(const SuiteAddress& address) const {
  const auto rank = [](const Enrolment& each) { return std::pair(!each.from_vendor, !each.suites.empty()); };
  std::optional<Enrolment> best;
  for (const Enrolment& enrolment : all_) {
    if (!enrolment.covers(address) || (best && rank(enrolment) < rank(*best))) {
      continue;
    }
    if (!best || rank(enrolment) > rank(*best) || enrolment.problem) {
      best = enrolment;
    } else if (!best->problem && best->text() != enrolment.text()) {
      best->problem =
          Error(Reason::conflict, concat("enrols this source otherwise than ", best->file, " does"),
                "remove one of the two enrolments")
              .about(enrolment.file);
    }
  }
  return best && (best->enabled || best->problem) ? best : std::nullopt;
}

Enrolment Enrolments::require(const SuiteAddress& address) const {
  std::optional<Enrolment> found = find(address);
  if (found && found->problem) {
    throw Error(*found->problem);
  }
  if (found) {
    return std::move(*found);
  }
  if (!unreadable_.empty()) {
    throw Error(unreadable_.front());
  }
  throw Error(Reason::unknown, concat(address.title(), " is not enrolled"),
              "run 'spxsign apt enable' for it, or take spx+ off the source");
}

std::string Enrolments::replace(const Uri& repository, const std::vector<Enrolment>& wanted) const {
  std::string own_file = join_path(own_folder_, enrolment_file_name(repository));
  std::vector<std::string> stanzas;
  std::ranges::transform(wanted, std::back_inserter(stanzas), &Enrolment::text);
  std::set<std::string> others;
  for (const Enrolment& enrolment : all_) {
    const bool concerned = enrolment.repository.identity() == repository.identity();
    if (!concerned && enrolment.file == own_file && !wanted.empty()) {
      stanzas.push_back(enrolment.text());
    } else if (concerned && !enrolment.from_vendor && (enrolment.file != own_file || wanted.empty())) {
      others.insert(enrolment.file);
    }
  }
  if (!wanted.empty()) {
    make_directories(own_folder_, Access::everyone);
    write_file(own_file, as_bytes(join(stanzas, "\n")), {Access::everyone});
  }
  for (const std::string& path : others) {
    strike_repository(path, repository);
  }
  return own_file;
}

} // namespace spxsign::apt
