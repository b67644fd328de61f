#include "envs/patterns/stimuli.hpp"

#include <algorithm>
#include <numeric>

#include "envs/common/whole_episodes.hpp"

namespace metahill {

World Stimuli::world_of(const Parameters& parameters, int block, std::string kind, int lines, int units,
                        std::vector<Metric> metrics, std::string episode_noun) {
  require_whole_episodes(parameters, block, episode_noun);
  std::string headline = metrics.front().name;
  return {.kind = std::move(kind),
          .offer = {.channels = {Channel::senses},
                    .action = {ActionKind::pattern, numbered("unit ", units)},
                    .senses = numbered("line ", lines)},
          .metrics = std::move(metrics),
          .headline = std::move(headline),
          .curve = "activity",
          .episode_noun = std::move(episode_noun),
          .series = {"activity"},
          .data = std::make_shared<int>(block)};
}

void Stimuli::begin_episode(bool /*starting*/, float /*trained*/, Random& tasks) {
  stream_.reseed(0, mix({tasks.bits(), tasks.bits()}));
  activity_ = 0;
  show(shown_ = 0, stream_);
}

void Stimuli::observe(Percept& percept) {
  std::copy_n(x.begin(), percept.senses.size(), percept.senses.begin());
}

float Stimuli::step(std::span<const float> action, Feedback& feedback, Random& /*noise*/) {
  std::ranges::copy(action, feedback.moved.begin());
  activity_ +=
      std::accumulate(action.begin(), action.end(), 0.F, [](float sum, float y) { return sum + abs(y); }) /
      static_cast<float>(action.size());
  if (++shown_ == block_) return code(Outcome::completed);
  show(shown_, stream_);
  return code(Outcome::running);
}

bool Stimuli::end_episode(bool /*ending*/, std::span<float> series) {
  series[0] = activity_ / static_cast<float>(shown_);
  return false;
}

std::vector<float> Stimuli::response(Probe& learner, std::span<const float> stimulus) {
  std::vector<float>& senses = learner.percept().senses;
  std::copy_n(stimulus.begin(), senses.size(), senses.begin());
  const std::span<const float> answer = learner.act();
  return {answer.begin(), answer.end()};
}

std::vector<float> Stimuli::weights_of(Probe& learner, std::size_t units) const {
  std::vector<float> w = learner.field("w");
  return w.size() == units * x.size() ? w : std::vector<float>();
}

}  // namespace metahill
