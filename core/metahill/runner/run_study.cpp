#include "metahill/runner/run_study.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "metahill/results/store.hpp"
#include "metahill/runner/tasks.hpp"
#include "metahill/study/identity.hpp"

namespace metahill {
namespace {

class StudyRunner final : public Receiver {
 public:
  StudyRunner(Plan plan, const std::filesystem::path& folder, const RunOptions& options)
      : plan_(std::move(plan)),
        options_(options),
        shard_seeds_(plan_, options.shard),
        store_(folder, plan_) {}

  Progress run() {
    std::vector<std::size_t> tuned;
    for (std::size_t index = 0; index < plan_.cells.size(); ++index) {
      const Cell& cell = plan_.cells[index];
      const std::vector<int> seeds = shard_seeds_.seeds(index);
      if (!cell.tuning) want(cell.job, seeds);
      if (!cell.tuning || seeds.empty()) continue;
      tuned.push_back(index);
      std::vector<int> trial_seeds(cell.tuning->seeds);
      std::iota(trial_seeds.begin(), trial_seeds.end(), 1);
      for (const Candidate& candidate : cell.tuning->candidates) want(candidate.trial, trial_seeds);
      later_episodes_ += static_cast<double>(seeds.size()) * cell.job.episodes;
    }
    if (tuned.empty() || !tasks_.empty()) play_wanted();
    if (tuned.empty() || progress_.stopped) return progress_;

    later_episodes_ = 0;
    for (const std::size_t index : tuned) {
      Cell& cell = plan_.cells[index];
      choose_winner(cell);
      if (cell.tuning->winner) want(cell.job, shard_seeds_.seeds(index));
    }
    play_wanted();
    return progress_;
  }

 private:
  void want(const Job& job, std::vector<int> seeds) {
    if (seeds.empty()) return;
    // Cells that differ only in name have one job.
    std::vector<bool>& known = stored_[job.key];
    if (known.empty()) {
      for (const auto status : store_->statuses(job, job.tuning ? seeds.back() : plan_.seeds)) {
        known.push_back(status && status != Status::failed);
      }
    }
    progress_.reused += std::erase_if(seeds, [&](int seed) { return known[seed]; });
    for (const int seed : seeds) known[seed] = true;
    wanted_episodes_ += static_cast<double>(seeds.size()) * job.episodes;
    add_tasks(tasks_, job, seeds);
  }

  void play_wanted() {
    store_->put_study(plan_, options_.shard, this_build());
    play_tasks(std::exchange(tasks_, {}), {options_.threads, options_.run_timeout, plan_.cache}, *this);
    store_->commit();
  }

  /// The best mean wins, and of equals the first. A candidate with a run that is not ok cannot.
  void choose_winner(Cell& cell) {
    Tuning& tuning = *cell.tuning;
    double best = -std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < tuning.candidates.size(); ++i) {
      const Job& trial = tuning.candidates[i].trial;
      double sum = 0;
      store_->for_each_run(trial, 1, tuning.seeds, Detail::metrics,
                           [&](const Run& run) { sum += run.metrics[trial.index_of(tuning.metric)]; });
      const double merit = trial.metric(tuning.metric)->better == Better::lower ? -sum : sum;
      if (!std::isfinite(merit) || merit <= best) continue;
      best = merit;
      tuning.winner = static_cast<int>(i);
    }
    tuning.decided = true;
    if (tuning.winner) cell.job = tuning.candidates[*tuning.winner].reported;
  }

  void receive_layout(const Job& job, const std::string& layout) override { store_->put_layout(job, layout); }
  void receive(const Job& job, const PackedRun& run) override {
    store_->put_run(job, run);
    ++progress_.computed;
  }

  bool go_on(std::int64_t episodes) override {
    const auto now = std::chrono::steady_clock::now();
    if (now >= next_commit_) {
      store_->commit();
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
  std::vector<Task> tasks_;
  std::map<std::string, std::vector<bool>> stored_;  ///< by key and seed; also true once it is wanted
  Progress progress_;
  double wanted_episodes_ = 0, later_episodes_ = 0, played_episodes_ = 0;
  std::chrono::steady_clock::time_point next_commit_;
};

}  // namespace

Progress run_study(Plan plan, const std::filesystem::path& folder, const RunOptions& options) {
  return StudyRunner(std::move(plan), folder, options).run();
}

}  // namespace metahill
