#include "repo/apt/state/enrolment.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/format/deb822/stanza.hpp"
#include "repo/text/plain_text.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

Error bad_enrolment(std::string cause) {
  return {Reason::malformed, std::move(cause), "spxsign-apt(8) describes the fields of an enrolment"};
}

void check_field_names(const Stanza& stanza) {
  constexpr std::array<std::string_view, 11> known{enrolment_type, "uri",     "suites",  "origin",
                                                   "expect",       "trust",   "keyring", "signatures",
                                                   "grace",        "enabled", "enforce"};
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
  for (const Stanza::Field& field : stanza.fields) {
    if (const std::string name = lower_case(field.name);
        !name.starts_with("x-") && std::ranges::count(known, name) == 0) {
      throw bad_enrolment(concat("an enrolment has no field called ", field.name));
    }
  }
}

std::vector<Expectation> read_expectations(const Stanza& stanza) {
  std::vector<Expectation> expectations;
  for (const std::string_view line : split(stanza.get("Expect"), "\n")) {
    if (!line.starts_with('#')) {
      const std::optional<Expectation> expectation = Expectation::parse(trim(line));
      expectations.push_back(expectation ? *expectation
                                         : throw bad_enrolment("each line of Expect must be FIELD=VALUE"));
    }
  }
  return expectations;
}

void read_terms(Enrolment& enrolment, const Stanza& stanza) {
  check_field_names(stanza);
  const std::optional<bool> enabled = parse_flag(stanza.find("Enabled").value_or("yes"));
  const std::optional<Seconds> grace = parse_span(stanza.find("Grace").value_or("0s"));
  if (!enabled || !grace) {
    throw bad_enrolment(enabled ? "Grace is not a span such as 12h" : "Enabled is neither yes nor no");
  }
  if (!parse_flag(stanza.find("Enforce").value_or("yes"))) {
    throw bad_enrolment("Enforce is neither yes nor no");
  }
  if (*enabled && !stanza.find("Origin")) {
    throw bad_enrolment("the field Origin is missing");
  }
  enrolment.enabled = *enabled;
  enrolment.grace = *grace;
  enrolment.origin = stanza.get("Origin");
  enrolment.expectations = read_expectations(stanza);
  enrolment.trust = stanza.get("Trust");
  enrolment.keyring = stanza.get("Keyring");
  if (const auto signatures = stanza.find("Signatures")) {
    enrolment.signatures = Uri::parse(*signatures);
  }
  enrolment.validate();
}

} // namespace

void Enrolment::validate() const {
  if (!repository.is_remote() && !repository.is_local() && !repository.is_mirror_list()) {
    throw bad_enrolment(
        concat("a source of the scheme ", repository.scheme,
               " cannot be enrolled; http, https, tor+http, tor+https, s3, file, copy and mirror+file can"));
  }
  if (signatures && !signatures->is_remote() && !signatures->is_local()) {
    throw bad_enrolment(
        "signatures can be fetched by http, https, tor+http, tor+https, s3, file or copy only");
  }
  if (signatures && !signatures->credentials.empty()) {
    throw bad_enrolment("everyone can read an enrolment, so a password belongs in apt's auth.conf");
  }
  if (enabled && trust.empty() == keyring.empty()) {
    throw bad_enrolment("an enrolment needs exactly one of the fields Trust and Keyring");
  }
  std::vector<std::string> values{repository.shown(), origin, trust, keyring,
                                  signatures.value_or(Uri()).text()};
  for (const auto& [field, value] : expectations) {
    if (field.starts_with('#') || field.find_first_of(concat(':', white_space)) != std::string::npos) {
      throw bad_enrolment(concat('"', field, "\" is not the name of a field"));
    }
    values.push_back(value);
  }
  for (const std::string& value : values) {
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
  std::vector<std::string> lines;
  lines.reserve(expectations.size());
  for (const auto& [field, value] : expectations) {
    lines.push_back(concat(field, '=', value));
  }
  add("Expect", join(lines, "\n "));
  add("Trust", trust);
  add("Keyring", keyring);
  add("Signatures", signatures ? (*signatures / "").text() : "");
  add("Grace", grace == 0 ? "" : grace % hour == 0 ? concat(grace / hour, 'h') : concat(grace, 's'));
  add("Enforce", enforce ? "" : "no");
  return stanza;
}

bool Enrolment::covers(const SuiteAddress& address) const {
  return repository.identity() == address.repository.identity() &&
         (suites.empty() || address.is_flat() || std::ranges::count(suites, address.suite) > 0);
}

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

std::vector<Enrolment> parse_enrolments(ByteView file) {
  const std::string text = tidy_enrolment_text(file);
  std::vector<Enrolment> enrolments;
  for (const Stanza& stanza : parse_stanzas(text, Comments::skipped)) {
    stanza.require_plain_lines();
    if (!stanza.find("URI")) {
      check_field_names(stanza);
      throw bad_enrolment(concat("the enrolment at line ", stanza.line, " has no URI"));
    }
    Enrolment& enrolment = enrolments.emplace_back(Enrolment{Uri::parse(stanza.get("URI"))});
    const std::vector<std::string_view> suites = stanza.words("Suites");
    enrolment.suites.assign(suites.begin(), suites.end());
    // Two enrolments that have run together must not share one's Enforce.
    enrolment.enforce = stanza.repeated_name() || parse_flag(stanza.get("Enforce")).value_or(true);
    enrolment.problem = attempt([&] { read_terms(enrolment, stanza); });
  }
  return enrolments;
}

} // namespace spxsign::apt
