#pragma once

#include <string>
#include <vector>

#include "metahill/runner/instances.hpp"
#include "metahill/runner/state.hpp"

namespace metahill::testing {

using Given = decltype(Parameters::values);

inline Job job_of(const std::string& environment, const std::string& learner,
                  const Given& learner_values = {}, const Given& environment_values = {}) {
  return {.environment = {environment, {environment_values}}, .learner = {learner, {learner_values}}};
}

/// One learner and one world, each of a single run, for a test to drive by hand.
struct BenchTop {
  explicit BenchTop(const Job& job) : pairing(job) { feedback.next = &next; }

  void act() { learner->act(percept, action, random); }
  void learn() { learner->learn(percept, feedback, random); }

  void begin() {
    world->begin_run(true, 1, random);
    world->begin_episode(true, 0, random);
    world->observe(percept);
  }
  Outcome step(const std::vector<float>& move) {
    const float outcome = world->step(move, feedback, random);
    world->observe(percept);
    return static_cast<Outcome>(outcome);
  }

  /// The first `count` values of a field.
  std::vector<float> get(std::string_view name, std::size_t count) {
    std::vector<float> values;
    for_each_field(*learner, 0, [&](const Field& field) {
      if (field.name == name) values.assign(field.first, field.first + std::min(count, field.size));
    });
    return values;
  }
  void set(std::string_view name, const std::vector<float>& first_values) {
    for_each_field(*learner, 0, [&](const Field& field) {
      for (std::size_t i = 0; field.name == name && i < first_values.size(); ++i) field[i] = first_values[i];
    });
  }

  Pairing pairing;
  std::unique_ptr<Learner> learner = make_learner<float>(pairing, 0);
  std::unique_ptr<Environment> world = pairing.environment->make(environment_setup(pairing, false));
  Percept percept = make_percept<float>(pairing.offer, pairing.needs), next = percept;
  Feedback feedback = make_feedback<float>(pairing.offer, pairing.needs);
  std::vector<float> action = std::vector<float>(pairing.offer.action.size());
  Random random{1};
};

}  // namespace metahill::testing
