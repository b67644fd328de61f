#include "metahill/study/imported.hpp"

#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/api/cache.hpp"
#include "metahill/api/registry.hpp"
#include "metahill/study/limits.hpp"
#include "metahill/study/pairing.hpp"
#include "metahill/support/digest.hpp"

namespace metahill {
namespace {

/// They live as long as the cache.
std::vector<const EpisodeLogs*> logs_of(const Job& job, Cache& cache) {
  std::vector<const EpisodeLogs*> logs;
  for (const std::string& path : job.learner.parameters.texts("file"))
    logs.push_back(cache.prepare<EpisodeLogs>(path, [&] { return read_episode_logs(path); }).get());
  return logs;
}

void choose_metrics(Job& job, const World& world, bool has_returns) {
  job.metrics = world.metrics;
  const bool returns = has_returns && world.offer.channels.has(Channel::reward);
  if (returns) job.series = {"return"};
  for (const Metric& metric : return_metrics()) {
    if (job.metric(metric.name) == nullptr) job.metrics.push_back(metric);
  }
  const auto is_known = [&](const std::string& series) {
    return series == "steps" || series == "timeout" || (returns && series == "return");
  };
  std::erase_if(job.metrics, [&](const Metric& metric) {
    return metric.from == Metric::From::measure || !is_known(metric.series);
  });
  if (job.metric(world.headline) == nullptr) {
    throw InputError(fmt::format("{} ranks learners by {}, which cannot be had from {}", job.environment.type,
                                 world.headline,
                                 has_returns ? "steps and returns" : "steps, with no column 'return'"));
  }
  job.headline = world.headline;
  job.aside = job.metric(world.aside) != nullptr ? world.aside : job.metrics.back().name;
  job.curve = is_known(world.curve) ? world.curve : "steps";
  job.episode_noun = world.episode_noun;
}

void bound_metrics(Job& job, const World& world, const std::vector<const LoggedRun*>& runs) {
  const auto is_impossible = [&](const LoggedEpisode& episode) {
    return episode.total_reward < world.returns.low || episode.total_reward > world.returns.high;
  };
  const bool strays = std::ranges::any_of(
      runs, [&](const LoggedRun* run) { return std::ranges::any_of(run->episodes, is_impossible); });
  if (strays)
    job.caveats.emplace_back(
        "It has returns that this world cannot give, so its task or its rewards were others.");
  for (Metric& metric : job.metrics) {
    if (!strays || metric.series != "return") bound_by(world, metric);
  }
}

void describe_files(Job& job, Cache& cache) {
  std::set<std::string> monitored;
  std::size_t most_files = 1;
  for (const EpisodeLogs* logs : logs_of(job, cache)) {
    if (!logs->monitored.empty()) monitored.insert(logs->monitored);
    most_files = std::max(most_files, logs->most_files_in_a_run);
  }
  if (monitored.size() > 1)
    throw InputError(
        fmt::format("its monitor files are from unlike environments: {}", fmt::join(monitored, ", ")));
  if (!monitored.empty())
    job.caveats.push_back(fmt::format("Its monitor files are from {}.", *monitored.begin()));
  if (most_files > 1) {
    job.caveats.push_back(
        fmt::format("The {} monitor files in a folder count as one run's parallel workers; if they are "
                    "separate runs, list them in `file`.",
                    most_files));
  }
}

/// Says where the runs are longer or shorter than the others', and leaves the job the longest one's episodes.
void compare_with_budget(Job& job, const std::vector<const LoggedRun*>& runs) {
  const std::string budget = fmt::format("the study's {} {}s", job.steps > 0 ? job.steps : job.episodes,
                                         job.steps > 0 ? "step" : job.episode_noun);
  std::size_t longest = 0;
  int cut = 0;
  int short_runs = 0;
  for (const LoggedRun* run : runs) {
    const auto kept = within_budget(*run, job);
    if (kept.empty()) throw InputError("one of its runs ends no episode within " + budget);
    longest = std::max(longest, kept.size());
    std::int64_t steps = 0;
    for (const LoggedEpisode& episode : kept) steps += episode.steps;
    // A log lacks the episodes that were under way when it stopped.
    const bool is_short =
        job.steps > 0 ? steps + run->longest < job.steps - job.steps / 20 : std::ssize(kept) < job.episodes;
    cut += kept.size() < run->episodes.size() ? 1 : 0;
    short_runs += is_short && kept.size() == run->episodes.size() ? 1 : 0;
  }
  if (cut > 0)
    job.caveats.push_back(
        fmt::format("{} of {} runs went on past {}, and are cut there.", cut, runs.size(), budget));
  if (short_runs > 0) {
    job.caveats.push_back(
        fmt::format("{} of {} runs stop short of {}, so they are measured after less training.", short_runs,
                    runs.size(), budget));
  }
  job.episodes = static_cast<int>(longest);
}

/// By what is stored, so that neither a file's place nor its form matters.
std::string key_of(const Job& job, const World& world, const std::vector<const LoggedRun*>& runs) {
  std::string all = fmt::format("imported {} {} {}", job.steps, world.max_steps, name_of(world.time_limit));
  for (const Metric& metric : job.metrics)
    all += fmt::format(" {} {} {}", metric.name, metric.series, static_cast<int>(metric.from));
  for (const LoggedRun* run : runs) {
    const auto kept = within_budget(*run, job);
    all += digest({reinterpret_cast<const char*>(kept.data()), kept.size_bytes()});
  }
  return digest(all);
}

}  // namespace

int last_seed(const Plan& plan, const Job& job) { return job.imported ? limits::seeds : plan.seeds; }

bool is_imported(const std::string& learner_type) {
  return learner_type == "imported" && !learner_types().contains(learner_type);
}

std::vector<const LoggedRun*> logged_runs(const Job& job, const std::string& environment, Cache& cache) {
  std::vector<const LoggedRun*> runs;
  for (const EpisodeLogs* logs : logs_of(job, cache)) {
    const auto found = logs->runs.contains("") ? logs->runs.begin() : logs->runs.find(environment);
    if (found == logs->runs.end()) continue;
    for (const LoggedRun& run : found->second) runs.push_back(&run);
  }
  return runs;
}

Texts logged_environments(const Job& job, Cache& cache) {
  std::set<std::string> names;
  for (const EpisodeLogs* logs : logs_of(job, cache)) {
    for (const auto& named : logs->runs) names.insert(named.first);
  }
  return {names.begin(), names.end()};
}

std::span<const LoggedEpisode> within_budget(const LoggedRun& run, const Job& job) {
  const std::span<const LoggedEpisode> all = run.episodes;
  if (job.steps == 0) return all.first(std::min<std::size_t>(all.size(), job.episodes));
  std::size_t count = 0;
  for (std::int64_t steps = 0; count < all.size() && steps + all[count].steps <= job.steps; ++count)
    steps += all[count].steps;
  return all.first(count);
}

Job imported_job(Job wanted, const World& world, const std::string& environment, Cache& cache) {
  Job job = std::move(wanted);
  job.imported = true;
  job.evaluation = {};
  job.environment.parameters =
      with_defaults(job.environment.parameters, environment_type(job.environment.type).about.parameters);
  const std::vector<const LoggedRun*> runs = logged_runs(job, environment, cache);
  if (runs.size() > limits::seeds)
    throw InputError(fmt::format("it has {} runs, past the limit of {}", runs.size(), limits::seeds));
  bool has_returns = true;
  for (const LoggedRun* run : runs) {
    has_returns = has_returns && !std::isnan(run->episodes.front().total_reward);
    if (run->longest <= world.max_steps) continue;
    throw InputError(
        fmt::format("{}: this episode has {} steps, but those of {} end at {}; give it the `max_steps` that "
                    "the other tool had",
                    run->place_of_longest, run->longest, environment, world.max_steps));
  }
  choose_metrics(job, world, has_returns);
  bound_metrics(job, world, runs);
  describe_files(job, cache);
  compare_with_budget(job, runs);
  job.key = key_of(job, world, runs);
  return job;
}

}  // namespace metahill
