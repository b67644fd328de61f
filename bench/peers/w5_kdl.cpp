// W5 inverse kinematics with Orocos KDL's Levenberg-Marquardt solver, which is double-only and ignores
// limits. Options: [--targets 10000] [--attempts 1] [--seed 1]. A further attempt restarts from a random
// posture.
#include <cmath>
#include <numbers>
#include <vector>

#include <kdl/chainfksolverpos_recursive.hpp>
#include <kdl/chainiksolverpos_lma.hpp>
#include <kdl/config.h>

#include "common.hpp"

constexpr double pi = std::numbers::pi, low = 4 * pi / 180, high = pi - low, tolerance = 0.01;

// KDL's angles are theta for the first joint and pi - theta for the others, so all share one range.
bool within_limits(const KDL::JntArray& angles) {
  for (const double angle : angles.data) {
    const double wrapped = std::remainder(angle, 2 * pi);
    if (wrapped < low || wrapped > high) return false;
  }
  return true;
}

int main(int argc, char** argv) {
  const Options options{argc, argv};
  const int count = options.number("--targets", 10000), attempts = options.number("--attempts", 1);
  std::mt19937 rng(options.number("--seed", 1));
  KDL::Chain chain;
  for (int i = 0; i < 5; ++i)
    chain.addSegment(KDL::Segment(KDL::Joint(KDL::Joint::RotZ), KDL::Frame(KDL::Vector(1, 0, 0))));
  KDL::ChainFkSolverPos_recursive forward(chain);
  KDL::ChainIkSolverPos_LMA inverse(chain, Eigen::Vector<double, 6>(1, 1, 0, 0, 0, 0), tolerance, 100);

  KDL::JntArray start(5);
  const auto random_posture = [&]() -> const KDL::JntArray& {
    for (double& angle : start.data) angle = std::uniform_real_distribution(low, high)(rng);
    return start;
  };
  std::vector<KDL::Frame> targets(count);
  for (KDL::Frame& target : targets) forward.JntToCart(random_posture(), target);
  std::vector<KDL::JntArray> answers(count, KDL::JntArray(5));

  const Stopwatch watch;
  for (int i = 0; i < count; ++i)
    for (int attempt = 0; attempt < attempts; ++attempt)
      if (inverse.CartToJnt(random_posture(), targets[i], answers[i]) == 0 && within_limits(answers[i]))
        break;
  const double seconds = watch.seconds();

  double reached = 0, legal = 0;
  for (int i = 0; i < count; ++i) {
    KDL::Frame tip;
    forward.JntToCart(answers[i], tip);
    const bool close = (tip.p - targets[i].p).Norm() <= tolerance;
    reached += close;
    legal += close && within_limits(answers[i]);
  }
  report("kdl " KDL_VERSION_STRING, "inverse-kinematics", count, "solves", seconds,
         {{"reached", reached / count}, {"reached_within_limits", legal / count}});
}
