#include "metahill/runner/instances.hpp"

#include <fmt/format.h>

#include "metahill/runner/lifted_learner.hpp"
#include "metahill/runner/state.hpp"

namespace metahill {
namespace {

Practice counted_practice(const Pairing& pairing) {
  return Practice([&pairing, spent = std::int64_t{0}](std::size_t count, const float* poses,
                                                      float* configurations) mutable {
    if (spent >= pairing.needs.practice || !pairing.needs.channels.has(Channel::body)) {
      throw std::logic_error(fmt::format("{} practises beyond what it declared", pairing.job.learner.type));
    }
    spent += static_cast<std::int64_t>(count);
    pairing.world.practice.moves(count, poses, configurations);
  });
}

}  // namespace

std::uint64_t stream_seed(const Job& job, int seed, Stream stream, bool evaluating) {
  return mix({job.study_seed, std::uint64_t{job.tuning}, static_cast<std::uint64_t>(seed),
              static_cast<std::uint64_t>(stream), std::uint64_t{evaluating && stream != Stream::layout}});
}

std::uint64_t shared_seed(const Job& job, int group) {
  return mix({job.study_seed, static_cast<std::uint64_t>(Stream::shared), static_cast<std::uint64_t>(group)});
}

LearnerSetup learner_setup(const Pairing& pairing, int group, bool frozen) {
  return {pairing.job.learner.parameters, pairing.offer, *pairing.cache, shared_seed(pairing.job, group),
          counted_practice(pairing),      frozen};
}

template <class R>
std::unique_ptr<BasicLearner<R>> make_learner(const Pairing& pairing, int group, bool frozen) {
  if constexpr (std::is_same_v<R, Pack>) {
    if (!pairing.learner_has_lanes()) return lift_onto_lanes(pairing, group, frozen);
  }
  return make_for<R>(*pairing.learner, learner_setup(pairing, group, frozen));
}

template std::unique_ptr<BasicLearner<float>> make_learner(const Pairing&, int, bool);
template std::unique_ptr<BasicLearner<Pack>> make_learner(const Pairing&, int, bool);
template std::unique_ptr<BasicLearner<Wide>> make_learner(const Pairing&, int, bool);

EnvironmentSetup environment_setup(const Pairing& pairing, bool evaluating) {
  const Channels wanted =
      pairing.needs.channels | (pairing.sums_return() ? Channels{Channel::reward} : Channels{});
  return {pairing.job.environment.parameters, pairing.world,     wanted, evaluating,
          shared_seed(pairing.job, 0),        pairing.job.tuning};
}

Learner& FrozenCopy::learner() {
  if (!learner_) {
    learner_ = make_learner<float>(pairing_, pairing_.job.group_of(seed_), true);
    load_state(*learner_, 0, state_);
    percept_ = make_percept<float>(pairing_.offer, pairing_.needs);
    action_.resize(pairing_.offer.action.size());
    random_.reseed(0, stream_seed(pairing_.job, seed_, Stream::probe));
  }
  return *learner_;
}

Percept& FrozenCopy::percept() {
  learner();
  return percept_;
}

std::span<const float> FrozenCopy::act() {
  conceal(percept(), pairing_.needs.channels);
  if (goal_ != percept_.goal) learner_->begin_episode(true, percept_, random_);
  goal_ = percept_.goal;
  learner_->act(percept_, action_, random_);
  return action_;
}

std::vector<float> FrozenCopy::field(std::string_view name) {
  std::vector<float> values;
  for_each_field(learner(), 0, [&](const Field& field) {
    if (field.name == name) values.assign(field.first, field.first + field.size);
  });
  return values;
}

}  // namespace metahill
