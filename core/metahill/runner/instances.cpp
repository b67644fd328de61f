#include "metahill/runner/instances.hpp"

#include <fmt/format.h>

#include "metahill/runner/lifted_learner.hpp"
#include "metahill/runner/state.hpp"

namespace metahill {
namespace {

Practice counted_practice(const Pairing& pairing) {
  return [&pairing, spent = std::int64_t{0}](std::span<const Pack> pose,
                                             std::span<Pack> configuration) mutable {
    if (spent >= pairing.needs.practice || !pairing.needs.channels.has(Channel::body)) {
      throw std::logic_error(fmt::format("{} practises beyond what it declared", pairing.job.learner.type));
    }
    spent += lane_count<Pack>;
    pairing.world.practice(pose, configuration);
  };
}

std::size_t teacher_size(const Pairing& pairing, bool before_acting) {
  const bool taught =
      pairing.needs.channels.has(Channel::teacher) && pairing.needs.teacher_first == before_acting;
  return taught ? pairing.offer.action.size() : 0;
}

}  // namespace

std::uint64_t stream_seed(const Job& job, int seed, Stream stream, bool evaluating) {
  return mix({job.study_seed, std::uint64_t{job.tuning}, static_cast<std::uint64_t>(seed),
              static_cast<std::uint64_t>(stream), std::uint64_t{evaluating && stream != Stream::layout}});
}

std::uint64_t shared_seed(const Job& job, int group) {
  return mix({job.study_seed, static_cast<std::uint64_t>(Stream::shared), static_cast<std::uint64_t>(group)});
}

template <class R>
std::unique_ptr<BasicLearner<R>> make_learner(const Pairing& pairing, int group) {
  const LearnerSetup setup{pairing.job.learner.parameters, pairing.offer, *pairing.cache,
                           shared_seed(pairing.job, group), counted_practice(pairing)};
  if constexpr (std::is_same_v<R, float>) {
    return pairing.learner->single(setup);
  } else if constexpr (std::is_same_v<R, Wide>) {
    return pairing.learner->wide(setup);
  } else {
    return pairing.learner_has_lanes() ? pairing.learner->lanes(setup) : lift_onto_lanes(pairing, group);
  }
}

template <class R>
std::unique_ptr<BasicEnvironment<R>> make_environment(const Pairing& pairing, bool evaluating) {
  const EnvironmentSetup setup{
      pairing.job.environment.parameters, pairing.world,     pairing.needs.channels, evaluating,
      shared_seed(pairing.job, 0),        pairing.job.tuning};
  if constexpr (std::is_same_v<R, float>) {
    return pairing.environment->single(setup);
  } else if constexpr (std::is_same_v<R, Wide>) {
    return pairing.environment->wide(setup);
  } else {
    return pairing.environment->lanes(setup);
  }
}

template <class R>
BasicPercept<R> make_percept(const Pairing& pairing) {
  const Offer& offer = pairing.offer;
  BasicPercept<R> percept;
  percept.live = Mask<R>(true);
  percept.senses.resize(offer.senses.size());
  percept.cue.resize(offer.cue_size);
  percept.pose.resize(offer.body.low.size());
  percept.configuration.resize(offer.body.configuration.size());
  percept.terms.resize(offer.channels.has(Channel::successors) ? offer.terms.size() : 0);
  percept.successors.resize(offer.moves.size() * offer.terms.size());
  percept.teacher.resize(teacher_size(pairing, true));
  return percept;
}

template <class R>
BasicFeedback<R> make_feedback(const Pairing& pairing) {
  BasicFeedback<R> feedback;
  feedback.moved.resize(pairing.offer.action.size());
  feedback.success.resize(pairing.offer.channels.has(Channel::success) ? pairing.offer.hands : 0);
  feedback.teacher.resize(teacher_size(pairing, false));
  return feedback;
}

template std::unique_ptr<BasicLearner<float>> make_learner(const Pairing&, int);
template std::unique_ptr<BasicLearner<Pack>> make_learner(const Pairing&, int);
template std::unique_ptr<BasicLearner<Wide>> make_learner(const Pairing&, int);
template std::unique_ptr<BasicEnvironment<float>> make_environment(const Pairing&, bool);
template std::unique_ptr<BasicEnvironment<Pack>> make_environment(const Pairing&, bool);
template std::unique_ptr<BasicEnvironment<Wide>> make_environment(const Pairing&, bool);
template BasicPercept<float> make_percept(const Pairing&);
template BasicPercept<Pack> make_percept(const Pairing&);
template BasicPercept<Wide> make_percept(const Pairing&);
template BasicFeedback<float> make_feedback(const Pairing&);
template BasicFeedback<Pack> make_feedback(const Pairing&);
template BasicFeedback<Wide> make_feedback(const Pairing&);

Learner& FrozenCopy::learner() {
  if (!learner_) {
    learner_ = make_learner<float>(pairing_, pairing_.job.group_of(seed_));
    load_state(*learner_, 0, state_);
    percept_ = make_percept<float>(pairing_);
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
