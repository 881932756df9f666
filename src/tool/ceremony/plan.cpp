#include "tool/ceremony/plan.hpp"

#include "core/base/text.hpp"
#include "tool/cli/help.hpp"
#include "tool/key/screen.hpp"

namespace spxsign {
namespace {

constexpr Option threshold_option{"--threshold", "K", "How many shares give the key, from 2 to 9"};
constexpr Option count_option{"--shares", "N", "How many shares to make, up to 31"};
constexpr Option folder_option{"-o,--output", "DIR", "The folder for the ceremony's files"};
constexpr Option holder_option{"--holder", "TEXT", "Who keeps a share; once for each, in order", repeatable};
constexpr Option by_hand_option{"--by-hand", "",
                                "Show each share to be copied and typed back, and write none"};
constexpr Option sheets_option{"--sheets", "FORM", "Printable sheets as pdf (default) or html, or none"};

Split split_of(const Invocation& invocation) {
  const auto read = [&](const Option& option, unsigned most) {
    static_cast<void>(invocation.required(option));
    return static_cast<unsigned>(*invocation.number(option, least_threshold, most));
  };
  return {read(threshold_option, greatest_threshold), read(count_option, most_shares)};
}

bool is_by_hand(const Invocation& invocation) {
  if (invocation.has(by_hand_option) && !(Terminal::find() && PrivateScreen::can_erase())) {
    throw usage_error("there is no terminal that can show a share and erase it again",
                      "run this on a terminal with TERM set, or leave out --by-hand");
  }
  return invocation.has(by_hand_option);
}

SheetForm sheet_form_of(const Invocation& invocation) {
  const std::string form = lower_case(invocation.value(sheets_option).value_or("pdf"));
  if (form != "pdf" && form != "html" && form != "none") {
    throw usage_error(concat("--sheets takes pdf, html or none, not \"", form, '"'));
  }
  return form == "pdf" ? SheetForm::pdf : form == "html" ? SheetForm::html : SheetForm::none;
}

} // namespace

std::vector<Option> plan_options(std::initializer_list<Option> more) {
  std::vector<Option> all = {threshold_option, count_option,   folder_option,
                             holder_option,    by_hand_option, sheets_option};
  all.insert(all.end(), more);
  return all;
}

CeremonyPlan read_plan(const Invocation& invocation, bool is_new_key, std::string key_name) {
  return {.is_new_key = is_new_key,
          .key_name = std::move(key_name),
          .folder = invocation.required(folder_option),
          .split = split_of(invocation),
          .by_hand = is_by_hand(invocation),
          .sheets = sheet_form_of(invocation),
          .holders = invocation.values(holder_option),
          .program = concat("spxsign ", program_version()),
          .created = invocation.created()};
}

} // namespace spxsign
