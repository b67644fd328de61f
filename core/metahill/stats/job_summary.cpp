#include "metahill/stats/job_summary.hpp"

#include <map>
#include <unordered_map>

#include <fmt/format.h>

namespace metahill {
namespace {

/// How often the runs got one held-out row right.
struct RowScore {
  int correct_class = 0, right = 0, tested = 0;

  [[nodiscard]] double share() const { return static_cast<double>(right) / tested; }
};

/// Over the runs up to that seed, in the order in which the rows first appear.
std::vector<RowScore> row_scores(const Results& results, const Job& job, int seeds) {
  std::vector<RowScore> scores;
  std::unordered_map<std::uint32_t, std::size_t> places;
  results.for_each_run(job, seeds, Detail::episodes, [&](const Run& run) {
    for (const auto& [row, correct, predicted] : run.predictions) {
      const auto [place, is_new] = places.try_emplace(row, scores.size());
      if (is_new) scores.push_back({correct});
      scores[place->second].right += predicted == correct ? 1 : 0;
      ++scores[place->second].tested;
    }
  });
  return scores;
}

/// The metric is the mean of the classes' shares, or the share of all rows as if they were of one class.
TestRows test_rows(const std::vector<RowScore>& scores, Metric::Scores by, const Design& design) {
  struct Class {
    double rows = 0, right = 0;
  };
  const auto class_of = [&](const RowScore& row) {
    return by == Metric::Scores::classes ? row.correct_class : 0;
  };
  std::map<int, Class> classes;
  for (const RowScore& row : scores) {
    ++classes[class_of(row)].rows;
    classes[class_of(row)].right += row.share();
  }
  TestRows rows;
  double squared_weights = 0;
  for (const RowScore& row : scores) {
    const Class& own = classes[class_of(row)];
    const double weight = 1 / (own.rows * static_cast<double>(classes.size()));
    squared_weights += weight * weight;
    if (design.fixed_test) rows.effects.push_back(weight * (row.share() - own.right / own.rows));
  }
  // Where runs split the table anew, each of its rows is held out at some time.
  const double table_to_test = design.overlap > 0 ? 1 + 1 / design.overlap : 1;
  if (!scores.empty()) rows.count = table_to_test / squared_weights;
  return rows;
}

void add_test_rows(const Results& results, const Job& job, std::vector<Sample>& samples) {
  std::vector<RowScore> scores;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    Sample& sample = samples[i];
    const Design& design = sample.design;
    if (job.metrics[i].scores == Metric::Scores::nothing || sample.seeds.empty()) continue;
    if (!design.fixed_test && design.overlap == 0) continue;
    if (scores.empty())
      scores = row_scores(results, job, design.fixed_test ? sample.seeds.back() : sample.seeds.front());
    sample.rows = test_rows(scores, job.metrics[i].scores, design);
  }
}

}  // namespace

void for_each_ok_run(const Results& results, const Job& job, Detail detail,
                     const std::function<void(const Run&)>& visit) {
  results.for_each_run(job, last_seed(results.plan(), job), detail, [&](const Run& run) {
    if (run.status == Status::ok) visit(run);
  });
}

JobSummary::JobSummary(const Results& results, const Job& job, int seeds) {
  constexpr int most_failures = 5;
  for (const Metric& metric : job.metrics) samples.push_back({design_of(job, metric)});
  results.for_each_run(job, seeds, Detail::metrics, [&](const Run& run) {
    ++runs;
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i].add(run.seed, run.metrics[i]);
    if (run.status == Status::ok) {
      if (run.total_steps < job.first_update) ++never_updated;
      return;
    }
    failed_seeds.push_back(run.seed);
    if (++failed <= most_failures)
      failures.push_back(fmt::format("seed {} {}: {}", run.seed, name_of(run.status), run.message));
  });
  add_test_rows(results, job, samples);
  for (std::size_t i = 0; i < samples.size(); ++i) means.push_back(mean_of(samples[i], job.metrics[i]));
}

bool is_evaluated(const Job& job, const Metric& metric) {
  if (!job.evaluation.wanted() || metric.of_training) return false;
  return metric.from == Metric::From::measure ||
         (metric.from == Metric::From::mean && job.evaluation.episodes > 0);
}

}  // namespace metahill
