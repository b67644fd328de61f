#include "envs/common/classification.hpp"

#include <algorithm>

namespace metahill {

World Classification::world_of(std::string kind, Texts senses, Texts classes, bool has_test_rows) {
  World world{
      .kind = std::move(kind),
      .offer = {.channels = {Channel::senses, Channel::teacher},
                .action = {ActionKind::label, std::move(classes)},
                .senses = std::move(senses)},
      .metrics = {Metric::share("train_accuracy", "share of the training rows that a frozen copy gets right"),
                  Metric::share("converged", "1 if it gets every training row right"),
                  {.name = "mistakes", .meaning = "in all of training", .least = 0},
                  Metric::share("majority_rate", "the accuracy of always naming the commonest training class",
                                Better::neither)},
      .headline = has_test_rows ? "test_accuracy" : "train_accuracy",
      .curve = "error_rate",
      .episode_noun = "epoch",
      .series = {"error_rate"}};
  world.metrics[1].shortfall =
      "did not converge: they stopped at the last epoch with training rows still wrong";
  if (has_test_rows)
    world.metrics.insert(
        world.metrics.begin(),
        Metric::share("test_accuracy", "share of the held-out rows that a frozen copy gets right"));
  return world;
}

void Classification::begin_episode(bool /*starting*/, float /*trained*/, Random& tasks) {
  if (order_.empty()) order_ = training;
  if (shuffled) tasks.shuffle(order_);
  position_ = 0;
  earlier_mistakes_ += std::exchange(mistakes_, 0);
}

void Classification::observe(Percept& percept) {
  const std::span<const std::uint32_t> rows =
      std::span(order_).subspan(std::min(position_, order_.size() - 1));
  correct_ = static_cast<float>(present(rows, percept.senses));
}

float Classification::step(std::span<const float> action, Feedback& feedback, Random& /*noise*/) {
  feedback.moved[0] = action[0];
  mistakes_ += static_cast<int>(action[0] != correct_);
  return code(++position_ == training.size() ? Outcome::completed : Outcome::running);
}

bool Classification::end_episode(bool /*ending*/, std::span<float> series) {
  series[0] = static_cast<float>(mistakes_) / static_cast<float>(position_);
  return mistakes_ == 0 && position_ == training.size();
}

template <class Visit>
void Classification::examine(Probe& learner, std::span<const std::uint32_t> rows, Visit visit) {
  Percept& percept = learner.percept();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int correct = present(rows.subspan(i), percept.senses);
    if (!percept.teacher.empty()) percept.teacher[0] = static_cast<float>(correct);
    visit(correct, learner.act()[0]);
  }
}

void Classification::measure(int /*lane*/, Probe& learner, Measures& measures) {
  std::vector<double> counts(classes_.size());
  double right = 0;
  examine(learner, training, [&](int correct, float answer) {
    ++counts[correct];
    right += answer == static_cast<float>(correct) ? 1 : 0;
  });
  const auto rows = static_cast<double>(training.size());
  const auto commonest = std::ranges::max_element(counts) - counts.begin();
  measures.set("train_accuracy", right / rows);
  measures.set("converged", right == rows ? 1 : 0);
  measures.set("mistakes", static_cast<double>(mistakes()));
  measures.set("majority_rate", counts[commonest] / rows);
  if (test.empty()) return;
  double common = right = 0;
  examine(learner, test, [&](int correct, float answer) {
    common += correct == commonest ? 1 : 0;
    right += answer == static_cast<float>(correct) ? 1 : 0;
  });
  measures.set("test_accuracy", right / static_cast<double>(test.size()));
  measures.set("majority_rate", common / static_cast<double>(test.size()));
}

}  // namespace metahill
