#include "metahill/check/trials.hpp"

#include <future>
#include <numeric>

#include <fmt/format.h>

#include "metahill/results/codec.hpp"
#include "metahill/runner/array_learner.hpp"
#include "metahill/runner/batch.hpp"
#include "metahill/runner/play.hpp"
#include "metahill/runner/state.hpp"
#include "metahill/stats/samples.hpp"

namespace metahill::trials {
namespace {

std::vector<int> first_seeds(int count) {
  std::vector<int> seeds(count);
  std::iota(seeds.begin(), seeds.end(), 1);
  return seeds;
}

bool same(const Pairing& pairing, const Run& a, const Run& b) {
  return pack(pairing.job, a) == pack(pairing.job, b);
}

template <class Values>
bool same_bits(const Values& a, const Values& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

void watch(const Pairing& pairing, int seed, Watcher<float>& watcher) {
  Batch<float> batch(pairing, pairing.job.group_of(seed), false, &watcher);
  for (batch.start({seed}); !batch.idle();) batch.advance(1000);
}

/// Calls `look` after each action, until it finds something.
template <class Look>
std::string first_fault(const Pairing& pairing, Look look) {
  struct Looker final : Watcher<float> {
    explicit Looker(Look& given) : look(given) {}
    void acted(Batch<float>& batch) override { fault = fault.empty() ? look(batch) : fault; }
    Look& look;
    std::string fault;
  } looker(look);
  for (const int seed : {1, 2}) watch(pairing, seed, looker);
  return looker.fault;
}

/// A learner that is shown another's run. It acts and learns, but its actions are only noted.
class Shadow final : public Watcher<float> {
 public:
  explicit Shadow(const Pairing& pairing)
      : pairing_(pairing), learner_(make_learner<float>(pairing, 0)), action_(pairing.offer.action.size()) {}

  static Shadow trained(const Pairing& pairing) {
    Shadow shadow(pairing);
    shadow.learner_->begin_run(true, shadow.random_);
    shadow.follow(1);
    return shadow;
  }
  Shadow copy() {
    Shadow twin(pairing_);
    load_state(*twin.learner_, 0, save_state(*learner_));
    return twin;
  }

  /// Returns its actions.
  std::vector<float> follow(int seed, bool learns = true) {
    learns_ = learns;
    random_.reseed(0, seed);
    watch(pairing_, seed, *this);
    return std::exchange(actions_, {});
  }

  /// Equal objects may be stored as unequal bytes, so those show only in what the learner goes on to do.
  std::vector<float> state() {
    return values_of(
        [](const Field& field) { return field.name != field_of_any_size && field.name != length_field; });
  }
  std::vector<double> measures() {
    std::vector<double> values(pairing_.job.metrics.size());
    Measures receiver(pairing_.job.metrics, values);
    if (!pairing_.needs.metrics.empty()) learner_->measure(receiver);
    return values;
  }
  std::vector<float> weights() {
    return values_of([](const Field& field) { return field.learned; });
  }

 private:
  std::vector<float> values_of(bool (*wanted)(const Field&)) {
    std::vector<float> all;
    for_each_field(*learner_, 0, [&](const Field& field) {
      if (wanted(field)) all.insert(all.end(), field.first, field.first + field.size);
    });
    return all;
  }

  void began_episode(Batch<float>& batch, bool /*starting*/) override {
    learner_->begin_episode(true, batch.percept(), random_);
  }
  void acted(Batch<float>& batch) override {
    std::ranges::fill(action_, 0.F);
    learner_->act(batch.percept(), action_, random_);
    actions_.insert(actions_.end(), action_.begin(), action_.end());
  }
  void moved(Batch<float>& batch) override {
    if (learns_) learner_->learn(batch.percept(), batch.feedback(), random_);
    if (learns_ && batch.feedback().ended()) learner_->end_episode(true, batch.feedback());
  }

  const Pairing& pairing_;
  std::unique_ptr<Learner> learner_;
  Random random_;
  bool learns_ = true;
  std::vector<float> action_, actions_;
};

/// Seed 1 beside a lane whose state is NaN. A learner in the simple form has no lanes to mix up.
template <class R>
bool unharmed_by_nan(const Pairing& pairing, const Run& alone) {
  if (!pairing.in_lanes() || !pairing.learner_has_lanes()) return true;
  std::vector<float> poisoned;
  for (const FieldLayout& field : state_layout(pairing))
    poisoned.insert(poisoned.end(), field.size, field.learned ? not_told : 0);
  Batch<R> batch(pairing, 0);
  batch.start({2, poisoned});
  batch.start({1});
  for (;;) {
    batch.advance(1000);
    for (const Played& played : batch.take_played()) {
      if (played.run.seed == 1) return same(pairing, alone, played.run);
    }
  }
}

std::pair<Run, std::vector<Bookmark>> play_with_bookmarks(const Pairing& pairing,
                                                          const Bookmarks::Resumption& from) {
  Batch<float> batch(pairing, 0);
  for (batch.start({.resumption = from}); !batch.idle(); batch.advance(1)) batch.mark_long_runs();
  return {batch.take_played().front().run, batch.take_bookmarks()};
}

}  // namespace

std::string runs(const Pairing& pairing) {
  for (const Run& run : play(pairing, {1, 2})) {
    if (run.status != Status::ok)
      return fmt::format("seed {} {}: {}", run.seed, name_of(run.status), run.message);
  }
  return "";
}

std::string actions_in_range(const Pairing& pairing) {
  const Action& kind = pairing.offer.action;
  return first_fault(pairing, [&](Batch<float>& batch) -> std::string {
    for (const float value : batch.action()) {
      if (!std::isfinite(value)) return fmt::format("it wrote the action {}", value);
      if (kind.bounded() && abs(value) > kind.limit)
        return fmt::format("it wrote {}, past the limit of {}", value, kind.limit);
      const bool is_class =
          value >= 0 && value < static_cast<float>(kind.names.size()) && value == floor(value);
      if (kind.kind == ActionKind::label && !is_class)
        return fmt::format("it wrote {}, which is no class's number", value);
    }
    return "";
  });
}

std::string percepts_sound(const Pairing& pairing) {
  const Percept sized = make_percept<float>(pairing.offer, pairing.needs);
  return first_fault(pairing, [&](Batch<float>& batch) -> std::string {
    const Percept& percept = batch.percept();
    for (const auto part : {&Percept::senses, &Percept::cue, &Percept::pose, &Percept::configuration,
                            &Percept::terms, &Percept::successors}) {
      if ((percept.*part).size() != (sized.*part).size()) return "`observe` resized a vector of the percept";
      if (!std::ranges::all_of(percept.*part, [](float value) { return std::isfinite(value); }))
        return "a percept holds a value that is not finite";
    }
    if (pairing.needs.channels.has(Channel::payoff) && !std::isfinite(percept.payoff))
      return "the payoff is not finite";
    const bool counted = percept.state >= 0 && percept.state < static_cast<float>(pairing.offer.states);
    if (pairing.needs.channels.has(Channel::senses) && pairing.offer.states > 0 && !counted)
      return "the state's number is not one of those offered";
    const bool listed =
        percept.goal >= 0 && percept.goal < max(1, static_cast<float>(pairing.offer.goals.size()));
    return listed ? "" : "the goal's number is not one of those offered";
  });
}

std::string repeatable(const Pairing& pairing) {
  const Run first = play(pairing, {1}).front();
  return same(pairing, first, play(pairing, {1}).front()) ? "" : "seed 1 gave two results";
}

std::string isolated(const Pairing& pairing) {
  const int count = pairing.runs_wide() ? 2 * most_lanes(pairing) : most_lanes(pairing) + 2;
  const Run first = play(pairing, {1}).front();
  const Run last = play(pairing, {count}).front();
  const auto as_alone = [&] {
    const std::vector<Run> together = play(pairing, first_seeds(count));
    return same(pairing, first, together.front()) && same(pairing, last, together.back());
  };
  if (!as_alone()) return "a run among others differs from that run alone";
  if (!unharmed_by_nan<Pack>(pairing, first) ||
      (pairing.runs_wide() && !unharmed_by_nan<Wide>(pairing, first)))
    return "a run changes when another lane holds NaN";
  if (array_factory(*pairing.learner) != nullptr) return "";  // an interpreter plays on one thread
  std::array threads{std::async(std::launch::async, as_alone), std::async(std::launch::async, as_alone)};
  return threads[0].get() && threads[1].get() ? "" : "a run changes when another thread runs too";
}

std::string copy_independent(const Pairing& pairing) {
  Shadow original = Shadow::trained(pairing);
  Shadow copy = original.copy();
  const std::vector<float> before = copy.state();
  original.follow(2);
  return same_bits(before, copy.state()) ? "" : "training the original changed its copy";
}

std::string frozen_stays(const Pairing& pairing) {
  Shadow learner = Shadow::trained(pairing);
  const std::vector<float> before = learner.weights();
  learner.follow(2, false);
  return same_bits(before, learner.weights()) ? "" : "its weights changed although `learn` was never called";
}

std::string saves_and_loads(const Pairing& pairing) {
  Shadow original = Shadow::trained(pairing);
  Shadow loaded = original.copy();
  if (!same_bits(original.state(), loaded.state())) return "its fields do not keep what is loaded into them";
  // Only a learner in lanes is measured as a copy.
  if (pairing.learner_has_lanes() && !same_bits(original.measures(), loaded.measures()))
    return "a loaded copy measures otherwise than the original";
  const bool alike =
      same_bits(original.follow(2), loaded.follow(2)) && same_bits(original.state(), loaded.state());
  return alike ? "" : "a loaded copy goes on otherwise than the original";
}

std::string leaves_bookmarks(const Pairing& pairing) {
  return play_with_bookmarks(pairing, {}).second.empty()
             ? "it left none; without `carry`, a long run that is killed starts again"
             : "";
}

std::string resumes(const Pairing& pairing) {
  const auto [unbroken, bookmarks] = play_with_bookmarks(pairing, {});
  for (const Bookmark& bookmark : bookmarks) {
    if (!same(pairing, unbroken, play_with_bookmarks(pairing, {bookmark.bytes}).first))
      return fmt::format("a run that resumed after episode {} went on otherwise", bookmark.episodes);
  }
  return "";
}

std::string beats(const Pairing& pairing, const Pairing& baseline) {
  const Job& job = pairing.job;
  const auto sample_of = [&](const Pairing& player) {
    Sample sample;
    for (const Run& run : play(player, first_seeds(8)))
      sample.add(run.seed, run.metrics[player.job.index_of(job.headline)]);
    return sample;
  };
  const Sample own = sample_of(pairing);
  const Sample other = sample_of(baseline);
  if (own.values.size() < other.values.size()) return "a run diverged or failed";
  const Estimate difference = difference_of(own, other).interval();
  const Better better = job.metric(job.headline)->better;
  if (better == Better::neither || (better == Better::lower ? difference.high < 0 : difference.low > 0))
    return "";
  return fmt::format("its {} is {}, and {}'s is {}", job.headline, rounded(mean(own.values)),
                     baseline.job.learner.type, rounded(mean(other.values)));
}

}  // namespace metahill::trials
