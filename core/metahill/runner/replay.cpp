#include "metahill/runner/replay.hpp"

#include <cmath>

#include <fmt/format.h>

#include "metahill/runner/batch.hpp"
#include "metahill/runner/play.hpp"
#include "metahill/runner/state.hpp"
#include "metahill/study/identity.hpp"

namespace metahill {
namespace {

template <class R>
class Replayer final : public Watcher<R>, public Moment {
 public:
  Replayer(const Pairing& pairing, const Run& stored, int last_episode,
           const std::function<void(const Moment&)>& look)
      : batch_(pairing, pairing.job.group_of(stored.seed), false, this),
        pairing_(pairing),
        stored_(stored),
        last_episode_(last_episode),
        look_(look) {}

  void run(std::span<const float> state, int trained) {
    batch_.start({stored_.seed, state, trained});
    while (!batch_.idle() && batch_.episodes_done(0) < last_episode_ && !at_stored_end()) batch_.advance(1);
    if (batch_.episodes_done(0) < std::min<int>(last_episode_, stored_.episodes.size())) differs();
  }

 private:
  /// A run that diverged, or used up its steps, stops within an episode.
  [[nodiscard]] bool at_stored_end() const { return batch_.steps_taken(0) >= stored_.total_steps; }

  void began_episode(Batch<R>& /*batch*/, Mask<R> /*starting*/) override {
    ++episode;
    step = 0;
    last_step = false;
    outcome = Outcome::running;
    if (episode <= last_episode_ && !at_stored_end()) look_(*this);
  }

  /// An action that is not finite ends the run before the world can move.
  void acted(Batch<R>& /*batch*/) override {
    if (std::ranges::all_of(batch_.action(), [](const R& value) { return std::isfinite(in_lane(value, 0)); }))
      return;
    ++step;
    last_step = true;
    look_(*this);
  }

  void moved(Batch<R>& /*batch*/) override {
    ++step;
    outcome = static_cast<Outcome>(in_lane(batch_.world().recorded_outcome(), 0));
    last_step = outcome != Outcome::running;
    if (last_step && episode <= std::ssize(stored_.episodes) &&
        stored_.episodes[episode - 1] != Episode::of(step, outcome))
      differs();
    last_step = last_step || at_stored_end();
    look_(*this);
  }

  [[noreturn]] void differs() const {
    throw InputError(
        fmt::format("episode {} does not take its stored steps: the code or the data has changed since the "
                    "study ran; run it again",
                    episode));
  }

  [[nodiscard]] Scene scene() const override {
    Scene drawn;
    batch_.world().environment().draw(drawn);
    const BasicPercept<R>* next = batch_.feedback().next;
    batch_.learner().draw(step > 0 && next != nullptr ? *next : batch_.percept(), drawn);
    return drawn;
  }

  [[nodiscard]] Scene illustration(std::span<const float> learned) const override {
    Scene drawn;
    FrozenCopy copy(pairing_, stored_.seed, learned);
    batch_.world().environment().illustrate(copy, drawn);
    return drawn;
  }

  [[nodiscard]] NamedValues signals() const override {
    NamedValues all;
    const auto add = [&](const char* kind, std::span<const R> values, const Texts& names = {}) {
      for (std::size_t i = 0; i < values.size(); ++i) {
        all.emplace_back(
            fmt::format("{} {}", kind, names.size() == values.size() ? names[i] : std::to_string(i + 1)),
            in_lane(values[i], 0));
      }
    };
    const Offer& offer = pairing_.offer;
    const BasicPercept<R>& percept = batch_.percept();
    if (!offer.goals.empty()) all.emplace_back("goal", in_lane(percept.goal, 0) + 1);
    if (pairing_.needs.state_alone) all.emplace_back("state", in_lane(percept.state, 0));
    add("sense", percept.senses, offer.senses);
    add("cue", percept.cue);
    add("pose", percept.pose);
    add("configuration", percept.configuration, offer.body.configuration);
    add("term", percept.terms, offer.terms);
    add("action", batch_.action(), offer.action.names);
    add("teacher", percept.teacher.empty() ? batch_.feedback().teacher : percept.teacher, offer.action.names);
    add("success", batch_.feedback().success);
    if (offer.channels.has(Channel::payoff)) all.emplace_back("payoff", in_lane(batch_.feedback().payoff, 0));
    if (offer.channels.has(Channel::reward)) all.emplace_back("reward", in_lane(batch_.feedback().reward, 0));
    return all;
  }

  [[nodiscard]] std::vector<float> state() const override { return save_state(batch_.learner()); }
  [[nodiscard]] std::string transcript() const override { return batch_.world().environment().transcript(); }

  mutable Batch<R> batch_;
  const Pairing& pairing_;
  const Run& stored_;
  int last_episode_;
  const std::function<void(const Moment&)>& look_;
};

/// Equal steps prove little, as every epoch on a table has as many. So other code must first give the whole
/// run.
void require_same_run(const Pairing& pairing, const Run& stored) {
  if (pairing.job.key.empty() || !has_other_code(pairing.job, pairing.cache)) return;
  Pairing unevaluated = pairing;
  unevaluated.job.evaluation = {};
  const Run now = play(unevaluated, {stored.seed}).front();
  const auto bytes = [](const std::vector<float>& values) { return std::as_bytes(std::span(values)); };
  if (now.episodes == stored.episodes && std::ranges::equal(bytes(now.state), bytes(stored.state))) return;
  throw InputError("the code has changed since the study ran, and now gives another run; run it again");
}

void play_watched(const Pairing& pairing, const Run& stored, int last_episode,
                  const std::function<void(const Moment&)>& look, std::span<const float> state = {},
                  int trained = 0) {
  if (pairing.in_lanes()) {
    Replayer<Pack>(pairing, stored, last_episode, look).run(state, trained);
  } else {
    Replayer<float>(pairing, stored, last_episode, look).run(state, trained);
  }
}

}  // namespace

void replay(const Pairing& pairing, const Run& stored, int last_episode,
            const std::function<void(const Moment&)>& look) {
  require_same_run(pairing, stored);
  play_watched(pairing, stored, last_episode, look);
}

void rehearse(const Pairing& pairing, const Run& stored, bool trained,
              const std::function<void(const Moment&)>& look) {
  if (trained) require_same_run(pairing, stored);
  // With no episodes to match, none is checked.
  const Run unplayed{
      .seed = stored.seed,
      .total_steps = pairing.job.steps > 0 ? pairing.job.steps : std::numeric_limits<std::int64_t>::max()};
  play_watched(pairing, unplayed, 1, look, trained ? stored.state : std::span<const float>(),
               std::max(0, episodes_begun(stored) - 1));
}

}  // namespace metahill
