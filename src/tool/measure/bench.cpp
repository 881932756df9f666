#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "core/crypto/registry/signing.hpp"
#include "core/crypto/scheme/counting.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/cli/progress.hpp"
#include "tool/measure/measure.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>

namespace spxsign {

namespace {

constexpr Option bench_algorithm{"-a,--algorithm", "ALG",
                                 "Measure this algorithm, by name or by its parameters", repeatable};
constexpr Option bench_budget{"--milliseconds", "N", "Repeat each operation for this long (default: 200)"};

constexpr std::array<std::string_view, 5> usual_algorithms = {
    "SPHINCS-256", "SLH-DSA-SHA2-128s", "SLH-DSA-SHA2-128f", "SLH-DSA-SHAKE-128s", "SLH-DSA-SHAKE-128f"};

/// The work of verifying depends on the message, so it is averaged over up to this many.
constexpr std::size_t most_messages = 16;
/// The size of message that SUPERCOP reports on.
constexpr std::size_t bench_message_size = 59;

using Duration = std::chrono::duration<double>;

/// In seconds.
struct Timing {
  double least = 0;
  double median = 0;

  [[nodiscard]] Json json() const { return Json().set("least", least * 1e6).set("median", median * 1e6); }
};

/// Work on one thread is timed by the CPU time that it takes, which other programs disturb least.
Duration read_clock(const Engine& engine) {
  timespec now{};
  clock_gettime(engine.threads == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

/// Runs `work` at least once. It returns how many operations it did.
Timing time_repeatedly(const Engine& engine, Duration budget, const std::function<std::size_t()>& work) {
  std::vector<double> samples;
  for (Duration spent{}; samples.empty() || spent < budget;) {
    const Duration start = read_clock(engine);
    const std::size_t operations = work();
    const Duration took = read_clock(engine) - start;
    samples.push_back(took.count() / static_cast<double>(operations));
    spent += took;
  }
  std::ranges::sort(samples);
  return {samples.front(), samples[samples.size() / 2]};
}

struct Timings {
  Timing keygen, sign, verify;
};

Timings time_scheme(const Scheme& scheme, const Engine& engine, Duration budget) {
  Timings timings;
  const Buffer random = test_pattern(scheme.random_size);
  KeyPair key;
  timings.keygen = time_repeatedly(engine, budget, [&] {
    key = signing_with(scheme)->generate(random, engine);
    return 1;
  });

  std::vector<std::pair<Buffer, Buffer>> signed_messages;
  timings.sign = time_repeatedly(engine, budget, [&] {
    const Buffer message(bench_message_size, static_cast<std::uint8_t>(signed_messages.size()));
    Buffer signature = signing_with(scheme)->sign(key, message_of(message), {}, {}, engine);
    if (signed_messages.size() < most_messages) {
      signed_messages.emplace_back(message, std::move(signature));
    }
    return 1;
  });

  timings.verify = time_repeatedly(engine, budget, [&] {
    for (const auto& [message, signature] : signed_messages) {
      if (!scheme.verify(key.public_key, message_of(message), {}, signature, engine)) {
        throw Error(Reason::fault, concat("a signature of ", scheme.name, " does not hold"),
                    "run: spxsign selftest");
      }
    }
    return signed_messages.size();
  });
  return timings;
}

std::string short_time(Timing timing) {
  const bool slow = timing.least >= 1;
  const double value = slow ? timing.least : timing.least * 1e3;
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*f %s",
                value < 1    ? 3
                : value < 10 ? 2
                             : 1,
                value, slow ? "s " : "ms");
  return text.data();
}

std::string bench_row(std::string name, std::size_t name_width, std::string_view backend,
                      std::initializer_list<std::string> figures) {
  constexpr std::size_t column = 11;
  name.resize(name_width + 2, ' ');
  name += backend;
  name.resize(name_width + column, ' ');
  for (const std::string& figure : figures) {
    name += std::string(column - std::min(figure.size(), column - 1), ' ') + figure;
  }
  return name;
}

std::vector<const Scheme*> schemes_to_time(const Invocation& call) {
  std::vector<std::string> names = call.values(bench_algorithm);
  if (names.empty()) {
    names.assign(usual_algorithms.begin(), usual_algorithms.end());
  }
  std::vector<const Scheme*> schemes;
  for (const std::string& name : names) {
    if (schemes.emplace_back(find_or_spell_scheme(name)) == nullptr) {
      throw usage_error(concat("there is no algorithm named ", name), "list them with: spxsign params list");
    }
  }
  return schemes;
}

void run_bench(Invocation& call) {
  Console& console = call.console();
  const std::chrono::milliseconds budget(call.number(bench_budget, 0, 60'000).value_or(200));
  const unsigned threads = call.has(global::jobs) ? call.threads() : 1;
  const std::vector<const Scheme*> schemes = schemes_to_time(call);
  std::size_t width = 0;
  for (const Scheme* scheme : schemes) {
    width = std::max(width, scheme->name.size());
  }

  console.line(concat("Least time of one computation, on ", count_of(threads, "thread")));
  console.line(bench_row("Algorithm", width, "Back end", {"Keygen", "Sign", "Verify", "Bytes"}));
  for (const Scheme* scheme : schemes) {
    for (const Engine& engine : engines_to_try(threads)) {
      console.flush();
      const Timings took = [&] {
        Progress progress(console, scheme->name);
        return time_scheme(*scheme, counts_signatures(*scheme) ? progress.watching(engine) : engine, budget);
      }();
      console.succeed({},
                      bench_row(scheme->name, width, backend_name(engine),
                                {short_time(took.keygen), short_time(took.sign), short_time(took.verify),
                                 concat(scheme->signature_size)}),
                      Json()
                          .set("algorithm", scheme->name)
                          .set("backend", backend_name(engine))
                          .set("threads", threads)
                          .set("signature_bytes", scheme->signature_size)
                          .set("keygen_us", took.keygen.json())
                          .set("sign_us", took.sign.json())
                          .set("verify_us", took.verify.json()));
    }
  }
}

} // namespace

Command bench_command() {
  return {"bench", "", "Time algorithms on each back end", {bench_algorithm, bench_budget}, run_bench};
}

} // namespace spxsign
