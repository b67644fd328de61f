#include "envs/common/classification.hpp"

#include <algorithm>
#include <numeric>

namespace metahill {
namespace {

/// For each class, its rows and how many of them were answered rightly.
class Tally {
 public:
  explicit Tally(std::span<const Prediction> answers) : total_(static_cast<double>(answers.size())) {
    for (const Prediction& answer : answers) {
      const auto index = static_cast<std::size_t>(answer.correct);
      if (index >= rows_.size()) {
        rows_.resize(index + 1);
        right_.resize(index + 1);
      }
      ++rows_[index];
      right_[index] += answer.predicted == answer.correct ? 1 : 0;
    }
  }

  [[nodiscard]] double accuracy() const {
    return std::accumulate(right_.begin(), right_.end(), 0.0) / total_;
  }
  [[nodiscard]] std::size_t classes() const { return rows_.size() - std::ranges::count(rows_, 0); }
  [[nodiscard]] std::size_t commonest() const { return std::ranges::max_element(rows_) - rows_.begin(); }
  [[nodiscard]] double share_of(std::size_t index) const {
    return index < rows_.size() ? rows_[index] / total_ : 0;
  }

  [[nodiscard]] double balanced_accuracy() const {
    double sum = 0;
    for (std::size_t index = 0; index < rows_.size(); ++index)
      sum += right_[index] / std::max(1.0, rows_[index]);
    return sum / static_cast<double>(classes());
  }

 private:
  double total_;
  std::vector<double> rows_, right_;
};

}  // namespace

World Classification::world_of(std::string kind, Texts senses, Texts classes, bool has_test_rows) {
  World world{
      .kind = std::move(kind),
      .offer = {.channels = {Channel::senses, Channel::teacher},
                .action = {ActionKind::label, std::move(classes)},
                .senses = std::move(senses)},
      .metrics = {Metric::share("train_accuracy", "share of the training rows that a frozen copy gets right"),
                  Metric::share("converged", "1 if it gets every training row right"),
                  {.name = "mistakes", .meaning = "in all of training", .least = 0, .of_training = true},
                  Metric::share("majority_rate", "the accuracy of always naming the commonest training class",
                                Better::neither)},
      .headline = has_test_rows ? "test_accuracy" : "train_accuracy",
      .curve = "error_rate",
      .episode_noun = "epoch",
      .series = {"error_rate"}};
  world.metrics[1].shortfall =
      "did not converge: they stopped at the last epoch with training rows still wrong";
  if (has_test_rows) {
    world.metrics.insert(
        world.metrics.begin(),
        {Metric::share("test_accuracy", "share of the held-out rows that a frozen copy gets right"),
         Metric::share("balanced_accuracy", "that share within each class, averaged over the classes")});
    world.metrics[0].scores = Metric::Scores::rows;
    world.metrics[1].scores = Metric::Scores::classes;
  }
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

// A rule that also changes weights when it is right may have unlearned a row since.
bool Classification::is_mastered(int /*lane*/, Probe& learner) {
  return Tally(examine(learner, training)).accuracy() == 1;
}

bool Classification::carry(Carry& carry) {
  carry(order_, mistakes_, earlier_mistakes_);
  return true;
}

std::vector<Prediction> Classification::examine(Probe& learner, std::span<const std::uint32_t> rows) {
  Percept& percept = learner.percept();
  std::vector<Prediction> answers(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int correct = present(rows.subspan(i), percept.senses);
    if (!percept.teacher.empty()) percept.teacher[0] = static_cast<float>(correct);
    const float answer = learner.act()[0];
    const bool names_class =
        answer >= 0 && answer < static_cast<float>(classes_.size()) && answer == floor(answer);
    answers[i] = {rows[i], correct, names_class ? static_cast<int>(answer) : -1};
  }
  return answers;
}

void Classification::measure(int /*lane*/, Probe& learner, Measures& measures) {
  const Tally trained(examine(learner, training));
  const std::size_t commonest = trained.commonest();
  measures.set("train_accuracy", trained.accuracy());
  measures.set("converged", trained.accuracy() == 1 ? 1 : 0);
  measures.set("mistakes", static_cast<double>(mistakes()));
  measures.set("majority_rate", trained.share_of(commonest));
  if (test.empty()) return;

  const std::vector<Prediction> answers = examine(learner, test);
  const Tally tested(answers);
  measures.set("test_accuracy", tested.accuracy());
  measures.set("majority_rate", tested.share_of(commonest));
  if (tested.classes() >= classes_to_test) measures.set("balanced_accuracy", tested.balanced_accuracy());
  for (const Prediction& answer : answers) {
    if (const auto number = number_for_users(answer.row))
      measures.predict(*number, answer.correct, answer.predicted);
  }
}

}  // namespace metahill
