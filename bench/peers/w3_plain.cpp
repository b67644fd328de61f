// W3 landmark in plain C++, one run at a time, with the odours tabled and the noise drawn in blocks.
// Options: [--runs 1024] [--trials 500] [--seed 1]
#include <algorithm>
#include <cmath>
#include <numbers>

#include <xmmintrin.h>

#include "common.hpp"

constexpr int side = 20, timeout = 2000;
constexpr float centre = 9.5f;

using Four = float __attribute__((vector_size(16)));

struct Cell {
  Four odour;
  float payoff;
  bool home;
  std::array<std::uint16_t, 16> next;  // by the motors that fire: bits N, S, E, W
};
using Grid = std::array<Cell, side * side>;

Grid make_grid() {
  Grid grid{};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const auto near = [&](float a, float b) { return std::max(0.f, 1 - std::hypot(x - a, y - b) / 11); };
      Cell& cell = grid[y * side + x];
      cell.odour = Four{near(centre, 19), near(centre, 0), near(19, centre), near(0, centre)};
      cell.payoff = 1 - std::hypot(x - centre, y - centre) / side;
      cell.home = std::hypot(x - centre, y - centre) <= 1;
      for (int m = 0; m < 16; ++m)
        cell.next[m] = std::clamp(y + (m & 1) - (m >> 1 & 1), 0, side - 1) * side +
                       std::clamp(x + (m >> 2 & 1) - (m >> 3), 0, side - 1);
    }
  }
  return grid;
}

// Normal(0, 0.1) by Box-Muller; -ffast-math lets the compiler call the C library's vector functions.
class Noise {
 public:
  explicit Noise(std::mt19937& seeder) : uniforms_(seeder) {}

  Four next() {
    if (used_ == 2 * half) refill();
    const float* p = &block_[std::exchange(used_, used_ + 4)];
    return Four{p[0], p[1], p[2], p[3]};
  }

 private:
  void refill() {
    constexpr float pi = std::numbers::pi_v<float>;
    uniforms_.fill(block_.data());
    for (int i = 0; i < half; ++i) {
      const float radius = 0.1f * std::sqrt(std::abs(2 * std::log(std::abs(block_[i]))));
      const float angle = pi * block_[half + i];
      block_[i] = radius * std::sin(angle);
      block_[half + i] = radius * std::sin(angle + pi / 2);  // a fused sincos would not vectorise
    }
    used_ = 0;
  }

  static constexpr int half = 512;
  Uniforms<2 * half> uniforms_;
  alignas(64) std::array<float, 2 * half> block_{};
  int used_ = 2 * half;
};

// Returns the steps taken. w[i] holds odour i's weights to the four motors.
int trial(const Grid& grid, int start, std::array<Four, 4>& w, Noise& noise) {
  const Cell* here = &grid[start];
  for (int step = 1;; ++step) {
    const Four odour = here->odour;
    const Four drive =
        (w[0] * odour[0] + w[1] * odour[1]) + (w[2] * odour[2] + w[3] * odour[3]) + noise.next();
    const Four opposite{drive[1], drive[0], drive[3], drive[2]};
    const auto fired = (drive > 0) & (drive > opposite);  // opposite motors inhibit each other
    const Cell* there = &grid[here->next[_mm_movemask_ps(__m128(fired))]];
    const Four credit = fired ? Four{} + 0.25f : Four{};
    for (int i = 0; i < 4; ++i) w[i] += credit * (there->payoff - here->payoff) * odour[i];
    here = there;
    if (here->home || step == timeout) return step;
  }
}

int main(int argc, char** argv) {
  const Options options{argc, argv};
  const int runs = options.number("--runs", 1024), trials = options.number("--trials", 500);
  const Stopwatch watch;
  std::mt19937 rng(options.number("--seed", 1));
  const Grid grid = make_grid();
  Noise noise(rng);
  long total = 0, late = 0;
  for (int r = 0; r < runs; ++r) {
    std::array<Four, 4> w{};
    for (int t = 0; t < trials; ++t) {
      const int steps = trial(grid, std::uniform_int_distribution(0, side * side - 1)(rng), w, noise);
      total += steps;
      if (t >= trials - 100) late += steps;
    }
  }
  report("c++", "landmark", total, "steps", watch.seconds(),
         {{"steps_per_trial", 1.0 * total / runs / trials},
          {"last_100", 1.0 * late / runs / std::min(trials, 100)}});
}
