#pragma once

#include <cmath>
#include <functional>
#include <map>
#include <stdexcept>

#include "metahill/check/bench_top.hpp"

namespace metahill::testing {

using Floats = std::vector<float>;

/// Stands in for a learner whose answers and fields a test dictates, so that a world's scores are known.
class Scripted final : public Probe {
 public:
  using Answer = std::function<Floats(const Floats& senses)>;
  using Fields = std::map<std::string, Floats, std::less<>>;

  Scripted(Percept percept, Answer answer, Fields fields)
      : percept_(std::move(percept)), answer_(std::move(answer)), fields_(std::move(fields)) {}

  Percept& percept() override { return percept_; }
  std::span<const float> act() override { return action_ = answer_(percept_.senses); }
  Floats field(std::string_view name) override {
    const auto found = fields_.find(name);
    return found == fields_.end() ? Floats() : found->second;
  }
  Learner& learner() override { throw std::logic_error("a script has no learner"); }

 private:
  Percept percept_;
  Answer answer_;
  Fields fields_;
  Floats action_;
};

/// What the world measures of such a learner, by name.
inline std::map<std::string, double> measured(BenchTop& top, const Scripted::Answer& answer,
                                              const Scripted::Fields& fields = {}) {
  const std::vector<Metric>& metrics = top.pairing.world.metrics;
  std::vector<double> values(metrics.size(), NAN);
  Measures measures(metrics, values);
  Scripted learner(top.percept, answer, fields);
  top.world->measure(0, learner, measures);
  std::map<std::string, double> named;
  for (std::size_t i = 0; i < metrics.size(); ++i) named[metrics[i].name] = values[i];
  return named;
}

/// What the world showed and taught at one step.
struct Lesson {
  Floats senses, correct;
};

/// Plays episodes from the start of a run, always answering 0.
inline std::vector<Lesson> lessons_of(BenchTop& top, int episodes = 1) {
  std::vector<Lesson> lessons;
  top.begin();
  for (int episode = 0; episode < episodes; ++episode) {
    if (episode > 0) top.world->begin_episode(true, static_cast<float>(episode), top.random);
    top.world->observe(top.percept);
    do {
      top.world->teach(lessons.emplace_back(Lesson{top.percept.senses, top.action}).correct);
    } while (top.step(top.action) == Outcome::running);
  }
  return lessons;
}

/// The series of the episode that has just been played.
inline Floats series_of(BenchTop& top) {
  Floats series(top.pairing.world.series.size());
  top.world->end_episode(true, series);
  return series;
}

}  // namespace metahill::testing
