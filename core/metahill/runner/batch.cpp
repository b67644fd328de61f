#include "metahill/runner/batch.hpp"

#include <algorithm>
#include <numeric>

#include "metahill/runner/state.hpp"

namespace metahill {
namespace {

constexpr float greatest = std::numeric_limits<float>::max();
constexpr const char* weight_diverged = "a weight is no longer finite";

bool all_finite(const std::vector<float>& values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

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
      limit_(pairing.offer.action.bounded() ? pairing.offer.action.limit : greatest),
      told_(pairing.needs.channels),
      teacher_first_(!now_->teacher.empty()),
      next_percept_(pairing.needs.next_percept),
      watcher_(watcher) {
  if constexpr (lane_count<R> != 1) {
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
  lanes_[lane].run.episodes.resize(episodes_);
  logs_[lane] = lanes_[lane].run.episodes.data();
  done_ = select(starting, 0.F, done_);
  trained_ = select(starting, static_cast<float>(start.trained), trained_);
  for (R& value : action_) value = select(starting, 0.F, value);
  set_live(live_ || starting);
  begin_episodes(starting);
  attend(lane, false);
}

template <class R>
void Batch<R>::set_live(const Mask<R>& live) {
  live_ = percepts_[0].live = percepts_[1].live = live;
}

template <class R>
void Batch<R>::advance(int most) {
  if (idle()) return;
  for (; most > 0 && played_.empty(); --most) step();
}

template <class R>
void Batch<R>::step() {
  if (!feedback_.teacher.empty()) environment_->teach(feedback_.teacher);
  if (teacher_first_) [[unlikely]]
    environment_->teach(now_->teacher);
  learner_->act(*now_, action_, learning_);
  if (watcher_ != nullptr) [[unlikely]]
    watcher_->acted(*this);
  if (const Mask<R> diverged = make_action_safe() && live_; any(diverged)) [[unlikely]] {
    for_each_lane(diverged, [&](int lane) { finish(lane, Status::diverged, "an action is not finite"); });
    for (R& value : action_) value = select(diverged, 0.F, value);
    if (idle()) return;
  }

  feedback_.outcome = environment_->step(action_, feedback_, noise_);
  age_ += 1.F;
  if (any(age_ >= max_steps_ && live_)) [[unlikely]]
    time_out();
  const Mask<R> ending = feedback_.ended() && live_;
  if (!told_.has(Channel::payoff)) feedback_.payoff = not_told;
  if (next_percept_) {
    observe(*next_);
    feedback_.next = next_;
  }
  if (learns_) learner_->learn(*now_, feedback_, learning_);
  if (watcher_ != nullptr) [[unlikely]]
    watcher_->moved(*this);

  if (any(ending)) {
    end_episodes(ending);
  } else if (next_percept_) {
    std::swap(now_, next_);
  } else {
    observe(*now_);
  }
}

template <class R>
void Batch<R>::time_out() {
  const Mask<R> cut_short = age_ >= max_steps_ && !feedback_.ended();
  feedback_.outcome = select(cut_short, code(Outcome::timeout), feedback_.outcome);
  next_stop_ = select(cut_short, 0.F, next_stop_);
}

/// Returns the lanes whose action was not finite. It must look before it clips, which can turn NaN into a
/// legal move.
template <class R>
Mask<R> Batch<R>::make_action_safe() {
  const R limit = limit_;
  Mask<R> finite(true);
  for (R& value : action_) {
    finite = finite && abs(value) <= greatest;
    // Storing makes the world wait, and a single run has no idle lanes to blank.
    if (lane_count<R> != 1 || limit_ < greatest) value = clip(select(live_, value, 0.F), -limit, limit);
    if (lane_count<R> == 1 && !any(finite)) break;
  }
  return !finite;
}

template <class R>
void Batch<R>::observe(BasicPercept<R>& percept) {
  environment_->observe(percept);
  conceal(percept, told_);
}

template <class R>
void Batch<R>::begin_episodes(const Mask<R>& starting) {
  age_ = select(starting, 0.F, age_);
  environment_->begin_episode(starting, evaluating_ ? trained_ : done_, tasks_);
  observe(*now_);
  learner_->begin_episode(starting, *now_, learning_);
  if (watcher_ != nullptr) [[unlikely]]
    watcher_->began_episode(*this, starting);
}

template <class R>
void Batch<R>::end_episodes(const Mask<R>& ending) {
  if (learns_) learner_->end_episode(ending, feedback_);
  const Mask<R> over = environment_->end_episode(ending, series_);
  record(ending);
  const Mask<R> due = ending && (done_ >= next_stop_ || over);
  if (any(due)) [[unlikely]] {
    for_each_lane(due, [&](int lane) { attend(lane, (lane_bits(over) >> lane & 1U) != 0); });
  }
  if (const Mask<R> starting = ending && live_; any(starting)) {
    begin_episodes(starting);
  } else if (!idle()) {
    observe(*now_);
  }
}

/// Several lanes at a time, with the last one repeated to fill the count: where episodes last six steps, a
/// loop over just the ending lanes would be mispredicted at every step.
template <class R>
void Batch<R>::record(const Mask<R>& ending) {
  constexpr int at_a_time = (lane_count<R> + 3) / 4;
  const Bits<R> episodes = whole(age_) << Episode::outcome_bits | whole(feedback_.outcome);
  const Bits<R> places = whole(done_);
  const std::uint32_t bits = lane_bits(ending);
  const std::uint32_t last = std::bit_floor(bits);
  for (std::uint32_t rest = bits; rest != 0;) {
    for (int i = 0; i < at_a_time; ++i, rest &= rest - 1) {
      const int lane = std::countr_zero(rest | last);
      logs_[lane][word_in_lane(places, lane)] = {word_in_lane(episodes, lane)};
    }
  }
  done_ += indicator(ending);
  episode_count_ += std::popcount(bits);
  if (!series_.empty()) record_series(ending);
}

template <class R>
void Batch<R>::record_series(const Mask<R>& ending) {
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
  const bool timed_out = done > 0 && logs_[lane][done - 1].outcome() == Outcome::timeout;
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
  set_live(live_ && !only_lane<R>(lane));

  run.total_steps = std::accumulate(run.episodes.begin(), run.episodes.end(), std::int64_t{0},
                                    [](std::int64_t sum, Episode episode) { return sum + episode.steps(); });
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
template class Batch<Wide>;

}  // namespace metahill
