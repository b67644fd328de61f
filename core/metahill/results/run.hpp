#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "metahill/api/outcome.hpp"
#include "metahill/study/job.hpp"

namespace metahill {

/// An episode in four bytes, as the runner's loop writes it.
struct Episode {
  static constexpr unsigned outcome_bits = 3;
  std::uint32_t packed = 0;

  static constexpr Episode of(std::uint32_t steps, Outcome outcome) {
    return {steps << outcome_bits | static_cast<std::uint32_t>(outcome)};
  }
  [[nodiscard]] constexpr std::uint32_t steps() const { return packed >> outcome_bits; }
  [[nodiscard]] constexpr Outcome outcome() const {
    return static_cast<Outcome>(packed % (1U << outcome_bits));
  }
  /// In 32 bits throughout, so that a loop of these vectorises well.
  [[nodiscard]] constexpr bool is(Outcome wanted) const {
    return packed % (1U << outcome_bits) == static_cast<std::uint32_t>(wanted);
  }
  constexpr bool operator==(const Episode&) const = default;
};

/// `diverged`: an action or a weight stopped being finite. `failed`: a component threw, crashed or hung.
enum class Status : std::uint8_t { ok, diverged, failed };

[[nodiscard]] std::string_view name_of(Status status);

struct Checkpoint {
  int trained = 0;                 ///< episodes before the copy was taken
  std::vector<double> metrics;     ///< in the order of Job::metrics; NaN where there is none
  std::int64_t steps_trained = 0;  ///< in format 1, known only from Detail::episodes on
};

/// All that is kept of one run.
struct Run {
  int seed = 0;  ///< counts from 1
  Status status = Status::ok;
  std::string message;           ///< the cause, unless it is ok
  std::int64_t total_steps = 0;  ///< also those of a last episode that was cut, by the budget or by diverging
  std::vector<double> metrics;   ///< in the order of Job::metrics; NaN unless it is ok
  std::vector<Episode> episodes;  ///< fewer than Job::episodes if it diverged, or its world ended it early
  std::vector<float> series;      ///< episode by episode, a value for each of Job::series
  std::vector<Checkpoint> checkpoints;
  std::vector<float> state;  ///< the learner's fields at the end, one after another
  std::vector<Prediction> predictions;
};

[[nodiscard]] Run failed_run(const Job& job, int seed, const std::string& cause);
/// Marks a run as not ok, which leaves it no metrics.
void disqualify(Run& run, Status status, std::string cause);

/// One of the fields that make up Run::state. Its values lie goal by goal, then row by row.
struct FieldLayout {
  std::string name;
  bool learned = true;
  std::size_t size = 0;
  std::vector<std::string> goals, rows, columns;  ///< each may be empty
};

/// A series' value in each episode; see Metric::series for the names.
[[nodiscard]] std::vector<double> series_of(const Job& job, const Run& run, std::string_view series);

/// Those of a last episode that did not end.
[[nodiscard]] std::int64_t steps_cut_short(const Run& run);
/// The episodes that the run began: one more than it ended, if the last was cut.
[[nodiscard]] int episodes_begun(const Run& run);

/// The value of a metric that comes from a series.
[[nodiscard]] double reduce(const Job& job, const Run& run, const Metric& metric);

}  // namespace metahill
