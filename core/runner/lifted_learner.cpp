#include "metahill/runner/lifted_learner.hpp"

#include <algorithm>
#include <array>

#include "metahill/runner/instances.hpp"

namespace metahill {
namespace {

void copy_lane(const std::vector<Pack>& from, int lane, std::vector<float>& to) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] = in_lane(from[i], lane);
}

void copy_lane(const BasicPercept<Pack>& from, int lane, Percept& to) {
  to.state = in_lane(from.state, lane);
  to.goal = in_lane(from.goal, lane);
  to.payoff = in_lane(from.payoff, lane);
  copy_lane(from.senses, lane, to.senses);
  copy_lane(from.cue, lane, to.cue);
  copy_lane(from.pose, lane, to.pose);
  copy_lane(from.configuration, lane, to.configuration);
  copy_lane(from.terms, lane, to.terms);
  copy_lane(from.successors, lane, to.successors);
  copy_lane(from.teacher, lane, to.teacher);
}

class LiftedLearner final : public BasicLearner<Pack> {
 public:
  LiftedLearner(const Pairing& pairing, int group)
      : pairing_(pairing), group_(group), action_(pairing.offer.action.size()) {
    for (Lane& lane : lanes_) {
      lane.percept = lane.next = make_percept<float>(pairing);
      lane.feedback = make_feedback<float>(pairing);
      lane.feedback.next = pairing.needs.next_percept ? &lane.next : nullptr;
    }
  }

  // A new learner for each run, so that not even undeclared state passes from one run to the next.
  void begin_run(PackMask starting, BasicRandom<Pack>& random) override {
    with_stream(starting, random, [&](int, Lane& lane, Random& stream) {
      lane.learner = make_learner<float>(pairing_, group_);
      lane.learner->begin_run(true, stream);
    });
  }

  void begin_episode(PackMask starting, const BasicPercept<Pack>& percept,
                     BasicRandom<Pack>& random) override {
    with_stream(starting, random, [&](int i, Lane& lane, Random& stream) {
      copy_lane(percept, i, lane.percept);
      lane.learner->begin_episode(true, lane.percept, stream);
    });
  }

  void act(const BasicPercept<Pack>& percept, std::span<Pack> action, BasicRandom<Pack>& random) override {
    // All lanes are copied before any is used, so that a learner's wide loads do not wait on these stores.
    for_each_lane(percept.live, [&](int i) { copy_lane(percept, i, lanes_[i].percept); });
    with_stream(percept.live, random, [&](int i, Lane& lane, Random& stream) {
      std::ranges::fill(action_, 0.F);
      lane.learner->act(lane.percept, action_, stream);
      for (std::size_t k = 0; k < action.size(); ++k) set_lane(action[k], i, action_[k]);
    });
  }

  void learn(const BasicPercept<Pack>& percept, const BasicFeedback<Pack>& feedback,
             BasicRandom<Pack>& random) override {
    with_stream(percept.live, random, [&](int i, Lane& lane, Random& stream) {
      lane.feedback.payoff = in_lane(feedback.payoff, i);
      lane.feedback.outcome = in_lane(feedback.outcome, i);
      copy_lane(feedback.moved, i, lane.feedback.moved);
      copy_lane(feedback.success, i, lane.feedback.success);
      copy_lane(feedback.teacher, i, lane.feedback.teacher);
      if (feedback.next != nullptr) copy_lane(*feedback.next, i, lane.next);
      lane.learner->learn(lane.percept, lane.feedback, stream);
    });
  }

  void end_episode(PackMask ending, const BasicFeedback<Pack>& /*feedback*/) override {
    for_each_lane(ending, [&](int i) { lanes_[i].learner->end_episode(true, lanes_[i].feedback); });
  }

  void fields(Fields& visit) override { lanes_[visit.lane()].learner->fields(visit); }

  void draw(const BasicPercept<Pack>& percept, Scene& scene) override {
    Percept shown = lanes_[0].percept;
    copy_lane(percept, 0, shown);
    lanes_[0].learner->draw(shown, scene);
  }

 private:
  struct Lane {
    std::unique_ptr<Learner> learner;
    Percept percept, next;
    Feedback feedback;
  };

  template <class Use>
  void with_stream(PackMask where, BasicRandom<Pack>& random, Use use) {
    for_each_lane(where, [&](int i) {
      stream_.set_state(0, random.state(i));
      use(i, lanes_[i], stream_);
      random.set_state(i, stream_.state(0));
    });
  }

  const Pairing& pairing_;
  int group_;
  std::array<Lane, lane_count<Pack>> lanes_;
  std::vector<float> action_;
  Random stream_;
};

}  // namespace

std::unique_ptr<BasicLearner<Pack>> lift_onto_lanes(const Pairing& pairing, int group) {
  return std::make_unique<LiftedLearner>(pairing, group);
}

}  // namespace metahill
