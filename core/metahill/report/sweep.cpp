#include "metahill/report/sweep.hpp"

#include <fmt/format.h>

namespace metahill {
namespace {

void add_summary(Sweep& sweep, const Job& job, const JobSummary& summary, std::vector<Setting> settings,
                 int cell) {
  const bool known =
      summary.failed == 0 && job.metric(sweep.metric.name) != nullptr && !summary.means.empty();
  sweep.points.push_back(
      {std::move(settings), known ? summary.means[job.index_of(sweep.metric.name)] : Estimate{}, cell});
}

void note_gaps(Sweep& sweep) {
  const auto gaps = std::ranges::count_if(
      sweep.points, [](const Sweep::Point& point) { return std::isnan(point.estimate.value); });
  if (gaps > 0)
    sweep.notes.push_back(fmt::format("{} of {} points have no value: a run diverged, failed or is missing.",
                                      gaps, sweep.points.size()));
}

Metric metric_in(const Job& job, const std::string& wanted) {
  const Metric* metric = job.metric(wanted.empty() ? job.headline : wanted);
  return metric != nullptr ? *metric : Metric{.name = wanted};
}

}  // namespace

Texts Sweep::parameters() const {
  Texts names;
  for (const Point& point : points) {
    for (const Setting& setting : point.settings) {
      if (std::ranges::count(names, setting.parameter) == 0) names.push_back(setting.parameter);
    }
  }
  return names;
}

std::vector<Sweep> learner_sweeps(const Cast& cast, std::span<const int> cells, const std::string& metric) {
  const Plan& plan = cast.plan;
  const auto entry_of = [&](int cell) -> const Entry& { return plan.learners[plan.cells[cell].learner]; };
  std::vector<int> in_order(cells.begin(), cells.end());
  if (cells.empty()) return {};
  // A setting whose runs all failed has no rank, but leaves a gap.
  const std::span<const Cell> all = plan.cells_on(plan.cells[cells[0]].environment);
  for (const Cell& cell : all) {
    const int index = plan.index_of(cell);
    const JobSummary& summary = cast.analysis.cells[index];
    const auto is_kin = [&](int other) { return entry_of(other).family == entry_of(index).family; };
    if (summary.runs > 0 && summary.failed == summary.runs && std::ranges::any_of(cells, is_kin))
      in_order.push_back(index);
  }
  std::ranges::sort(in_order);
  std::vector<Sweep> sweeps;
  for (auto first = in_order.begin(); first != in_order.end();) {
    const std::string& family = entry_of(*first).family;
    const auto of_family = [&](int cell) { return entry_of(cell).family == family; };
    const std::span<const int> members(first, std::find_if_not(first, in_order.end(), of_family));
    first += std::ssize(members);
    if (members.size() < 2) continue;
    Sweep& sweep =
        sweeps.emplace_back(Sweep{"Sweep of " + family, cast.file_name(members[0], "sweep " + family),
                                  metric_in(plan.cells[members[0]].job, metric)});
    for (const int cell : members)
      add_summary(sweep, plan.cells[cell].job, cast.analysis.cells[cell], entry_of(cell).swept, cell);
    if (sweep.metric.better != Better::neither)
      sweep.winner = std::ranges::find(members, *std::ranges::find_if(cells, of_family)) - members.begin();
    const auto settings = std::ranges::count_if(all, [&](const Cell& cell) {
      return cell.applicable && plan.learners[cell.learner].family == family;
    });
    sweep.notes.push_back(settings == std::ssize(members)
                              ? fmt::format("All {} settings.", settings)
                              : fmt::format("{} of {} settings.", members.size(), settings));
    note_gaps(sweep);
  }
  return sweeps;
}

Sweep environment_sweep(const Cast& cast, const std::string& family, const std::string& metric) {
  const Plan& plan = cast.plan;
  Sweep sweep{.title = "Sweep of " + family,
              .file_name = fmt::format("{} sweep {}", plan.name, family),
              .of_environment = true};
  for (int cell = 0; cell < std::ssize(plan.cells); ++cell) {
    const Entry& entry = plan.environments[plan.cells[cell].environment];
    if (!plan.cells[cell].applicable || entry.family != family || entry.swept.empty()) continue;
    if (sweep.metric.meaning.empty()) sweep.metric = metric_in(plan.cells[cell].job, metric);
    add_summary(sweep, plan.cells[cell].job, cast.analysis.cells[cell], entry.swept, cell);
  }
  std::ranges::stable_sort(sweep.points, {},
                           [&](const Sweep::Point& point) { return cast.prominence(point.cell); });
  note_gaps(sweep);
  return sweep;
}

Sweep tuning_sweep(const Cast& cast, int cell, const std::string& metric) {
  const Tuning& tuning = cast.plan.cells[cell].tuning.value();
  Sweep sweep{"Tuning " + cast.label(cell), cast.file_name(cell, "tuning " + cast.label(cell)),
              metric_in(cast.plan.cells[cell].job, metric.empty() ? tuning.metric : metric)};
  sweep.scattered = tuning.budget > 0;
  sweep.winner_word = tuning.winner == tuning.defaults ? "defaults kept" : "chosen";
  if (tuning.candidates.empty()) return sweep;
  if (tuning.candidates[0].trial.metric(sweep.metric.name) == nullptr && !metric.empty())
    throw InputError(fmt::format("the tuning runs did not measure {}", metric));
  for (const Candidate& candidate : tuning.candidates)
    add_summary(sweep, candidate.trial, {cast.analysis.results, candidate.trial, candidate.seeds},
                candidate.values, cell);
  if (tuning.winner) sweep.winner = *tuning.winner;
  const auto [fewest, most] = std::ranges::minmax_element(tuning.candidates, {}, &Candidate::seeds);
  sweep.notes.push_back(fmt::format(
      "All {} settings that were tried, on seeds that no reported run shares: {}.", tuning.candidates.size(),
      fewest->seeds == most->seeds
          ? fmt::format("{} each", most->seeds)
          : fmt::format(
                "{} to {} each, as the leaders got more, so their means also differ by those seeds' luck",
                fewest->seeds, most->seeds)));
  note_gaps(sweep);
  return sweep;
}

}  // namespace metahill
