#include "metahill/prose/ranking.hpp"

#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace metahill {
namespace {

std::string some_of(const Texts& items) {
  constexpr std::size_t most = 6;
  const std::span<const std::string> shown = std::span(items).first(std::min(most, items.size()));
  return fmt::format("{}{}", fmt::join(shown, "; "),
                     items.size() > most ? fmt::format("; and {} more", items.size() - most) : "");
}

void say_what_is_established(const Analysis& analysis, Ranking& ranking) {
  const Plan& plan = analysis.plan;
  if (ranking.comparisons.empty()) return;
  const auto title = [&](int cell) { return plan.learners[plan.cells[cell].learner].title; };
  const std::size_t family = analysis.family_size(ranking.ranked.size());
  const int needed = static_cast<int>(std::floor(std::log2(40.0 * static_cast<double>(family)))) + 1;
  if (std::ranges::max(ranking.comparisons, {}, &Comparison::pairs).pairs < needed) {
    ranking.sentences.push_back(
        fmt::format("There are too few runs for any test to succeed: {} need{} at least {} seeds.",
                    family == 1 ? "one comparison" : fmt::format("{} comparisons", family),
                    family == 1 ? "s" : "", needed));
    return;
  }
  Texts open;
  for (const Comparison& comparison : ranking.comparisons) {
    if (!comparison.established()) open.push_back(title(comparison.a) + " against " + title(comparison.b));
  }
  const bool all_pairs = !plan.reference && ranking.ranked.size() <= Analysis::most_compared_in_pairs;
  if (!all_pairs) {
    const std::string anchor = title(ranking.comparisons[0].b);
    ranking.sentences.push_back(fmt::format("Each is tested only against {}.", anchor));
    if (open.size() > 3) {
      ranking.sentences.push_back(fmt::format("For {} of {}, the difference is not established.", open.size(),
                                              ranking.comparisons.size()));
      return;
    }
  }
  ranking.sentences.push_back(open.empty() ? "Every tested difference is established."
                                           : "Not established: " + some_of(open) + ".");
}

std::string stuck_runs(const Sample& sample) {
  std::vector<double> values = sample.values;
  if (values.size() < 5) return "";
  std::ranges::sort(values, std::greater());
  const std::size_t few = (values.size() + 9) / 10;
  const double all = mean(values);
  const double others = mean(std::span(values).subspan(few));
  if (values.back() <= 0 || all < 1.5 * others) return "";
  return fmt::format(
      "A few stuck runs dominate its mean: without the highest {} it is {}, and the median is {}.", few,
      rounded(others), rounded(median(values)));
}

std::string time_outs(const Analysis& analysis, int cell) {
  const Job& job = analysis.plan.cells[cell].job;
  if (job.metric("timeout_rate") == nullptr || job.metric(job.headline)->series != "steps") return "";
  if (!(analysis.mean(cell, "timeout_rate").value > 0)) return "";
  Metric in_window = *job.metric(job.headline);
  in_window.series = "timeout";
  Sample rates;
  analysis.results.for_each_run(job, analysis.plan.seeds, Detail::episodes, [&](const Run& run) {
    if (run.status == Status::ok) rates.add(run.seed, reduce(job, run, in_window));
  });
  const double rate = mean(rates.values);
  const double limit = job.environment.parameters.real("max_steps");
  if (rate * limit < 0.05 * analysis.mean(cell, job.headline).value) return "";
  return fmt::format(
      "{}% of the measured episodes timed out and count as {} steps, so its figures are lower bounds, and "
      "its rank "
      "may rest on the time-out.",
      rounded(100 * rate, 2), limit);
}

void note_tuning(const Tuning& tuning, Texts& notes) {
  if (!tuning.winner) {
    notes.emplace_back(tuning.decided ? "Every setting had a tuning run that diverged or failed, so none won."
                                      : "Its tuning is unfinished.");
    return;
  }
  const std::vector<Setting>& winner = tuning.candidates[*tuning.winner].values;
  notes.push_back(fmt::format("Tuned to {}: the best of {} settings on {} other seeds.", label_of(winner),
                              tuning.candidates.size(), tuning.seeds));
  for (std::size_t axis = 0; axis < winner.size(); ++axis) {
    if (!std::holds_alternative<double>(winner[axis].value)) continue;
    const auto tried = [&](auto compare) {
      return std::ranges::any_of(tuning.candidates, [&](const Candidate& other) {
        return compare(other.values[axis].value, winner[axis].value);
      });
    };
    if (tried(std::less()) == tried(std::greater())) continue;
    notes.push_back(fmt::format("The winning {} is at the edge of its range; a better value may lie beyond.",
                                winner[axis].parameter));
  }
}

std::string with_commas(std::int64_t number) { return fmt::to_string(fmt::group_digits(number)); }

}  // namespace

Ranking::Ranking(const Analysis& analysis, std::size_t environment) {
  const Plan& plan = analysis.plan;
  if (const Job* job = plan.any_job_on(environment)) metric = *job->metric(job->headline);
  ranked = analysis.ranking(environment, metric.name);
  comparisons = analysis.comparisons(environment, metric.name);
  for (const Cell& cell : plan.cells_on(environment)) {
    const auto index = static_cast<int>(&cell - plan.cells.data());
    if (std::ranges::count(ranked, index) == 0) unranked.push_back(index);
  }
  if (ranked.empty()) return;
  const auto place = [&](int cell) {
    return fmt::format("{} ({})", plan.learners[plan.cells[cell].learner].title,
                       rounded(analysis.mean(cell, metric.name).value));
  };
  if (metric.better != Better::neither && ranked.size() > 1) {
    sentences.push_back(fmt::format("{} comes first, then {}{}.", place(ranked[0]), place(ranked[1]),
                                    ranked.size() > 2 ? "; " + place(ranked.back()) + " is last" : ""));
  }
  say_what_is_established(analysis, *this);
  if (plan.seeds == 1) sentences.emplace_back("One run is too few for an interval.");
  if (plan.seeds > 1 && plan.seeds < 5)
    sentences.emplace_back("With so few runs, the intervals hold only if runs are normally distributed.");
}

Texts notes_on(const Analysis& analysis, int cell) {
  const Cell& own = analysis.plan.cells[cell];
  if (!own.applicable) return {"not applicable"};
  const JobSummary& summary = analysis.cells[cell];
  Texts notes;
  if (summary.failed > 0) {
    notes.push_back(
        fmt::format("{} of {} runs diverged or failed, and its figures are of the others only ({}{}).",
                    summary.failed, summary.runs, fmt::join(summary.failures, "; "),
                    summary.failed > std::ssize(summary.failures) ? "; ..." : ""));
  }
  if (own.job.metric(own.job.headline)->better == Better::lower)
    notes.push_back(stuck_runs(analysis.sample(cell, own.job.headline)));
  notes.push_back(time_outs(analysis, cell));
  for (const Metric& metric : own.job.metrics) {
    const auto short_of_one = std::ranges::count_if(analysis.sample(cell, metric.name).values,
                                                    [](double value) { return value < 1; });
    if (!metric.shortfall.empty() && short_of_one > 0)
      notes.push_back(fmt::format("{} of {} runs {}.", short_of_one, summary.runs, metric.shortfall));
  }
  if (own.tuning) note_tuning(*own.tuning, notes);
  if (own.untuned) notes.emplace_back("Untuned: its defaults were chosen for another world.");
  if (!own.job.learns) notes.emplace_back("Its learning is switched off.");
  notes.insert(notes.end(), own.job.caveats.begin(), own.job.caveats.end());
  if (own.job.practice > 0) {
    notes.push_back(
        fmt::format("Its runs share {} from practice, so its interval is conditional on {}.",
                    own.job.groups == 1 ? "one network" : fmt::format("{} networks", own.job.groups),
                    own.job.groups == 1 ? "it" : "them"));
  }
  std::erase(notes, "");
  return notes;
}

std::string told(const Job& job) {
  const std::string channels = job.told.empty() ? "nothing" : fmt::to_string(fmt::join(job.told, ", "));
  return job.practice == 0 ? channels
                           : fmt::format("{}; {} practice moves", channels, with_commas(job.practice));
}

std::string unfinished_note(const Results& results) {
  const std::int64_t missing = results.missing_runs();
  if (missing == 0) return "";
  const Shard shard = results.shard();
  return fmt::format("The study is unfinished: {} runs are missing. {}", with_commas(missing),
                     shard.count > 1 ? fmt::format("This is shard {} of {}; `metahill merge` joins them.",
                                                   shard.index, shard.count)
                                     : "Unless it is still running, repeat `metahill run`.");
}

std::string methods_paragraph(const Analysis& analysis) {
  const Plan& plan = analysis.plan;
  Texts worlds;
  for (std::size_t e = 0; e < plan.environments.size(); ++e) {
    const Job* job = plan.any_job_on(e);
    if (job == nullptr) continue;
    worlds.push_back(fmt::format("on {}, a run has {} {}s and is measured by {} ({})",
                                 plan.environments[e].title, job->episodes, job->episode_noun, job->headline,
                                 job->metric(job->headline)->meaning));
  }
  const auto tuned =
      std::ranges::find_if(plan.cells, [](const Cell& cell) { return cell.tuning.has_value(); });
  const char* interval = plan.seeds < 5       ? "Student's t"
                         : plan.seeds <= 1000 ? "bootstrap-t, 2,048 resamples"
                                              : "Cornish-Fisher corrected t";
  return fmt::format(
      "Each learner was run {} times on each environment (study seed {}); {}. Runs with the same seed met "
      "the same tasks. {}"
      "The unit of analysis is the run. We report means with 95% intervals ({}). Differences are paired by "
      "seed and tested by a "
      "two-sided sign-flip test, Holm-adjusted within each environment and metric {}, at the 5% level. An "
      "episode that timed out "
      "counts as the time limit. {} runs diverged or failed; such runs are counted, and left out of means. "
      "Software: {}.",
      plan.seeds, plan.seed, some_of(worlds),
      tuned == plan.cells.end()
          ? "No parameter was tuned within this study. "
          : fmt::format(
                "Tuned parameters were chosen for each environment by grid search on {} separate seeds. ",
                tuned->tuning->seeds),
      interval,
      plan.reference ? "over the comparisons with " + plan.learners[*plan.reference].title : "over all pairs",
      std::accumulate(analysis.cells.begin(), analysis.cells.end(), 0,
                      [](int sum, const JobSummary& cell) { return sum + cell.failed; }),
      analysis.results.build());
}

}  // namespace metahill
