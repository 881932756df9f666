#include "fuzz/sample_log.hpp"
#include "unit/formats/check.hpp"

namespace {

void read_policy(ByteView text) { LogPolicy::parse(as_text(text)); }

std::string witness_lines(std::uint8_t first, std::uint8_t last) {
  std::string lines;
  for (std::uint8_t i = first; i <= last; ++i) {
    lines += concat("witness w", i, ' ', sample::witness_key(i).text(), '\n');
  }
  return lines;
}

std::string log_lines(std::uint8_t count) {
  std::string lines;
  for (std::uint8_t i = 1; i <= count; ++i) {
    lines += concat("log ", sample::log_key(i).verifier().text(), '\n');
  }
  return lines;
}

} // namespace

TEST_CASE("a policy's lines lose comments, URLs and spare spaces") {
  std::string saved = replaced("# ours\n\n  # too\n" + sample::log_policy(), "group g", "\t group  g");
  saved = replaced(replaced(saved, "\nwitness a", " https://log.example\nwitness a"), "\nwitness b",
                   " https://a.example \nwitness b");
  const LogPolicy policy = LogPolicy::parse(saved);
  CHECK(join(policy.lines, "\n") + '\n' == sample::log_policy());
  CHECK((policy.parties[0].url == "https://a.example" && policy.parties[1].url.empty()));
}

TEST_CASE("a policy is refused with its line and its fault") {
  const std::string log = sample::log_key().verifier().text();
  const std::string second = sample::witness_key(2).text();
  const auto as_witness = [](const VerifierKey& key) {
    return VerifierKey{"alias", NoteRole::witness, key.public_key}.text();
  };
  check_edits(read_policy, sample::log_policy(),
              {{"quorum g\n", "quorum none", "ok"},
               {"quorum g", "quorum a", "ok"},
               {"quorum g", "", "malformed: exactly one 'quorum'"},
               {"quorum g", "quorum g\nquorum none", "malformed: exactly one 'quorum'"},
               {"quorum g", "quorum g a", "malformed: line 6"},
               {"quorum g", "quorum h", "malformed: no earlier line defines h"},
               {"quorum g", "Quorum g", "malformed: line 6"},
               {"log " + log, "", "malformed: has a 'log' line"},
               {log, log + " url more", "malformed: line 1"},
               {log, log + "\nlog " + log, "malformed: twice"},
               {second, "", "malformed: line 3"},
               {second, as_witness(sample::witness_key(1)), "malformed: alias stands in the policy twice"},
               {second, as_witness(sample::log_key().verifier()), "malformed: twice"},
               {second, "pq+00000000+" + to_base64(Buffer(1313, 6)), "unsupported: line 3"},
               {"witness b", "witness a", "malformed: the name a is taken"},
               {"witness b", "witness none", "malformed: taken"},
               {"2 a b c", "0 a b c", "malformed: from 1 to 3"},
               {"2 a b c", "4 a b c", "malformed: from 1 to 3"},
               {"2 a b c", "two a b c", "malformed: from 1 to 3"},
               {"2 a b c", "all", "malformed: line 5"},
               {"2 a b c", "2 a a", "malformed: a is a member of a group twice"},
               {"2 a b c", "1 a\ngroup h 1 a", "malformed: twice"},
               {"2 a b c", "1 g", "malformed: no earlier line"},
               {"2 a b c", "1 none", "malformed: no earlier line"},
               {"g\n", "g\r\n", "malformed: control"},
               {"quorum", "#\x7f\nquorum", "malformed: control"},
               {"quorum", std::string(log_policy_limit, ' ') + "quorum", "limit: 64 KiB"},
               {"quorum", log_lines(31) + witness_lines(4, 63) + "quorum", "ok"},
               {"quorum", log_lines(32) + "quorum", "limit: 32 logs"},
               {"quorum", witness_lines(4, 64) + "quorum", "limit: 64 witnesses and groups"}});
}

TEST_CASE("nested groups give the quorum for every set of witnesses") {
  const LogPolicy policy =
      LogPolicy::parse(log_lines(1) + witness_lines(1, 6) +
                       "group x 2 w1 w2 w3\ngroup y any w4 w5\ngroup both all x y\nquorum both");
  for (unsigned set = 0; set < 64; ++set) {
    const auto has = [&](unsigned number) { return (set >> (number - 1)) % 2; };
    const bool x = has(1) + has(2) + has(3) >= 2;
    const bool y = has(4) + has(5) >= 1;
    Note note = sample::log_key(1).sign(0, {});
    for (std::uint8_t i = 1; i <= 6; ++i) {
      if (has(i) == 1) {
        note.signatures.push_back(sample::cosignature(i, note.text));
      }
    }
    CHECK(outcome([&] { return policy.require_witnessed(note); }) == (x && y ? "ok" : "unlogged"));
  }
}
