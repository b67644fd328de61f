#include "metahill/runner/batch.hpp"

#include <algorithm>

#include "metahill/runner/batch_bookmarks.hpp"
#include "metahill/runner/lifted_learner.hpp"
#include "metahill/runner/state.hpp"

namespace metahill {
namespace {

constexpr const char* weight_diverged = "a weight is no longer finite";

bool all_finite(const std::vector<float>& values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

/// The first multiple of `every` after `done`, but no later than `last`; with `every` 0, that last.
int next_multiple(std::int64_t done, int every, int last) {
  return every > 0 ? static_cast<int>(std::min<std::int64_t>(last, (done / every + 1) * every)) : last;
}

}  // namespace

template <class R>
Batch<R>::Batch(const Pairing& pairing, int group, bool evaluating, Watcher<R>* watcher,
                std::unique_ptr<BasicLearner<R>> given)
    : world_(*pairing.environment, environment_setup(pairing, evaluating), pairing.needs, pairing.disturbed),
      action_(pairing.offer.action.size()),
      pairing_(pairing),
      group_(group),
      evaluating_(evaluating),
      learns_(learns_in(pairing.job, evaluating)),
      makes_learners_(given == nullptr),
      episodes_(evaluating ? pairing.job.evaluation.episodes : pairing.job.episodes),
      steps_(evaluating ? 0 : pairing.job.steps),
      evaluation_(evaluating || watcher != nullptr ? Evaluation() : pairing.job.evaluation),
      watcher_(watcher),
      learner_(std::move(given)) {
  if (lane_count<R> != 1 && makes_learners_) {
    learner_ = make_learner<R>(pairing, group, !learns_);
    if (pairing.learner_has_lanes()) constructed_state_ = save_state(*learner_);
  }
}

template <class R>
void Batch<R>::start(const Start& start) {
  const int lane = std::countr_zero(lane_bits(!world_.live()));
  const Mask<R> starting = only_lane<R>(lane);
  const auto seed_of = [&](Stream stream) {
    return stream_seed(pairing_.job, start.seed, stream, evaluating_);
  };

  learning_.reseed(lane, seed_of(Stream::learner));
  if (lane_count<R> == 1 && makes_learners_) learner_ = make_learner<R>(pairing_, group_, !learns_);
  if (!constructed_state_.empty()) load_state(*learner_, lane, constructed_state_);
  learner_->begin_run(starting, learning_);
  if (!start.state.empty()) {
    load_state(*learner_, lane, start.state);
  } else if (pairing_.start_states) {
    load_state(*learner_, lane, pairing_.start_states->for_seed(start.seed));
  }
  world_.begin_run(lane, start.seed,
                   {seed_of(Stream::layout), seed_of(Stream::tasks), seed_of(Stream::noise),
                    seed_of(Stream::disturbances)});

  lanes_[lane] = {{.run = {.seed = start.seed}, .steps_trained = start.steps_trained},
                  clock_,
                  steps_ > 0 ? clock_ : never};
  log_.open(lane, lanes_[lane].played.run);
  trained_ = select(starting, static_cast<float>(start.last_met), trained_);
  for (R& value : action_) value = select(starting, 0.F, value);
  const bool resumes = !start.resumption.bytes.empty();
  if (resumes) resume(lane, start.resumption);
  begin_episodes(starting);
  resumes ? plan_next_check(lane) : check_budget(lane, false);
  if (steps_ > 0) check_step_budgets();
}

template <class R>
void Batch<R>::advance(int most) {
  pause_ = idle() || !played_.empty();
  for (const std::int64_t last = clock_ + most; clock_ < last && !pause_;) {
    const std::int64_t stop = std::min(last, next_due_);
    const std::int64_t before = clock_;
    const int runs = std::popcount(lane_bits(world_.live()));
    while (clock_ < stop && !pause_) {
      if (act_and_move()) learn_and_go_on();
    }
    if (steps_ == 0) return;
    progress_ += runs * (clock_ - before);
    check_step_budgets();
  }
}

template <class R>
void Batch<R>::begin_step() {
  act_and_move();
}

template <class R>
void Batch<R>::end_step() {
  if (steps_ > 0) progress_ += std::popcount(lane_bits(world_.live()));
  learn_and_go_on();
  if (steps_ > 0) check_step_budgets();
}

template <class R>
bool Batch<R>::act_and_move() {
  world_.teach();
  learner_->act(world_.percept(), action_, learning_);
  if (watcher_ != nullptr) [[unlikely]]
    watcher_->acted(*this);
  if (const Mask<R> diverged = world_.make_safe(action_); any(diverged)) [[unlikely]] {
    for_each_lane(diverged, [&](int lane) { finish(lane, Status::diverged, "an action is not finite"); });
    for (R& value : action_) value = select(diverged, 0.F, value);
    if (idle()) return false;
  }

  world_.step(action_);
  ++clock_;
  return true;
}

template <class R>
void Batch<R>::learn_and_go_on() {
  const Mask<R> ending = world_.ending();
  if (learns_) learner_->learn(world_.percept(), world_.feedback(), learning_);
  if (watcher_ != nullptr) [[unlikely]]
    watcher_->moved(*this);
  if (any(ending)) return end_episodes(ending);
  world_.go_on();
}

template <class R>
void Batch<R>::begin_episodes(const Mask<R>& starting) {
  world_.begin_episodes(starting, evaluating_ ? trained_ : trained_ + log_.done());
  learner_->begin_episode(starting, world_.percept(), learning_);
  if (watcher_ != nullptr) [[unlikely]]
    watcher_->began_episode(*this, starting);
}

template <class R>
void Batch<R>::end_episodes(const Mask<R>& ending) {
  if (learns_) learner_->end_episode(ending, world_.feedback());
  const Mask<R> world_is_done = world_.end_episodes(ending);
  const R outcome = world_.recorded_outcome();
  log_.add(ending, world_.age(), outcome, world_.series());
  if (steps_ == 0) progress_ += std::popcount(lane_bits(ending));
  if (clock_ >= next_due_) [[unlikely]]
    check_step_budgets();  // before the next episode can change the world
  const Mask<R> due = ending && world_.live() &&
                      (log_.done() >= next_check_ || world_is_done || outcome == code(Outcome::timeout));
  if (any(due)) [[unlikely]] {
    for_each_lane(due, [&](int lane) { check_budget(lane, (lane_bits(world_is_done) >> lane & 1U) != 0); });
  }
  if (const Mask<R> starting = ending && world_.live(); any(starting)) {
    begin_episodes(starting);
  } else if (!idle()) {
    world_.observe();
  }
}

/// Between two episodes: ends the run, or takes a copy for evaluation, if it is time.
template <class R>
void Batch<R>::check_budget(int lane, bool world_is_done) {
  Played& played = lanes_[lane].played;
  const int done = episodes_done(lane);
  const bool over = done == episodes_ || (world_is_done && is_mastered(lane));
  if (evaluation_.wanted() && (over || (evaluation_.every > 0 && done % evaluation_.every == 0)))
    take_copy(lane);
  if (over) return finish(lane, Status::ok);

  // NaN weights can leave a legal action and endless time-outs. They are looked for at doubling intervals, as
  // a short `max_steps` makes time-outs common.
  const bool timed_out = done > 0 && played.run.episodes[done - 1].outcome() == Outcome::timeout;
  if (timed_out && std::has_single_bit(static_cast<unsigned>(done)) &&
      !all_finite(save_state(*learner_, lane)))
    return finish(lane, Status::diverged, weight_diverged);
  if (done > 0 && done == lanes_[lane].mark_after) mark(lane);
  plan_next_check(lane);
}

template <class R>
void Batch<R>::take_copy(int lane) {
  std::vector<Played::Copy>& copies = lanes_[lane].played.copies;
  if (!copies.empty() && copies.back().checkpoint.steps_trained == steps_taken(lane)) return;
  const int done = episodes_done(lane);
  copies.push_back({{done, {}, steps_taken(lane)},
                    save_state(*learner_, lane),
                    done > 0 && has_just_ended_episode(lane) ? done - 1 : done});
  untested_bytes_ += copies.back().bytes();
  if (copies_pile_up()) pause_ = true;
}

template <class R>
std::vector<Played*> Batch<R>::due_for_tests() {
  std::vector<Played*> due;
  if (!copies_pile_up()) return due;
  for_each_lane(world_.live(), [&](int lane) { due.push_back(&lanes_[lane].played); });
  untested_bytes_ = 0;
  return due;
}

template <class R>
bool Batch<R>::is_mastered(int lane) {
  const std::vector<float> state = save_state(*learner_, lane);
  FrozenCopy copy(pairing_, lanes_[lane].played.run.seed, state);
  return world_.environment().is_mastered(lane, copy);
}

template <class R>
void Batch<R>::plan_next_check(int lane) {
  const int done = episodes_done(lane);
  int next = next_multiple(done, evaluation_.every, log_.make_room(lane, episodes_));
  if (lanes_[lane].mark_after > done) next = std::min(next, lanes_[lane].mark_after);
  next_check_ = select(only_lane<R>(lane), static_cast<float>(next), next_check_);
}

/// Likewise between two steps.
template <class R>
void Batch<R>::check_step_budgets() {
  for_each_lane(world_.live(), [&](int index) {
    Lane& lane = lanes_[index];
    if (lane.due > clock_) return;
    const std::int64_t taken = steps_taken(index);
    if (evaluation_.wanted()) take_copy(index);
    if (taken == steps_) {
      record_if_stuck(index);
      return finish(index, Status::ok);
    }
    lane.due = lane.began + next_multiple(taken, evaluation_.every_steps, steps_);
  });
  next_due_ = std::ranges::min_element(lanes_, {}, &Lane::due)->due;
}

/// The episode that the budget cuts is left out, as that leaves the mean of like episodes unbiased. But a run
/// that is stuck for good would then be judged by its better days, so there it counts as a time-out.
template <class R>
void Batch<R>::record_if_stuck(int lane) {
  constexpr double times_the_late_mean = 10;
  if (has_just_ended_episode(lane)) return;
  log_.close(lane);
  const Run& run = lanes_[lane].played.run;
  const Metric late_steps{.from = Metric::From::late_mean, .series = "steps"};
  if (run.episodes.empty() ||
      in_lane(world_.age(), lane) <= times_the_late_mean * reduce(pairing_.job, run, late_steps))
    return;
  log_.make_room(lane, episodes_done(lane) + 1);
  world_.cut_short(only_lane<R>(lane));
  log_.add(only_lane<R>(lane), world_.age(), code(Outcome::timeout), world_.series());
}

template <class R>
void Batch<R>::finish(int lane, Status status, const char* message) {
  Run& run = lanes_[lane].played.run;
  log_.close(lane);
  world_.end_run(lane);
  lanes_[lane].due = never;

  run.total_steps = steps_taken(lane);
  run.state = save_state(*learner_, lane);
  run.metrics.assign(pairing_.job.metrics.size(), std::numeric_limits<double>::quiet_NaN());
  if (status != Status::ok) {
    disqualify(run, status, message);
  } else if (!all_finite(run.state)) {
    disqualify(run, Status::diverged, weight_diverged);
  } else {
    measure(lane, run);
  }
  for (const Played::Copy& copy : lanes_[lane].played.untested()) untested_bytes_ -= copy.bytes();
  played_.push_back(std::move(lanes_[lane].played));
  pause_ = true;
}

template <class R>
void Batch<R>::measure(int lane, Run& run) {
  const Job& job = pairing_.job;
  for (std::size_t i = 0; i < job.metrics.size() && !run.episodes.empty(); ++i) {
    const Metric& metric = job.metrics[i];
    if (metric.from != Metric::From::measure && metric.from != Metric::From::evaluation)
      run.metrics[i] = reduce(job, run, metric);
  }
  Measures measures(job.metrics, run.metrics, evaluating_ || job.tuning ? nullptr : &run.predictions);
  FrozenCopy copy(pairing_, run.seed, run.state);
  if (!pairing_.needs.metrics.empty()) {
    Learner* live = single_learner_in(*learner_, lane);
    (live != nullptr ? *live : copy.learner()).measure(measures);
  }
  world_.environment().measure(lane, copy, measures);

  const double score = run.metrics[job.index_of(job.headline)];
  if (std::isfinite(score) || episodes_ == 0) return;
  disqualify(run, Status::failed,
             run.episodes.empty()
                 ? fmt::format("no {} ended within its {} steps", job.episode_noun, run.total_steps)
                 : fmt::format("its score, {}, is not finite", job.headline));
}

template class Batch<float>;
template class Batch<Pack>;
template class Batch<Wide>;

}  // namespace metahill
