#include "metahill/runner/lifted_learner.hpp"

#include <algorithm>
#include <array>

#include "metahill/runner/instances.hpp"

namespace metahill {
namespace {

class LiftedLearner final : public BasicLearner<Pack> {
 public:
  LiftedLearner(const Pairing& pairing, int group, bool frozen)
      : pairing_(pairing),
        group_(group),
        frozen_(frozen),
        actions_(lane_count<Pack> * pairing.offer.action.size()) {
    for (Lane& lane : lanes_) {
      lane.percept = lane.next = lane.shown = make_percept<float>(pairing.offer, pairing.needs);
      lane.feedback = make_feedback<float>(pairing.offer, pairing.needs);
      lane.feedback.next = pairing.needs.next_percept ? &lane.next : nullptr;
    }
  }

  // A new learner for each run, so that not even undeclared state passes from one run to the next. It takes
  // over the lane's stream, which nothing else draws from.
  void begin_run(PackMask starting, BasicRandom<Pack>& random) override {
    for_each_lane(starting, [&](int i) {
      Lane& lane = lanes_[i];
      lane.random.set_state(0, random.state(i));
      lane.learner = make_learner<float>(pairing_, group_, frozen_);
      lane.learner->begin_run(true, lane.random);
    });
  }

  void begin_episode(PackMask starting, const BasicPercept<Pack>& percept,
                     BasicRandom<Pack>& /*random*/) override {
    unpack(percept, starting, &Lane::percept);
    for_each_lane(starting, [&](int i) {
      lanes_[i].learner->begin_episode(true, lanes_[i].percept, lanes_[i].random);
    });
  }

  // All lanes are unpacked before any is used, so that a learner's wide loads do not wait on those stores.
  void act(const BasicPercept<Pack>& percept, std::span<Pack> action,
           BasicRandom<Pack>& /*random*/) override {
    unpack(percept, percept.live, &Lane::percept);
    std::ranges::fill(actions_, 0.F);
    for_each_lane(percept.live, [&](int i) {
      const std::span own(actions_.data() + i * action.size(), action.size());
      lanes_[i].learner->act(lanes_[i].percept, own, lanes_[i].random);
      for (std::size_t k = 0; k < own.size(); ++k) set_lane(action[k], i, own[k]);
    });
  }

  void learn(const BasicPercept<Pack>& percept, const BasicFeedback<Pack>& feedback,
             BasicRandom<Pack>& /*random*/) override {
    unpack(feedback.moved, percept.live, &Lane::feedback, &Feedback::moved);
    unpack(feedback.success, percept.live, &Lane::feedback, &Feedback::success);
    unpack(feedback.teacher, percept.live, &Lane::feedback, &Feedback::teacher);
    if (feedback.next != nullptr) unpack(*feedback.next, percept.live, &Lane::next);
    for_each_lane(percept.live, [&](int i) {
      Lane& lane = lanes_[i];
      lane.feedback.payoff = in_lane(feedback.payoff, i);
      lane.feedback.reward = in_lane(feedback.reward, i);
      lane.feedback.outcome = in_lane(feedback.outcome, i);
      lane.learner->learn(lane.percept, lane.feedback, lane.random);
    });
    collect_logs(feedback, percept.live);
  }

  void end_episode(PackMask ending, const BasicFeedback<Pack>& feedback) override {
    for_each_lane(ending, [&](int i) { lanes_[i].learner->end_episode(true, lanes_[i].feedback); });
    collect_logs(feedback, ending);
  }

  void fields(Fields& visit) override { lanes_[visit.lane()].learner->fields(visit); }

  void draw(const BasicPercept<Pack>& percept, Scene& scene) override {
    unpack(percept, only_lane<Pack>(0), &Lane::shown);
    lanes_[0].learner->draw(lanes_[0].shown, scene);
  }

  Learner& learner_in(int lane) { return *lanes_[lane].learner; }
  Random& stream_in(int lane) { return lanes_[lane].random; }

 private:
  struct Lane {
    std::unique_ptr<Learner> learner;
    Percept percept, next, shown;
    Feedback feedback;
    Random random;
  };

  void collect_logs(const BasicFeedback<Pack>& feedback, PackMask where) {
    for (std::size_t k = 0; k < feedback.logs.size(); ++k) {
      for_each_lane(where, [&](int i) {
        Feedback::Log& own = lanes_[i].feedback.logs[k];
        floats(&feedback.logs[k].sum)[i] += std::exchange(own.sum, 0.F);
        floats(&feedback.logs[k].count)[i] += std::exchange(own.count, 0.F);
      });
    }
  }

  /// Gives each of these lanes its own values. Most vectors are empty, and cost one test for all lanes.
  template <class Whole>
  [[gnu::always_inline]] void unpack(const std::vector<Pack>& from, PackMask where, Whole Lane::*whole,
                                     std::vector<float> Whole::*part) {
    const std::size_t size = from.size();
    if (size == 0) return;
    const Pack* values = from.data();
    for_each_lane(where, [&](int i) {
      float* to = (lanes_[i].*whole.*part).data();
      for (std::size_t k = 0; k < size; ++k) to[k] = in_lane(values[k], i);
    });
  }

  void unpack(const BasicPercept<Pack>& from, PackMask where, Percept Lane::*to) {
    for_each_lane(where, [&](int i) {
      Percept& own = lanes_[i].*to;
      own.state = in_lane(from.state, i);
      own.goal = in_lane(from.goal, i);
      own.payoff = in_lane(from.payoff, i);
    });
    unpack(from.senses, where, to, &Percept::senses);
    unpack(from.cue, where, to, &Percept::cue);
    unpack(from.pose, where, to, &Percept::pose);
    unpack(from.configuration, where, to, &Percept::configuration);
    unpack(from.terms, where, to, &Percept::terms);
    unpack(from.successors, where, to, &Percept::successors);
    unpack(from.teacher, where, to, &Percept::teacher);
  }

  const Pairing& pairing_;
  int group_;
  bool frozen_;
  std::array<Lane, lane_count<Pack>> lanes_;
  std::vector<float> actions_;
};

}  // namespace

std::unique_ptr<BasicLearner<Pack>> lift_onto_lanes(const Pairing& pairing, int group, bool frozen) {
  return std::make_unique<LiftedLearner>(pairing, group, frozen);
}

Learner* single_learner_in(BasicLearner<Pack>& learner, int lane) {
  auto* lifted = dynamic_cast<LiftedLearner*>(&learner);
  return lifted == nullptr ? nullptr : &lifted->learner_in(lane);
}

Random* single_stream_in(BasicLearner<Pack>& learner, int lane) {
  auto* lifted = dynamic_cast<LiftedLearner*>(&learner);
  return lifted == nullptr ? nullptr : &lifted->stream_in(lane);
}

}  // namespace metahill
