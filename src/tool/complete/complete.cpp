// The shells' completions ask the program, so they offer exactly what it parses.
//
// `spxsign complete -- WORD... PARTIAL` prints a line for each way to finish PARTIAL: the word, a tab and a
// description. The line ":files" stands for the names of files, which the shell lists itself.
#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/format/keyring/scope.hpp"
#include "tool/cli/groups.hpp"
#include "tool/commands.hpp"
#include "tool/trust/trusted.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// What the tables call the values and operands that are files or folders.
constexpr std::string_view path_placeholders = "DIR FILE KEY PART PATH PK PUB REQ RESP SIG SK";

class Completion {
public:
  explicit Completion(const Invocation& invocation) : invocation_(invocation), commands_(all_commands()) {
    const std::vector<std::string>& words = invocation.operands();
    std::for_each(words.begin(), words.end() - 1, [&](const std::string& word) { pass(word); });
    partial_ = words.back();
  }

  void print() {
    if (const std::size_t equals = partial_.find('='); is_option(partial_) && equals != std::string::npos) {
      if (const std::optional<Option> option = find_option(partial_.substr(0, equals))) {
        lead_ = partial_.substr(0, equals + 1);
        offer_values(*option);
      }
    } else if (awaited_) {
      offer_values(*awaited_);
    } else if (is_option(partial_) || (command() != nullptr && command()->operands.empty())) {
      offer_options();
    } else if (command() != nullptr) {
      offer_operands();
    } else {
      offer_commands();
    }
  }

private:
  void pass(const std::string& word) {
    if (awaited_) {
      store_ = awaited_->names == global::store.names ? word : store_;
      awaited_.reset();
    } else if (is_option(word)) {
      options_ended_ = word == "--";
      const std::optional<Option> option = find_option(word);
      awaited_ = option && !option->value.empty() ? option : std::nullopt;
    } else if (command() == nullptr && !(name_.empty() && word == "help")) {
      name_ = longer_name(word);
    }
  }

  [[nodiscard]] bool is_option(std::string_view word) const {
    return !awaited_ && !options_ended_ && word.starts_with('-');
  }

  [[nodiscard]] std::string longer_name(const std::string& word) const {
    return name_.empty() ? word : concat(name_, ' ', word);
  }

  [[nodiscard]] const Command* find_command(std::string_view name) const {
    const auto found = std::ranges::find(commands_, name, &Command::name);
    return found == commands_.end() ? nullptr : &*found;
  }

  [[nodiscard]] const Command* command() const { return find_command(name_); }

  [[nodiscard]] std::vector<Option> options() const {
    std::vector<Option> all = command() != nullptr ? command()->options : std::vector<Option>();
    all.insert(all.end(), global::options.begin(), global::options.end());
    return all;
  }

  [[nodiscard]] std::optional<Option> find_option(std::string_view word) const {
    const std::vector<Option> all = options();
    const auto found =
        std::ranges::find_if(all, [&](const Option& option) { return option.is_called(word); });
    return found == all.end() ? std::nullopt : std::optional(*found);
  }

  void offer(std::string_view value, std::string_view description = "") const {
    const std::string word = concat(lead_, value);
    // An entry's name may come from a stranger's keyring.
    if (lower_case(word).starts_with(lower_case(partial_)) && printable(word) == word) {
      invocation_.console().print(concat(word, '\t', description, '\n'));
    }
  }

  void offer_commands() const {
    for (const std::string& word : next_words(commands_, name_)) {
      const Command* const whole = find_command(longer_name(word));
      offer(word, whole != nullptr ? std::string(whole->summary)
                                   : join(next_words(commands_, longer_name(word)), ", "));
    }
  }

  void offer_options() const {
    for (const Option& option : options()) {
      offer(option.long_name(), option.help);
      if (!option.short_name().empty()) {
        offer(option.short_name(), option.help);
      }
    }
  }

  void offer_operands() const {
    if (name_ == "trust show" || name_ == "trust remove" || name_ == "trust revoke") {
      offer_entries();
    } else if (name_ == "params show") {
      offer_algorithms();
    } else {
      offer_files_for(command()->operands);
    }
  }

  void offer_values(const Option& option) const {
    if (option.value == "ALG") {
      offer_algorithms();
    } else if (option.long_name() == trust_name_option.long_name()) {
      offer_entries();
    } else if (option.long_name() == "--kinds") {
      std::ranges::for_each(delegable_kinds, [&](Kind kind) { offer(kind_name(kind)); });
    } else {
      offer_files_for(option.value);
    }
  }

  void offer_files_for(std::string_view placeholders) const {
    const std::vector<std::string_view> words = split(placeholders, " .[]");
    if (std::ranges::find_first_of(words, split(path_placeholders)) != words.end()) {
      invocation_.console().print(":files\n");
    }
  }

  void offer_algorithms() const {
    for (const Scheme* scheme : all_schemes()) {
      offer(scheme->name, concat(tier_name(scheme->tier), ", ", scheme->signature_size, " bytes"));
    }
  }

  void offer_entries() const {
    for (const std::string& path : store_.empty() ? readable_store_paths(invocation_) : std::vector{store_}) {
      std::ranges::for_each(TrustStore::read(path).names(), [&](const std::string& name) { offer(name); });
    }
  }

  const Invocation& invocation_;
  std::vector<Command> commands_;
  /// The words of the command so far: "", "trust" or "trust add".
  std::string name_;
  /// The option whose value comes next.
  std::optional<Option> awaited_;
  bool options_ended_ = false;
  std::string store_;
  std::string partial_;
  /// "--option=", if the partial word starts so.
  std::string lead_;
};

} // namespace

std::vector<Command> complete_commands() {
  return {{"complete", "WORD...", "", {}, [](Invocation& invocation) { Completion(invocation).print(); }}};
}

} // namespace spxsign
