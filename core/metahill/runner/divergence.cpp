#include "metahill/runner/divergence.hpp"

#include <fmt/format.h>

#include "metahill/runner/batch.hpp"
#include "metahill/runner/state.hpp"
#include "metahill/support/stopping.hpp"

namespace metahill {
namespace {

/// The first field with a value that is not finite, or nothing.
template <class R>
std::string diverged_field(BasicLearner<R>& learner) {
  std::string found;
  for_each_field(learner, 0, [&](const Field& field) {
    for (std::size_t i = 0; i < field.size && found.empty(); ++i) {
      if (!std::isfinite(field[i])) found = fmt::format("the field '{}'", field.name);
    }
  });
  return found;
}

/// Looks at the fields every `stride` steps from `from` on. Returns the steps after which all was still well.
template <class R>
std::int64_t last_sound_step(const Pairing& pairing, int seed, std::int64_t from, int stride,
                             std::string& culprit) {
  Batch<R> batch(pairing, pairing.job.group_of(seed));
  batch.start({seed});
  for (std::int64_t sound = 0;; sound = batch.steps_taken(0)) {
    stop_if_asked();
    batch.advance(sound < from ? static_cast<int>(std::min<std::int64_t>(from - sound, 256)) : stride);
    culprit = diverged_field(batch.learner());
    if (!culprit.empty() || batch.idle()) return sound;
  }
}

}  // namespace

void locate_divergence(const Pairing& pairing, Run& run) {
  constexpr int coarse = 256;  // looking at every field after every step would cost more than the run
  const auto search = pairing.in_lanes() ? last_sound_step<Pack> : last_sound_step<float>;
  std::string culprit;
  const std::int64_t near = search(pairing, run.seed, 0, coarse, culprit);
  const std::int64_t sound = search(pairing, run.seed, near, 1, culprit);

  std::size_t ended = 0;
  std::int64_t step = sound + 1;
  for (; ended < run.episodes.size() && run.episodes[ended].steps() < step; ++ended)
    step -= run.episodes[ended].steps();
  run.episodes.resize(ended);
  run.series.resize(ended * pairing.job.series.size());
  run.total_steps = sound + 1;
  run.message = fmt::format("{} is not finite at step {} of {} {}", culprit.empty() ? "the action" : culprit,
                            step, pairing.job.episode_noun, ended + 1);
}

}  // namespace metahill
