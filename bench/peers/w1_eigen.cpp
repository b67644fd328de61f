// W1 alvis-trunk with fixed-size Eigen types, one run at a time.
// Options: --net FILE [--runs 75] [--goals 500] [--seed 1]
#include <algorithm>
#include <fstream>

#include "arm.hpp"
#include "common.hpp"

using Posture = Eigen::Vector<float, 5>;
using Config = Eigen::Vector<float, 16>;  // 12 numbers, padded
using Hidden = Eigen::Vector<float, 64>;  // 60 units, padded

constexpr float max_turn = 10 * pi / 180, radius = 0.2f, kr = 0.5f, eta = 0.2f, p_pos = 1, p_neg = 0.002f;
constexpr int timeout = 20000;
const Config used = (Config() << Eigen::Vector<float, 12>::Ones(), Eigen::Vector4f::Zero()).finished();

struct Net {
  Eigen::Matrix<float, 64, 5> w1 = Eigen::Matrix<float, 64, 5>::Zero();
  Eigen::Matrix<float, 64, 12> w2 = Eigen::Matrix<float, 64, 12>::Zero();
  Hidden bias = Hidden::Zero();

  bool load(const std::string& path) {
    std::ifstream in(path);
    float output_bias = 0;
    for (int j = 0; j < 60; ++j) in >> w1(j, 0) >> w1(j, 1) >> w1(j, 2) >> w1(j, 3) >> w1(j, 4) >> bias(j);
    for (int k = 0; k < 12; ++k)
      for (int j = 0; j <= 60; ++j) in >> (j < 60 ? w2(j, k) : output_bias);
    return !in.fail();
  }

  Posture backpropagate(const Posture& posture, const Config& error) const {
    const Eigen::Array<float, 64, 1> h = (w1.lazyProduct(posture) + bias).array().logistic();
    const Hidden delta = w2.lazyProduct(error.head<12>()).array() * h * (1 - h);
    return w1.transpose().lazyProduct(delta);
  }
};

struct Units {
  Config w_do;
  Eigen::Matrix<float, 16, 4> w_in, w_out;
  Eigen::Array4f s_dont = Eigen::Array4f::Zero();
  float s_do = 0;
};

class Run {
 public:
  explicit Run(std::mt19937& rng) : uniforms_(rng) {
    for (Units& units : memory_) {
      units.w_do = 0.1f * noise();
      for (auto column : units.w_in.colwise()) column = 0.1f * noise();
      for (auto column : units.w_out.colwise()) column = 0.1f * noise();
    }
    posture_ = swing * noise().head<5>();
  }

  // Returns the steps taken.
  int reach(const Net& net, int goal) {
    const Eigen::Vector2f target(-1.2f + 0.9f * (goal % 3), -0.75f + 0.9f * (3 - goal / 3));
    auto& [w_do, w_in, w_out, s_dont, s_do] = memory_[goal];
    Config x = arm_.configuration(posture_);
    for (int step = 1; step <= timeout; ++step) {
      // The largest 1 / (1 + distance / r) is the smallest (distance / r)^2.
      Eigen::Array4f score = s_dont.max(0.1f).square();
      for (int u = 0; u < 4; ++u) score(u) *= (x - w_in.col(u)).squaredNorm();
      int winner = 0;
      score.minCoeff(&winner);
      const Config error = s_do * (w_do - x) + s_dont(winner) * (x - w_out.col(winner));
      posture_ += (kr * net.backpropagate(posture_, error)).cwiseMax(-max_turn).cwiseMin(max_turn);
      posture_ = posture_.cwiseMax(-swing).cwiseMin(swing);
      x = arm_.configuration(posture_);
      if ((x.head<2>() - target).squaredNorm() <= radius * radius) {
        w_do = x;
        s_do = std::min(5.f, s_do + p_pos / (1 + s_do));
        s_dont = (s_dont - p_pos).max(0.f);
        return step;
      }
      w_in.col(winner) += eta * (x - w_in.col(winner));
      w_out.col(winner) += eta * (x - w_out.col(winner)) + 0.01f * noise();
      s_dont(winner) = std::min(5.f, s_dont(winner) + p_neg / (1 + s_dont(winner)));
      s_do = std::max(0.f, s_do - p_neg);
    }
    return timeout;
  }

 private:
  Config noise() {
    Config draw;
    uniforms_.fill(draw.data());
    return draw.cwiseProduct(used);
  }

  Arm arm_;
  Uniforms<16> uniforms_;
  std::array<Units, 12> memory_;
  Posture posture_;
};

int main(int argc, char** argv) {
  const Options options{argc, argv};
  const int runs = options.number("--runs", 75), goals = options.number("--goals", 500);
  Net net;
  if (!net.load(options.text("--net", ""))) {
    std::fputs("--net must name a file written by w2_numba.py --save\n", stderr);
    return 2;
  }
  const Stopwatch watch;
  std::mt19937 rng(options.number("--seed", 1));
  long total = 0, late = 0;
  for (int r = 0; r < runs; ++r) {
    Run run(rng);
    for (int g = 0; g < goals; ++g) {
      const int steps = run.reach(net, std::uniform_int_distribution(0, 11)(rng));
      total += steps;
      if (g >= goals - 100) late += steps;
    }
  }
  report(eigen_peer, "alvis-trunk", total, "steps", watch.seconds(),
         {{"steps_per_goal", 1.0 * total / runs / goals},
          {"last_100", 1.0 * late / runs / std::min(goals, 100)}});
}
