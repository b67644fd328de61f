#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace metahill {

enum class Better { lower, higher, neither };

/// One number for each run.
struct Metric {
  enum class From {
    mean,       ///< of a series over all episodes
    late_mean,  ///< over the last fifth of them
    last,       ///< its value in the last episode
    measure,    ///< set by a component's `measure` when the run ends
    evaluation  ///< the metric that `series` names, in the run's last evaluation
  };
  /// The share of predictions that are right: among all rows, or in each class and then averaged.
  enum class Scores { nothing, rows, classes };

  std::string name;
  std::string meaning;
  Better better = Better::lower;
  From from = From::measure;
  /// "steps", "timeout" (1 or 0), "score" (success 1, draw 1/2, else 0), "return", or one of World::series.
  std::string series;
  /// What it cannot pass, and so neither can its interval.
  double least = -std::numeric_limits<double>::infinity(), most = std::numeric_limits<double>::infinity();
  /// For a share that should be 1: what to say of the runs that fall short, such as "did not converge".
  std::string shortfall;
  /// If it scores the run's predictions, its interval allows for the held-out rows being only a sample.
  Scores scores = Scores::nothing;
  bool of_training = false;  ///< it counts what happened in training, so an evaluation does not have it

  /// A measured one from 0 to 1, such as an accuracy.
  static Metric share(std::string name, std::string meaning, Better better = Better::higher) {
    return {std::move(name), std::move(meaning), better, From::measure, "", 0, 1};
  }
};

/// steps, late_steps and timeout_rate.
[[nodiscard]] std::vector<Metric> control_metrics();

/// return and late_return.
[[nodiscard]] std::vector<Metric> return_metrics();

/// A frozen learner's answer on one held-out row. Classes count from 0; -1 is an answer that names none.
struct Prediction {
  std::uint32_t row = 0;
  std::int32_t correct = 0, predicted = 0;
};

/// Receives the values of the metrics that come From::measure.
class Measures {
 public:
  Measures(std::span<const Metric> metrics, std::span<double> values,
           std::vector<Prediction>* predictions = nullptr)
      : metrics_(metrics), values_(values), predictions_(predictions) {}

  /// Throws if no such metric was declared.
  void set(std::string_view name, double value);
  void predict(std::uint32_t row, int correct, int predicted) {
    if (predictions_ != nullptr) predictions_->push_back({row, correct, predicted});
  }

 private:
  std::span<const Metric> metrics_;
  std::span<double> values_;
  std::vector<Prediction>* predictions_;
};

}  // namespace metahill
