#include "metahill/prose/methods.hpp"

#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/prose/sentences.hpp"
#include "metahill/prose/tuning_notes.hpp"

namespace metahill {
namespace {

/// "500 episodes", or "up to 50 epochs (runs stopped after 2 to 6)".
std::string length_of_runs(const Analysis& analysis, std::size_t environment, const Job& job) {
  if (job.steps > 0) return fmt::format("{} steps", fmt::group_digits(job.steps));
  std::size_t fewest = job.episodes;
  std::size_t most = 0;
  for (const Cell& cell : analysis.plan.cells_on(environment)) {
    if (cell.job.imported) continue;
    for_each_ok_run(analysis.results, cell.job, Detail::episodes, [&](const Run& run) {
      fewest = std::min(fewest, run.episodes.size());
      most = std::max(most, run.episodes.size());
    });
  }
  std::string budget = fmt::format("{} {}s", fmt::group_digits(job.episodes), job.episode_noun);
  if (std::cmp_equal(fewest, job.episodes)) return budget;
  return fmt::format("up to {} (runs stopped after {})", budget,
                     fewest == most ? std::to_string(most) : fmt::format("{} to {}", fewest, most));
}

/// A sentence for each way in which the study's runs are not independent or not paired.
Texts allowances(const Plan& plan) {
  Texts sentences;
  const auto say = [&](const std::string& sentence) {
    if (std::ranges::count(sentences, sentence) == 0) sentences.push_back(sentence);
  };
  for (const Cell& cell : plan.cells) {
    const Design design = design_of(cell.job);
    if (design.groups > 1)
      say(fmt::format("Runs that share one {} count as one observation.",
                      cell.job.shared.empty() ? "group" : cell.job.shared));
    if (design.overlap > 0)
      say("Where runs split the same rows anew, the variance has Nadeau and Bengio's correction for held-out "
          "scores, and the jackknife's for other figures.");
    if (design.fixed_test)
      say("Where all runs are tested on the same rows, the variance over those rows is added.");
    if (design.imported) say("Imported runs are compared unpaired, with Welch's degrees of freedom.");
  }
  return sentences;
}

}  // namespace

std::string methods_paragraph(const Analysis& analysis) {
  const Plan& plan = analysis.plan;
  Texts worlds;
  bool counts_steps = false;
  for (std::size_t e = 0; e < plan.environments.size(); ++e) {
    const Job* job = plan.any_job_on(e);
    if (job == nullptr) continue;
    const Metric& headline = *job->metric(job->headline);
    counts_steps = counts_steps || headline.series == "steps";
    worlds.push_back(fmt::format("on {}, a run has {} and is measured by {} ({})", plan.environments[e].title,
                                 length_of_runs(analysis, e, *job), headline.name, headline.meaning));
  }
  Texts sentences{
      fmt::format("Each learner was run {} times on each environment{} (study seed {}); {}.", plan.seeds,
                  std::ranges::all_of(plan.cells, &Cell::applicable) ? "" : " that it was given", plan.seed,
                  some_of(worlds)),
      "Runs with the same seed met the same tasks.",
      tuning_methods(plan),
      "The unit of analysis is the run.",
      "We report means with 95% intervals by Student's t.",
      "Each is lengthened on the side of the skew, by twice the Cornish-Fisher term.",
      fmt::format(
          "Differences are paired by seed, and tested by inverting that interval, two-sided at the 5% "
          "level, with Holm's adjustment over {} within each environment and metric.",
          plan.reference ? "the comparisons with " + plan.learners[*plan.reference].title : "all pairs")};
  std::ranges::move(allowances(plan), std::back_inserter(sentences));
  if (counts_steps) sentences.emplace_back("An episode that timed out counts as the time limit.");
  const int failed = std::accumulate(analysis.cells.begin(), analysis.cells.end(), 0,
                                     [](int sum, const JobSummary& cell) { return sum + cell.failed; });
  sentences.push_back(failed == 0
                          ? "No run diverged or failed."
                          : fmt::format("{} runs diverged or failed, and are left out of means.", failed));
  sentences.push_back(fmt::format("Software: {}.", analysis.results.build()));
  return fmt::to_string(fmt::join(sentences, " "));
}

}  // namespace metahill
