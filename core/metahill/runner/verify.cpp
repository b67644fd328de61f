#include "metahill/runner/verify.hpp"

#include <utility>

#include <fmt/format.h>

#include "metahill/api/cache.hpp"
#include "metahill/runner/tasks.hpp"
#include "metahill/study/identity.hpp"
#include "metahill/study/imported.hpp"

namespace metahill {
namespace {

class Verifier final : public Receiver {
 public:
  Verifier(const Results& results, int sample) : results_(results), sample_(sample) {}

  Verification run(int threads) {
    results_.database().check_structure();
    const Plan& plan = results_.plan();
    for (const Cell& cell : plan.cells) {
      add(cell.job, last_seed(plan, cell.job), plan.name_of(cell));
      if (!cell.tuning) continue;
      for (const Candidate& candidate : cell.tuning->candidates) {
        add(candidate.trial, candidate.seeds,
            fmt::format("{}, tuning {}", plan.name_of(cell), label_of(candidate.values)));
      }
    }
    play_tasks(tasks_, {threads, 0, cache_}, *this);
    std::ranges::sort(found_.different);
    found_.damaged = results_.database().damaged_runs();
    return found_;
  }

 private:
  void add(const Job& job, int seeds, const std::string& name) {
    std::vector<int> stored;
    results_.for_each_run(job, seeds, Detail::state, [&](const Run& run) {
      ++found_.stored;
      if (run.status != Status::failed) stored.push_back(run.seed);
    });
    if (stored.empty() || job.imported) return;
    try {
      if (!std::exchange(plugins_loaded_, true)) reload_plugins(results_.plan().plugins);
      names_[&job] = name + (has_other_code(job, cache_) ? " (whose code has changed since)" : "");
    } catch (const InputError& error) {
      return found_.incomparable.push_back(name + ": " + error.what());
    }
    const std::size_t count = sample_ == 0 ? stored.size() : std::min<std::size_t>(sample_, stored.size());
    std::vector<int> chosen;
    for (std::size_t i = 0; i < count; ++i) chosen.push_back(stored[i * stored.size() / count]);
    add_tasks(tasks_, job, chosen);
  }

  void receive(const Job& job, const PackedRun& run) override {
    ++found_.recomputed;
    results_.database().for_each_packed(job, run.seed, run.seed, Detail::state, [&](const PackedRun& stored) {
      if (stored != run) found_.different.push_back(fmt::format("{}, seed {}", names_[&job], run.seed));
    });
  }

  const Results& results_;
  int sample_;
  bool plugins_loaded_ = false;
  std::shared_ptr<Cache> cache_ = std::make_shared<Cache>();
  std::vector<Task> tasks_;
  std::map<const Job*, std::string> names_;
  Verification found_;
};

}  // namespace

Verification verify(const Results& results, int sample, int threads) {
  return Verifier(results, sample).run(threads);
}

}  // namespace metahill
