#include "learners/alvis/inverse_kinematics.hpp"

#include <limits>
#include <numeric>

#include "learners/alvis/drawing.hpp"
#include "metahill/api/random.hpp"

namespace metahill {
namespace {

constexpr float unreached = std::numeric_limits<float>::infinity();

/// One target in each lane; a lane that is done takes the next.
class Descent {
 public:
  Descent(const Body& body, const Practice& real_arm, const ForwardNetwork& network,
          std::span<const float> targets, std::size_t width, const IkOptions& options)
      : body_(body),
        real_arm_(real_arm),
        network_(network),
        targets_(targets),
        options_(options),
        target_(width),
        error_(width) {}

  std::vector<IkAnswer> solve(const std::vector<std::size_t>& wanted) {
    std::vector<IkAnswer> answers(wanted.size());
    for (std::size_t next = 0; next < wanted.size() || any(live_);) {
      for_each_lane(!live_, [&](int lane) {
        if (next == wanted.size()) return;
        begin_target(lane, wanted[next], answers[next]);
        ++next;
      });
      const Pack miss = measure();
      const PackMask better = miss < best_;
      best_ = select(better, miss, best_);
      for (std::size_t i = 0; i < pose_.size(); ++i) best_pose_[i] = select(better, pose_[i], best_pose_[i]);
      stalled_ = select(miss < 0.9F * mark_, 0.F, stalled_ + 1.F);
      mark_ = select(stalled_ == 0.F, miss, mark_);
      // A fixed gain creeps, so only the scaled step can be judged early.
      const PackMask kinked = age_ >= static_cast<float>(options_.iterations) ||
                              (PackMask(options_.gain == 0) && stalled_ >= 8.F);
      const PackMask arrived = miss <= options_.tolerance;
      step(miss);
      for_each_lane(live_ && (arrived || kinked),
                    [&](int lane) { end_attempt(lane, (lane_bits(arrived) >> lane & 1U) != 0); });
    }
    return answers;
  }

  void begin_target(int lane, std::size_t index, IkAnswer& answer) {
    answers_[lane] = &answer;
    random_[lane].reseed(0, mix({options_.seed, index}));
    for (std::size_t k = 0; k < target_.size(); ++k)
      set_lane(target_[k], lane, targets_[index * target_.size() + k]);
    set_lane(best_, lane, unreached);
    live_ = live_ || only_lane<Pack>(lane);
    begin_attempt(lane, options_.start);
  }

  /// Sets the errors, and returns their length.
  Pack measure() {
    if (options_.errors_from_network) {
      network_.forward<Pack>(pose_, x);
    } else {
      real_arm_(pose_, x);
    }
    for (std::size_t k = 0; k < error_.size(); ++k) error_[k] = target_[k] - x[k];
    return sqrt(dot(error_, error_));
  }

  void step(Pack miss) {
    constexpr float largest_turn = 0.7F;
    network_.backpropagate<Pack>(pose_, error_, gradient_);
    for (std::size_t i = 0; i < pose_.size(); ++i) {
      const PackMask blocked = (pose_[i] <= body_.low[i] && gradient_[i] < 0.F) ||
                               (pose_[i] >= body_.high[i] && gradient_[i] > 0.F);
      gradient_[i] = select(blocked, 0.F, gradient_[i]);
    }
    const Pack slope = dot(gradient_, gradient_) + 1e-12F;
    const Pack k = options_.gain > 0 ? options_.gain : min(miss * miss / slope, largest_turn / sqrt(slope));
    for (std::size_t i = 0; i < pose_.size(); ++i)
      pose_[i] = clip(fma(k, gradient_[i], pose_[i]), body_.low[i], body_.high[i]);
    age_ += 1.F;
  }

 private:
  void begin_attempt(int lane, std::span<const float> start) {
    for (std::size_t i = 0; i < pose_.size(); ++i) {
      set_lane(pose_[i], lane, start.empty() ? random_[lane].uniform(body_.low[i], body_.high[i]) : start[i]);
    }
    set_lane(age_, lane, 0);
    set_lane(mark_, lane, unreached);
  }

  void end_attempt(int lane, bool arrived) {
    IkAnswer& answer = *answers_[lane];
    answer.iterations += static_cast<int>(in_lane(age_, lane)) - 1;
    if (!arrived && answer.kinks++ < options_.restarts) return begin_attempt(lane, {});
    if (arrived) answer.ending = IkAnswer::Ending::solved;
    answer.error = in_lane(best_, lane);
    answer.pose.resize(pose_.size());
    for (std::size_t i = 0; i < pose_.size(); ++i) answer.pose[i] = in_lane(best_pose_[i], lane);
    live_ = live_ && !only_lane<Pack>(lane);
  }

  Pack age_ = 0.F, stalled_ = 0.F, mark_ = 0.F, best_ = 0.F;
  PackMask live_;
  const Body& body_;
  const Practice& real_arm_;
  const ForwardNetwork& network_;
  std::span<const float> targets_;
  const IkOptions& options_;
  std::vector<Pack> target_, error_;
  std::vector<Pack> pose_ = std::vector<Pack>(body_.low.size()), best_pose_ = pose_, gradient_ = pose_;
  std::array<Random, lane_count<Pack>> random_;
  std::array<IkAnswer*, lane_count<Pack>> answers_{};

 public:
  std::vector<Pack> x = std::vector<Pack>(body_.configuration.size());  ///< at the last `measure`
};

}  // namespace

std::string_view name_of(IkAnswer::Ending ending) {
  constexpr std::array names{"solved", "inexact", "kinked", "out of reach"};
  return names.at(static_cast<std::size_t>(ending));
}

std::vector<IkAnswer> InverseKinematics::solve(std::span<const float> targets, std::size_t width,
                                               const IkOptions& options) const {
  using Ending = IkAnswer::Ending;
  std::vector<std::size_t> indices(targets.size() / width);
  std::iota(indices.begin(), indices.end(), 0);
  std::vector<IkAnswer> answers = Descent(body_, real_arm_, network_, targets, width, options).solve(indices);

  std::vector<Pack> x(body_.configuration.size());
  for (std::size_t index = 0; options.errors_from_network && index < answers.size(); ++index) {
    IkAnswer& answer = answers[index];
    real_arm_(std::vector<Pack>(answer.pose.begin(), answer.pose.end()), x);
    float squared = 0;
    for (std::size_t k = 0; k < width; ++k) squared += square(targets[index * width + k] - in_lane(x[k], 0));
    answer.error = sqrt(squared);
    if (answer.ending == Ending::solved && answer.error > options.tolerance) answer.ending = Ending::inexact;
  }

  std::erase_if(indices, [&](std::size_t index) { return answers[index].ending != Ending::out_of_reach; });
  const IkOptions thorough{.tolerance = options.tolerance, .restarts = 63, .seed = options.seed + 1};
  const std::vector<IkAnswer> second =
      Descent(body_, real_arm_, network_, targets, width, thorough).solve(indices);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (second[i].ending == Ending::solved) answers[indices[i]].ending = Ending::kinked;
  }
  return answers;
}

Scene InverseKinematics::strobe(std::span<const float> target, const IkOptions& options) const {
  std::vector<std::vector<float>> shown;
  IkAnswer answer;
  Descent descent(body_, real_arm_, network_, target, target.size(), options);
  descent.begin_target(0, 0, answer);
  for (int iteration = 0; iteration <= options.iterations; ++iteration) {
    const Pack miss = descent.measure();
    const bool last = iteration == options.iterations || in_lane(miss, 0) <= options.tolerance;
    if (last || std::has_single_bit(static_cast<unsigned>(iteration)))
      shown.push_back(first_lane<Pack>(descent.x));
    if (last) break;
    descent.step(miss);
  }
  return draw_strobe(body_, shown, target);
}

}  // namespace metahill
