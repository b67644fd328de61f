#include "metahill/study/candidates.hpp"

#include <cmath>
#include <exception>
#include <map>

#include "metahill/api/random.hpp"
#include "metahill/study/identity.hpp"
#include "metahill/study/pairing.hpp"
#include "metahill/study/search.hpp"
#include "metahill/study/size.hpp"
#include "metahill/study/values.hpp"

namespace metahill {
namespace {

constexpr int promising_batches = 5;

int first_batch(int budget) { return std::max(2, budget / 3); }

search::Space space_of(const Tuning& tuning) {
  search::Space space;
  for (const auto& axis : tuning.axes) {
    const std::vector<Setting>& values = axis.front().values;
    const bool in_order = std::ranges::is_sorted(values, {}, &Setting::value) ||
                          std::ranges::is_sorted(values, std::greater(), &Setting::value);
    space.push_back(
        {static_cast<int>(values.size()), in_order && std::holds_alternative<double>(values.front().value)});
  }
  return space;
}

/// The nearest point, as a default need not be on the grid.
search::Point point_of(const Tuning& tuning, const Candidate& candidate) {
  search::Point point;
  std::size_t first = 0;
  for (const auto& axis : tuning.axes) {
    std::vector<double> distances(axis.front().values.size());
    for (const TunedParameter& parameter : axis) {
      const Value& own = candidate.values[first++].value;
      for (std::size_t i = 0; i < distances.size(); ++i) {
        const Value& other = parameter.values[i].value;
        distances[i] += std::holds_alternative<double>(own)
                            ? std::abs(std::get<double>(own) - std::get<double>(other))
                            : static_cast<double>(own != other);
      }
    }
    point.push_back(static_cast<int>(std::ranges::min_element(distances) - distances.begin()));
  }
  return point;
}

class CandidateMaker {
 public:
  CandidateMaker(Tuning& tuning, Job wanted, std::shared_ptr<Cache> cache)
      : tuning_(tuning), wanted_(std::move(wanted)), cache_(std::move(cache)) {
    for (const Candidate& candidate : tuning.candidates)
      known_.emplace(label_of(candidate.values), known_.size());
    for (const auto& axis : tuning.axes) {
      for (const TunedParameter& parameter : axis) parameters_.push_back(&parameter);
    }
  }

  void add_whole_grid() {
    const search::Space space = space_of(tuning_);
    for (int number = 0; number < grid_size(tuning_); ++number) {
      search::Point point(space.size());
      int rest = number;
      for (std::size_t d = space.size(); d-- > 0; rest /= space[d].size) point[d] = rest % space[d].size;
      add(settings_at(point));
    }
  }

  void add_defaults() try {
    std::vector<Setting> values;
    for (const TunedParameter* parameter : parameters_) {
      if (!parameter->fallback) return;
      values.push_back(default_of(*parameter));
    }
    tuning_.defaults = add(std::move(values));
  } catch (const InputError&) {
    refusal = std::current_exception();  // they do not go with the study's other values
  }

  /// False if it is there already, or the learner refuses it.
  bool try_to_add(const search::Point& point) try {
    const std::size_t before = tuning_.candidates.size();
    add(settings_at(point));
    return tuning_.candidates.size() > before;
  } catch (const InputError&) {
    refusal = std::current_exception();
    return false;
  }

  /// Each batch draws from a stream of its own.
  [[nodiscard]] std::uint64_t seed() const { return mix({wanted_.study_seed, tuning_.candidates.size()}); }

  std::exception_ptr refusal;  ///< the last one that was passed over

 private:
  static Setting default_of(const TunedParameter& parameter) {
    return {parameter.values.front().parameter, *parameter.fallback, to_text(*parameter.fallback)};
  }

  [[nodiscard]] std::vector<Setting> settings_at(const search::Point& point) const {
    std::vector<Setting> values;
    for (std::size_t d = 0; d < point.size(); ++d) {
      for (const TunedParameter& parameter : tuning_.axes[d]) values.push_back(parameter.values[point[d]]);
    }
    return values;
  }

  /// Evaluations leave training as it is, so a trial has them only if they decide.
  [[nodiscard]] Job trial_of(Job job) const {
    job.tuning = true;
    const Metric* deciding = job.metric(tuning_.metric.empty() ? job.headline : tuning_.metric);
    if (!job.evaluation.wanted() || deciding == nullptr || deciding->from == Metric::From::evaluation)
      return job;
    job.evaluation = {};
    return Pairing(std::move(job), cache_).job;
  }

  /// Returns its index. A parameter that this setting does not read stays at its default.
  int add(std::vector<Setting> values) {
    if (const auto known = known_.find(label_of(values)); known != known_.end()) return known->second;
    for (const Setting& setting : values)
      wanted_.learner.parameters.values[setting.parameter] = setting.value;
    const Pairing pairing(wanted_, cache_);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!parameters_[i]->fallback || values[i].value == *parameters_[i]->fallback) continue;
      const Parameter& declared = *find_parameter(pairing.learner->about.parameters, values[i].parameter);
      if (declared.is_read_with(pairing.job.learner.parameters)) continue;
      values[i] = default_of(*parameters_[i]);
      return add(std::move(values));
    }
    require_storable_state(pairing);
    const auto index = static_cast<int>(tuning_.candidates.size());
    known_.emplace(label_of(values), index);
    Candidate& candidate =
        tuning_.candidates.emplace_back(Candidate{std::move(values), trial_of(pairing.job), pairing.job});
    identify(candidate.trial, *cache_);
    identify(candidate.reported, *cache_);
    return index;
  }

  Tuning& tuning_;
  Job wanted_;
  std::shared_ptr<Cache> cache_;
  std::vector<const TunedParameter*> parameters_;
  std::map<std::string, int> known_;
};

}  // namespace

double grid_size(const Tuning& tuning) {
  double size = 1;
  for (const auto& axis : tuning.axes) size *= static_cast<double>(axis.front().values.size());
  return size;
}

void add_first_candidates(Tuning& tuning, const Job& wanted, const std::shared_ptr<Cache>& cache) {
  CandidateMaker maker(tuning, wanted, cache);
  const bool whole = tuning.budget == 0 || grid_size(tuning) < tuning.budget;
  if (whole) maker.add_whole_grid();
  maker.add_defaults();
  if (whole) return;
  constexpr int most_attempts = 20;
  const int count = first_batch(tuning.budget);
  const search::Space space = space_of(tuning);
  for (std::uint64_t attempt = 0; attempt < most_attempts && std::ssize(tuning.candidates) < count;
       ++attempt) {
    const int lacking = count - static_cast<int>(tuning.candidates.size());
    for (const search::Point& point : search::spread(space, lacking, mix({maker.seed(), attempt})))
      maker.try_to_add(point);
  }
  if (tuning.candidates.size() < 2 && maker.refusal) std::rethrow_exception(maker.refusal);
}

void add_promising_candidates(Tuning& tuning, const std::vector<double>& losses,
                              const std::shared_ptr<Cache>& cache) {
  const int batch = (tuning.budget - first_batch(tuning.budget) + promising_batches - 1) / promising_batches;
  const int count = std::min(batch, tuning.budget - static_cast<int>(tuning.candidates.size()));
  if (count <= 0 || grid_size(tuning) < tuning.budget) return;
  std::vector<search::Trial> trials;
  for (std::size_t i = 0; i < losses.size(); ++i)
    trials.push_back({point_of(tuning, tuning.candidates[i]), losses[i]});
  CandidateMaker maker(tuning, tuning.candidates.front().reported, cache);
  search::propose(space_of(tuning), std::move(trials), count, maker.seed(),
                  [&](const search::Point& point) { return maker.try_to_add(point); });
}

}  // namespace metahill
