#include "metahill/runner/batch.hpp"

#include <algorithm>

#include "metahill/runner/state.hpp"

namespace metahill {
namespace {

constexpr const char* weight_diverged = "a weight is no longer finite";

bool all_finite(const std::vector<float>& values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

std::uint32_t whole(float value) { return static_cast<std::uint32_t>(value); }
PackBits whole(Pack value) { return std::bit_cast<PackBits>(xsimd::to_int(value.lanes)); }

}  // namespace

template <class R>
Batch<R>::Batch(const Pairing& pairing, int group, bool evaluating, Watcher<R>* watcher)
    : percepts_{make_percept<R>(pairing), make_percept<R>(pairing)},
      feedback_(make_feedback<R>(pairing)),
      action_(pairing.offer.action.size()),
      series_(pairing.job.series.size()),
      pairing_(pairing),
      group_(group),
      evaluating_(evaluating),
      learns_(evaluating ? pairing.job.evaluation.learns : pairing.job.learns),
      episodes_(evaluating ? pairing.job.evaluation.episodes : pairing.job.episodes),
      max_steps_(pairing.job.environment.parameters.real("max_steps")),
      watcher_(watcher) {
  logs_.fill(&discarded_);
  if constexpr (std::is_same_v<R, Pack>) {
    learner_ = make_learner<R>(pairing, group);
    environment_ = make_environment<R>(pairing, evaluating);
    if (pairing.learner_has_lanes()) constructed_state_ = save_state(*learner_);
  }
}

template <class R>
void Batch<R>::start(const Start& start) {
  const int lane = std::countr_zero(lane_bits(!live_));
  const Mask<R> starting = only_lane<R>(lane);
  const auto reseed = [&](BasicRandom<R>& random, Stream stream) {
    random.reseed(lane, stream_seed(pairing_.job, start.seed, stream, evaluating_));
  };
  reseed(layout_, Stream::layout);
  reseed(tasks_, Stream::tasks);
  reseed(noise_, Stream::noise);
  reseed(learning_, Stream::learner);

  if constexpr (lane_count<R> == 1) {
    learner_ = make_learner<R>(pairing_, group_);
    environment_ = make_environment<R>(pairing_, evaluating_);
  }
  if (!constructed_state_.empty()) load_state(*learner_, lane, constructed_state_);
  learner_->begin_run(starting, learning_);
  if (!start.state.empty()) {
    load_state(*learner_, lane, start.state);
  } else if (pairing_.start_states) {
    load_state(*learner_, lane, pairing_.start_states->for_seed(start.seed));
  }
  environment_->begin_run(starting, start.seed, layout_);

  lanes_[lane] = {.run = {.seed = start.seed}, .trained = start.trained};
  lanes_[lane].run.episodes.resize(episodes_ + 1);  // record() writes one past the end
  logs_[lane] = lanes_[lane].run.episodes.data();
  done_ = select(starting, 0.F, done_);
  trained_ = select(starting, static_cast<float>(start.trained), trained_);
  for (R& value : action_) value = select(starting, 0.F, value);
  live_ = live_ || starting;
  begin_episodes(starting);
  attend(lane, false);
}

template <class R>
void Batch<R>::advance(int most) {
  for (; most > 0 && played_.empty() && !idle(); --most) step();
}

template <class R>
void Batch<R>::step() {
  const Needs& needs = pairing_.needs;
  now_->live = live_;
  if (needs.channels.has(Channel::teacher)) {
    environment_->teach(needs.teacher_first ? now_->teacher : feedback_.teacher);
  }
  learner_->act(*now_, action_, learning_);
  if (watcher_ != nullptr) watcher_->acted(*this);
  if (const Mask<R> diverged = make_action_safe() && live_; any(diverged)) [[unlikely]] {
    for_each_lane(diverged, [&](int lane) { finish(lane, Status::diverged, "an action is not finite"); });
    for (R& value : action_) value = select(diverged, 0.F, value);
    now_->live = live_;
    if (idle()) return;
  }

  const R outcome = environment_->step(action_, feedback_, noise_);
  age_ += 1.F;
  feedback_.outcome =
      select(outcome == code(Outcome::running) && age_ >= max_steps_, code(Outcome::timeout), outcome);
  if (!needs.channels.has(Channel::payoff)) feedback_.payoff = not_told;
  if (needs.next_percept) {
    observe(*next_);
    feedback_.next = next_;
  }
  if (learns_) learner_->learn(*now_, feedback_, learning_);
  if (watcher_ != nullptr) watcher_->moved(*this);

  if (const Mask<R> ending = feedback_.ended() && live_; any(ending)) {
    end_episodes(ending);
  } else if (needs.next_percept) {
    std::swap(now_, next_);
  } else {
    observe(*now_);
  }
}

/// Returns the lanes whose action was not finite. It must look before it clips, which can turn NaN into a
/// legal move.
template <class R>
Mask<R> Batch<R>::make_action_safe() {
  const Action& kind = pairing_.offer.action;
  const R limit = kind.bounded() ? kind.limit : std::numeric_limits<float>::max();
  R zero = 0.F;
  for (R& value : action_) {
    zero += value - value;  // NOLINT(misc-redundant-expression): NaN unless the value is finite
    value = clip(select(live_, value, 0.F), -limit, limit);
  }
  return zero != 0.F;
}

template <class R>
void Batch<R>::observe(BasicPercept<R>& percept) {
  environment_->observe(percept);
  conceal(percept, pairing_.needs.channels);
}

template <class R>
void Batch<R>::begin_episodes(Mask<R> starting) {
  age_ = select(starting, 0.F, age_);
  environment_->begin_episode(starting, evaluating_ ? trained_ : done_, tasks_);
  observe(*now_);
  learner_->begin_episode(starting, *now_, learning_);
  if (watcher_ != nullptr) watcher_->began_episode(*this, starting);
}

template <class R>
void Batch<R>::end_episodes(Mask<R> ending) {
  if (learns_) learner_->end_episode(ending, feedback_);
  const Mask<R> over = environment_->end_episode(ending, series_);
  record(ending);
  const Mask<R> due = ending && (done_ >= next_stop_ || over || feedback_.timed_out());
  for_each_lane(due, [&](int lane) { attend(lane, (lane_bits(over) >> lane & 1U) != 0); });
  if (const Mask<R> starting = ending && live_; any(starting)) {
    begin_episodes(starting);
  } else if (!idle()) {
    observe(*now_);
  }
}

/// Every lane writes, and only an ending one moves on: with episodes of six steps, a branch would often miss.
template <class R>
void Batch<R>::record(Mask<R> ending) {
  const Bits<R> packed = whole(age_) << Episode::outcome_bits | whole(feedback_.outcome);
  const auto episodes = std::bit_cast<std::array<Episode, lane_count<R>>>(packed);
  const std::uint32_t bits = lane_bits(ending);
  for (int lane = 0; lane < lane_count<R>; ++lane) {
    *logs_[lane] = episodes[lane];
    logs_[lane] += bits >> lane & 1U;
  }
  done_ += indicator(ending);
  episode_count_ += std::popcount(bits);
  if (series_.empty()) return;
  for_each_lane(ending, [&](int lane) {
    for (const R& value : series_) lanes_[lane].run.series.push_back(in_lane(value, lane));
  });
}

/// What is rare: taking a copy for evaluation, ending a run, and seeing whether NaN caused a time-out.
template <class R>
void Batch<R>::attend(int lane, bool over) {
  const int done = episodes_done(lane);
  const int every = evaluating_ ? 0 : pairing_.job.evaluation.every;
  over = over || done == episodes_;
  if (every > 0 && (over || done % every == 0))
    lanes_[lane].copies.push_back({done, save_state(*learner_, lane)});
  if (over) return finish(lane, Status::ok);

  // Asked at doubling intervals, as a short `max_steps` makes time-outs common.
  const bool timed_out = done > 0 && logs_[lane][-1].outcome() == Outcome::timeout;
  if (timed_out && std::has_single_bit(static_cast<unsigned>(done)) &&
      !all_finite(save_state(*learner_, lane))) {
    return finish(lane, Status::diverged, weight_diverged);
  }
  const int stop = every > 0 ? std::min(episodes_, (done / every + 1) * every) : episodes_;
  next_stop_ = select(only_lane<R>(lane), static_cast<float>(stop), next_stop_);
}

template <class R>
void Batch<R>::finish(int lane, Status status, const char* message) {
  Run& run = lanes_[lane].run;
  run.episodes.resize(episodes_done(lane));
  logs_[lane] = &discarded_;
  live_ = live_ && !only_lane<R>(lane);

  for (const Episode episode : run.episodes) run.total_steps += episode.steps();
  run.state = save_state(*learner_, lane);
  run.metrics.assign(pairing_.job.metrics.size(), std::numeric_limits<double>::quiet_NaN());
  run.status = status;
  run.message = message;
  if (status == Status::ok && !all_finite(run.state)) {
    run.status = Status::diverged;
    run.message = weight_diverged;
  }
  if (run.status == Status::ok) measure(lane, run);
  played_.push_back(std::move(lanes_[lane]));
}

template <class R>
void Batch<R>::measure(int lane, Run& run) {
  const std::vector<Metric>& metrics = pairing_.job.metrics;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    if (metrics[i].from == Metric::From::measure || metrics[i].from == Metric::From::evaluation) continue;
    if (!run.episodes.empty()) run.metrics[i] = reduce(pairing_.job, run, metrics[i]);
  }
  Measures measures(metrics, run.metrics);
  FrozenCopy copy(pairing_, run.seed, run.state);
  if (!pairing_.needs.metrics.empty()) copy.learner().measure(measures);
  environment_->measure(lane, copy, measures);
}

template class Batch<float>;
template class Batch<Pack>;

}  // namespace metahill
