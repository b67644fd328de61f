#include "metahill/runner/run_study.hpp"

#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "metahill/api/cache.hpp"
#include "metahill/results/store.hpp"
#include "metahill/runner/imported_runs.hpp"
#include "metahill/runner/tasks.hpp"
#include "metahill/study/identity.hpp"
#include "metahill/study/tuning.hpp"

namespace metahill {
namespace {

class StudyRunner final : public Receiver {
 public:
  StudyRunner(Plan plan, const std::filesystem::path& folder, const RunOptions& options)
      : plan_(std::move(plan)),
        options_(options),
        shard_seeds_(plan_, options.shard),
        store_(folder, plan_),
        shelf_{absolute(folder) / "bookmarks", options.bookmark_every} {
    if (!plan_.cache) plan_.cache = std::make_shared<Cache>();
    plan_.cache->keep_in(cache_folder(folder, plan_));
  }
  ~StudyRunner() override { plan_.cache->keep_in(""); }

  Progress run() {
    for (std::size_t index = 0; index < plan_.cells.size(); ++index) {
      const std::vector<int> seeds = shard_seeds_.seeds(index);
      if (plan_.cells[index].job.imported) {
        store_imported(plan_.cells[index]);
      } else if (!plan_.cells[index].tuning) {
        want(plan_.cells[index].job, seeds);
      } else if (!seeds.empty()) {
        tuned_.push_back({&plan_.cells[index], seeds});
      }
    }
    // All tuned cells take their stages side by side, to keep the workers busy.
    do {
      later_episodes_ = 0;
      for (Tuned& tuned : tuned_) want_next_stage(tuned);
      std::erase_if(tuned_, [](const Tuned& tuned) { return tuned.cell->tuning->decided; });
      play_wanted();
    } while (!tuned_.empty() && !progress_.stopped);
    if (!progress_.stopped) remove_all(shelf_.folder);
    return progress_;
  }

 private:
  struct Tuned {
    Cell* cell;
    std::vector<int> reported_seeds;
    std::vector<int> wanted;  ///< how many seeds of each candidate, so far
  };

  void want(const Job& job, std::vector<int> seeds) {
    if (seeds.empty()) return;
    // Cells that differ only in name have one job.
    std::vector<bool>& known = stored_[job.key];
    if (std::ssize(known) <= seeds.back()) {
      const auto statuses = store_->statuses(job, seeds.back());
      for (const auto status : std::span(statuses).subspan(known.size()))
        known.push_back(status && status != Status::failed);
    }
    progress_.reused += std::erase_if(seeds, [&](int seed) { return known[seed]; });
    for (const int seed : seeds) known[seed] = true;
    wanted_episodes_ += static_cast<double>(seeds.size()) * job.episodes;
    add_tasks(tasks_, job, seeds);
    if (!seeds.empty()) awaited_.insert(job.key);
  }

  /// Every shard has them all. They are committed with the plan, so they are never missing.
  void store_imported(const Cell& cell) {
    for_each_imported_run(plan_, cell,
                          [&](const Run& run) { store_->put_run(cell.job, pack(cell.job, run)); });
  }

  /// Goes through the stages whose runs are stored, and wants the runs of the first other one.
  void want_next_stage(Tuned& tuned) {
    Cell& cell = *tuned.cell;
    const Tuning& tuning = *cell.tuning;
    while (!tuning.decided) {
      bool waiting = false;
      tuned.wanted.resize(tuning.candidates.size());
      for (std::size_t i = 0; i < tuning.candidates.size(); ++i) {
        const Candidate& candidate = tuning.candidates[i];
        std::vector<int> seeds(candidate.seeds - tuned.wanted[i]);
        std::iota(seeds.begin(), seeds.end(), std::exchange(tuned.wanted[i], candidate.seeds) + 1);
        want(candidate.trial, std::move(seeds));
        waiting = waiting || awaited_.contains(candidate.trial.key);
      }
      if (waiting) {
        const std::int64_t later =
            most_tuning_runs(tuning) - std::reduce(tuned.wanted.begin(), tuned.wanted.end());
        later_episodes_ += static_cast<double>(later + std::ssize(tuned.reported_seeds)) * cell.job.episodes;
        return;
      }
      advance_tuning(
          cell, [&](const Candidate& candidate) { return scores_of(candidate, tuning.metric); }, plan_.cache);
    }
    if (tuning.winner) want(cell.job, tuned.reported_seeds);
  }

  Scores scores_of(const Candidate& candidate, const std::string& metric) {
    Scores scores;
    if (candidate.trial.metric(metric) == nullptr) return {.fault = "it has no such metric"};
    store_->for_each_run(candidate.trial, 1, candidate.seeds, Detail::metrics, [&](const Run& run) {
      const double score = scores.values.emplace_back(run.metrics[candidate.trial.index_of(metric)]);
      if (std::isfinite(score) || !scores.fault.empty()) return;
      scores.fault = run.status == Status::ok
                         ? fmt::format("seed {} ended without measuring it", run.seed)
                         : fmt::format("seed {} {}: {}", run.seed, name_of(run.status), run.message);
    });
    return scores;
  }

  void play_wanted() {
    store_->put_study(plan_, options_.shard, this_build());
    play_tasks(std::exchange(tasks_, {}), {options_.threads, options_.run_timeout, plan_.cache, shelf_},
               *this);
    awaited_.clear();
    commit();
  }

  /// A run's bookmark goes only once the run is safely stored.
  void commit() {
    store_->commit();
    if (exists(shelf_.folder)) {
      for (const auto& [job, seed] : uncommitted_) remove(shelf_.file(*job, seed));
    }
    uncommitted_.clear();
  }

  void receive_layout(const Job& job, const std::string& layout) override { store_->put_layout(job, layout); }
  void receive(const Job& job, const PackedRun& run) override {
    store_.put_run(job, run);
    uncommitted_.emplace_back(&job, run.seed);
    ++progress_.computed;
  }

  bool go_on(std::int64_t episodes) override {
    const auto now = std::chrono::steady_clock::now();
    if (now >= next_commit_) {
      commit();
      // A slow disk gets at most a tenth of the time.
      next_commit_ = now + std::max<std::chrono::nanoseconds>(Workers::pulse / 2,
                                                              10 * (std::chrono::steady_clock::now() - now));
      next_commit_ = std::min(next_commit_, now + std::chrono::seconds(2));
    }
    played_episodes_ += static_cast<double>(episodes);
    progress_.share = std::min(1.0, played_episodes_ / (wanted_episodes_ + later_episodes_));
    progress_.stopped = progress_.stopped || (options_.go_on && !options_.go_on(progress_));
    return !progress_.stopped;
  }

  Plan plan_;
  const RunOptions& options_;
  ShardSeeds shard_seeds_;
  Store store_;
  Shelf shelf_;
  std::vector<std::pair<const Job*, int>> uncommitted_;
  std::vector<Task> tasks_;
  std::map<std::string, std::vector<bool>> stored_;  ///< by key and seed; also true once it is wanted
  std::set<std::string> awaited_;                    ///< the keys of `tasks_`
  std::vector<Tuned> tuned_;                         ///< whose tuning is not decided
  Progress progress_;
  double wanted_episodes_ = 0, later_episodes_ = 0, played_episodes_ = 0;
  std::chrono::steady_clock::time_point next_commit_;
};

}  // namespace

Progress run_study(Plan plan, const std::filesystem::path& folder, const RunOptions& options) {
  return StudyRunner(std::move(plan), folder, options).run();
}

}  // namespace metahill
