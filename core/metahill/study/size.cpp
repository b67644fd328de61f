#include "metahill/study/size.hpp"

#include <fmt/format.h>

#include "metahill/study/limits.hpp"
#include "metahill/study/tuning.hpp"

namespace metahill {
namespace {

bool is_within(double count, double limit, const char* what, const Node& study, Mistakes& mistakes) {
  if (count <= limit) return true;
  mistakes.add(study,
               fmt::format("the study has {:.0f} {}, past the limit of {:.0f}; shrink a sweep, `seeds`, "
                           "`evaluation` or a run's budget, or split it",
                           count, what, limit));
  return false;
}

/// With tuning candidates. Each sweep inside `per_environment` can add learners of its own.
double settings_on_one_environment(const Block& learner) {
  double entries = grid_size(learner.axes, Axis::Kind::sweep);
  double candidates = grid_size(learner.axes, Axis::Kind::tune);
  for (const auto& [name, own] : learner.per_environment) {
    const std::vector<Axis> axes = learner.axes_on({name});
    if (grid_size(own, Axis::Kind::sweep) > 1) entries += grid_size(axes, Axis::Kind::sweep);
    candidates = std::max(candidates, grid_size(axes, Axis::Kind::tune));
  }
  if (learner.budget > 0 && (learner.tunes_all || candidates > learner.budget)) candidates = learner.budget;
  return entries * candidates;
}

double evaluation_episodes(const Job& job) {
  if (!job.evaluation.wanted()) return 0;
  const int interval = std::max(job.evaluation.every, job.evaluation.every_steps);
  const int evaluations = 1 + (job.episodes + interval - 1) / interval;
  return 1.0 * evaluations * job.evaluation.episodes;
}

}  // namespace

bool few_enough_settings(const Draft& draft, Mistakes& mistakes) {
  double learners = 0;
  for (const Block& learner : draft.learners) learners += settings_on_one_environment(learner);
  double worlds = 0;
  for (const Block& environment : draft.environments)
    worlds += grid_size(environment.axes, Axis::Kind::sweep);
  return is_within(std::max(worlds, 1.0) * std::max(learners, 1.0), limits::settings, "settings", draft.root,
                   mistakes);
}

void check_size(const Plan& plan, const Node& study, Mistakes& mistakes) {
  double runs = 0;
  double episodes = 0;
  double steps = 0;
  const auto add = [&](const Job& job, double count) {
    runs += count;
    episodes += count * ((job.steps > 0 ? 0 : job.episodes) + evaluation_episodes(job));
    steps += count * job.steps;
  };
  for (const Cell& cell : plan.cells) {
    if (!cell.applicable || cell.job.imported) continue;
    add(cell.job, plan.seeds);
    if (cell.tuning) add(cell.first_job(), static_cast<double>(most_tuning_runs(*cell.tuning)));
  }
  if (!is_within(runs, limits::runs, "runs", study, mistakes)) return;
  is_within(episodes, limits::all_episodes, "episodes, those of evaluations included", study, mistakes);
  is_within(steps, limits::all_steps, "steps", study, mistakes);
}

void require_storable_state(const Pairing& pairing) {
  const Job& job = pairing.job;
  if (!learner_type(job.learner.type).built_in || job.practice > 0) return;
  std::size_t values = 0;
  for (const auto& field : field_sizes(pairing)) values += field.second;
  if (values <= limits::state_values) return;
  throw InputError(fmt::format(
      "a run of {} on {} would store {} values, past the limit of {}; give it fewer inputs or units",
      job.learner.type, job.environment.type, values, limits::state_values));
}

}  // namespace metahill
