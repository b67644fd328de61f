#include "metahill/check/check.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/api/cache.hpp"
#include "metahill/check/partners.hpp"
#include "metahill/check/trials.hpp"
#include "metahill/runner/child.hpp"
#include "metahill/runner/play.hpp"
#include "metahill/study/json_forms.hpp"

namespace metahill {
namespace {

using Grade = CheckResult::Grade;

std::string guarded(const std::function<std::string()>& trial, int seconds) try {
  return in_child([&] { return Child::Message{trial()}; }, std::chrono::seconds(seconds)).front();
} catch (const std::runtime_error& error) {
  return error.what();
}

/// The ends of a number's range, and every choice.
std::vector<Value> extremes_of(const Parameter& parameter) {
  using Type = Parameter::Type;
  if (parameter.type == Type::real || parameter.type == Type::integer)
    return {parameter.range.low, parameter.range.high};
  if (parameter.type == Type::flag) return {false, true};
  return {parameter.choices.begin(), parameter.choices.end()};
}

class Checker {
 public:
  explicit Checker(const Component& component) : component_(component), learner_(is_learner(component.type)) {
    if (learner_) find_worlds();
    if (!learner_) find_learners();
  }

  std::vector<CheckResult> run() {
    if (!learner_) check_description();
    if (!passes(results_)) return results_;
    if (pairings_.empty()) {
      return {{"runs", Grade::fail, "it fits nothing that is registered",
               "Check its channels and kinds of action; a study that pairs it with something names the "
               "misfit. Give required parameters with --set."}};
    }
    each("actions are finite and in range", learner_ ? trials::actions_in_range : nullptr,
         "Clip each value to offer.action.limit, and guard divisions.");
    each("percepts are sound", learner_ ? nullptr : trials::percepts_sound,
         "In `observe`, fill in only the vectors that have room, with finite values; in `step`, set what is "
         "offered.");
    each("runs", trials::runs,
         learner_ ? "Remove that cause; a study of this pair repeats it. A channel that `needs` does not "
                    "list reads as NaN. If the world does not suit it, "
                    "throw InputError from `needs`."
                  : "Remove that cause. Return a code(Outcome) from `step`, and set a measured headline in "
                    "`measure`.");
    if (!passes(results_)) return results_;
    for (const Pairing& pairing : pairings_)
      std::ignore = state_layout(pairing);  // so that children inherit what it prepares
    each("same seed, same result", trials::repeatable,
         "Draw only from the stream that is passed in: no rand(), std::random_device, clock or static.");
    each("no state shared between runs or threads", trials::isolated,
         "Keep state in members, not in statics; in lanes, change only the lanes in the mask, and pass the "
         "mask to each draw.");
    if (learner_) {
      each("a copy is independent", trials::copy_independent,
           "Own the weights by value; the cache and shared pointers are for what never changes.");
      each("a frozen copy does not learn", trials::frozen_stays,
           "Change weights in `learn`; show what `act` changes with visit.activity or, in Python, start its "
           "name with _.");
      each("state saves and loads", trials::saves_and_loads,
           "In `fields`, name every member that outlives an episode, or that `measure` reads. In a Python "
           "batch, make each in __init__.");
    }
    each("a run resumes from a bookmark", learner_ ? nullptr : trials::resumes,
         "In `carry`, name every member that an episode leaves for later ones, or for `measure`.");
    if (!learner_ && passes(results_)) {
      const std::string lack = guarded([&] { return trials::leaves_bookmarks(pairings_.front()); }, 60);
      if (!lack.empty()) results_.back() = {results_.back().check, Grade::note, lack};
    }
    range_ends();
    if (learner_) beats_random();
    return results_;
  }

 private:
  /// A few short episodes, if the world allows.
  std::optional<Pairing> shortened(Job job, int episodes, double steps) const {
    job.episodes = episodes;
    Job cut = job;
    cut.environment.parameters.values["max_steps"] = steps;
    std::optional<Pairing> pairing = pairing_if_fit(cut, cache_);
    return pairing ? pairing : pairing_if_fit(job, cache_);
  }

  void find_worlds() {
    for (const auto& entry : environment_types()) {
      const std::optional<Component> world = example_of(entry.first);
      if (auto pairing = world ? shortened({*world, component_}, 6, 60) : std::nullopt)
        pairings_.push_back(std::move(*pairing));
    }
  }

  [[nodiscard]] Component world_to_check() const {
    return component_.parameters.values.empty() ? example_of(component_.type).value_or(component_)
                                                : component_;
  }

  void check_description() {
    CheckResult& result = results_.emplace_back(CheckResult{"its description agrees with itself"});
    const EnvironmentType& type = environment_type(component_.type);
    try {
      std::ignore = type.describe(with_defaults(world_to_check().parameters, type.about.parameters), *cache_);
    } catch (const InputError& error) {
      result = {result.check, Grade::fail, error.what(),
                "Correct what `describe` returns, or give required parameters with --set."};
    }
  }

  [[nodiscard]] std::optional<Pairing> baseline_on(const Component& world) const {
    const std::optional<Pairing> baseline = baseline_for({world}, cache_);
    return baseline ? shortened(baseline->job, 6, 60) : std::nullopt;
  }

  void find_learners() {
    const Component world = world_to_check();
    // The first partner asks for nothing, which shows a world that writes where there is no room.
    if (auto first = baseline_on(world)) pairings_.push_back(std::move(*first));
    Channels covered;
    for (const auto& [name, type] : learner_types()) {
      std::optional<Pairing> pairing = type.built_in ? shortened({world, {name}}, 6, 60) : std::nullopt;
      if (!pairing || (!pairings_.empty() && (pairing->needs.channels - covered).empty())) continue;
      covered = covered | pairing->needs.channels;
      pairings_.push_back(std::move(*pairing));
    }
  }

  [[nodiscard]] std::string partner(const Pairing& pairing) const {
    return learner_ ? "on " + pairing.job.environment.type : "with " + pairing.job.learner.type;
  }

  void each(const char* name, std::string (*trial)(const Pairing&), const char* mend) {
    if (trial == nullptr) return;
    CheckResult& result = results_.emplace_back(CheckResult{name});
    for (const Pairing& pairing : pairings_) {
      const std::string fault = guarded([&] { return trial(pairing); }, 60);
      if (fault.empty()) continue;
      result = {name, Grade::fail, partner(pairing) + ": " + fault, mend};
      return;
    }
  }

  [[nodiscard]] bool claims(const Pairing& pairing) const {
    return std::ranges::count(learner_type(component_.type).about.tuned_on, pairing.job.environment.type) > 0;
  }

  /// Diverging or being slow at an extreme is only noted; a clear refusal is fine.
  void range_ends() {
    CheckResult result{"the ends of each range work"};
    std::set<std::string> notes;
    for (const Pairing& pairing : pairings_) {
      if (&pairing != pairings_.data() && !(learner_ && claims(pairing))) continue;
      for (const Parameter& parameter :
           learner_ ? pairing.learner->about.parameters : pairing.environment->about.parameters) {
        for (const Value& value : extremes_of(parameter)) {
          const std::string fault = guarded([&] { return with_value(pairing, parameter.name, value); }, 2);
          const std::string setting = fmt::format("{}={}", parameter.name, to_text(value));
          if (fault.starts_with("it did not finish")) {
            notes.insert(setting + " is too slow to try");
          } else if (fault.find(" diverged: ") != std::string::npos) {
            notes.insert(setting + " diverges");
          } else if (!fault.empty()) {
            result = {result.check, Grade::fail, fmt::format("{}, {}: {}", partner(pairing), setting, fault),
                      "Narrow the range with .within(low, high), handle that value, or throw ParameterError "
                      "for it."};
          }
        }
      }
    }
    if (result.grade == Grade::pass && !notes.empty())
      result = {result.check, Grade::note, fmt::to_string(fmt::join(notes, "; "))};
    results_.push_back(result);
  }

  [[nodiscard]] std::string with_value(const Pairing& pairing, const std::string& name,
                                       const Value& value) const {
    Job job = pairing.job;
    (learner_ ? job.learner : job.environment).parameters.values[name] = value;
    const std::optional<Pairing> changed = shortened(job, 2, 10);
    if (changed && changed->job.practice > 10 * pairing.job.practice + 1000) return "it did not finish";
    return changed ? trials::runs(*changed) : "";
  }

  void beats_random() {
    constexpr int most_episodes = 200;
    CheckResult result{"it beats random where it claims to", Grade::note, "it claims no world in `tuned_on`"};
    for (const Pairing& brief : pairings_) {
      if (!claims(brief) || result.grade == Grade::fail) continue;
      const Pairing pairing({*example_of(brief.job.environment.type), component_,
                             std::min(most_episodes, brief.environment->about.episodes)},
                            cache_);
      const std::optional<Pairing> baseline = baseline_for(pairing.job, cache_);
      const std::string fault = baseline ? guarded([&] { return trials::beats(pairing, *baseline); }, 120)
                                         : "no baseline that acts by chance fits that world";
      result = {result.check};
      if (fault.empty()) continue;
      result = {result.check, Grade::fail, partner(pairing) + ": " + fault,
                "Check the rule's sign, tune its defaults with {tune: auto}, or take that world out of "
                "`tuned_on`."};
    }
    Texts untried = learner_type(component_.type).about.tuned_on;
    for (const Pairing& brief : pairings_) std::erase(untried, brief.job.environment.type);
    if (result.grade != Grade::fail && !untried.empty()) {
      result = {result.check, Grade::note,
                fmt::format("not tried on {}: no such world is loaded, or it does not fit",
                            fmt::join(untried, ", "))};
    }
    results_.push_back(result);
  }

  const Component& component_;
  bool learner_;
  std::shared_ptr<Cache> cache_ = std::make_shared<Cache>();
  std::vector<Pairing> pairings_;
  std::vector<CheckResult> results_;
};

const char* word_for(Grade grade) {
  return grade == Grade::pass ? "pass" : grade == Grade::note ? "note" : "fail";
}

}  // namespace

std::vector<CheckResult> check(const Component& component) { return Checker(component).run(); }

bool passes(const std::vector<CheckResult>& results) {
  return std::ranges::count(results, Grade::fail, &CheckResult::grade) == 0;
}

std::string check_text(const std::vector<CheckResult>& results) {
  std::string text;
  for (const CheckResult& result : results) {
    text += fmt::format("{}  {}\n", word_for(result.grade), result.check);
    if (!result.detail.empty()) text += fmt::format("      {}\n", result.detail);
    if (!result.mend.empty()) text += fmt::format("      Fix: {}\n", result.mend);
  }
  return text;
}

std::string check_json(const std::string& name, const std::vector<CheckResult>& results) {
  Json checks = Json::array();
  for (const CheckResult& result : results) {
    checks.push_back({{"check", result.check},
                      {"verdict", word_for(result.grade)},
                      {"detail", result.detail},
                      {"mend", result.mend}});
  }
  return dumped({{"name", name}, {"passed", passes(results)}, {"checks", checks}}, 2) + "\n";
}

}  // namespace metahill
