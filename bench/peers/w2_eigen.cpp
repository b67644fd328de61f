// W2 train-net with fixed-size Eigen types: Adam, batch 32, cosine learning rate.
// Options: [--samples 1000000] [--seed 1]
#include <cmath>

#include "arm.hpp"
#include "common.hpp"

constexpr int batch = 32;
constexpr int wide = 64;  // 60 hidden units, one unit held at 1 for the output bias, three held at 0

template <int Rows, int Columns>
using Matrix = Eigen::Matrix<float, Rows, Columns>;

template <int Columns>
struct Layer {
  using Array = Eigen::Array<float, wide, Columns>;
  Matrix<wide, Columns> w = Matrix<wide, Columns>::Zero();
  Array mean = Array::Zero(), square = Array::Zero();

  void adam(const Matrix<wide, Columns>& gradient, float rate) {
    mean += 0.1f * (gradient.array() - mean);
    square += 0.001f * (gradient.array().square() - square);
    w.array() -= rate * mean / (square.sqrt() + 1e-8f);
  }
};

class Trainer {
 public:
  explicit Trainer(std::mt19937& rng) : uniforms_(rng) {
    std::uniform_real_distribution<float> uniform(-1, 1);
    for (float& w : first_.w.topRows<60>().reshaped()) w = uniform(rng);
    for (float& w : second_.w.topRows<61>().reshaped()) w = 0.1f * uniform(rng);
    live_.head<60>().setOnes();
    bias_(60) = 1;
  }

  // Draws a batch and returns the net's errors on it.
  const Matrix<16, batch>& forward() {
    uniforms_.fill(inputs_.data());
    inputs_ *= swing;
    inputs_.row(5).setOnes();
    hidden_ = first_.w.lazyProduct(inputs_);
    for (int b = 0; b < batch; ++b) {
      hidden_.col(b) = hidden_.col(b).array().logistic() * live_ + bias_;
      error_.col(b) = -arm_.configuration(inputs_.col(b).head<5>());
    }
    output_.topRows<12>() = second_.w.transpose();
    error_.noalias() += output_ * hidden_;
    return error_;
  }

  void learn(float rate) {
    const Matrix<12, batch> error = error_.topRows<12>() / batch;
    Matrix<wide, batch> delta = second_.w.lazyProduct(error);
    delta.array() *= hidden_.array() * (1 - hidden_.array());
    second_.adam(hidden_.lazyProduct(error.transpose()), rate);
    first_.adam(delta.lazyProduct(inputs_.transpose()), rate);
  }

 private:
  Arm arm_;
  Uniforms<6 * batch> uniforms_;
  Layer<6> first_;
  Layer<12> second_;
  Eigen::Array<float, wide, 1> live_ = decltype(live_)::Zero(), bias_ = live_;
  Matrix<16, wide> output_ = Matrix<16, wide>::Zero();
  Matrix<6, batch> inputs_;
  Matrix<wide, batch> hidden_;
  Matrix<16, batch> error_;
};

int main(int argc, char** argv) {
  const Options options{argc, argv};
  const int steps = options.number("--samples", 1'000'000) / batch;
  std::mt19937 rng(options.number("--seed", 1));
  const Stopwatch watch;
  Trainer trainer(rng);
  double decay1 = 1, decay2 = 1;
  for (int step = 0; step < steps; ++step) {
    decay1 = std::max(decay1 * 0.9, 1e-30);
    decay2 = std::max(decay2 * 0.999, 1e-30);
    trainer.forward();
    trainer.learn(0.01 * (1 + std::cos(pi * step / steps)) * std::sqrt(1 - decay2) / (1 - decay1));
  }
  const double seconds = watch.seconds();
  constexpr int tests = 320;
  double squares = 0;
  for (int i = 0; i < tests; ++i) squares += trainer.forward().topRows<2>().squaredNorm();
  report(eigen_peer, "train-net", 1L * steps * batch, "samples", seconds,
         {{"tip_rms", std::sqrt(squares / (tests * batch))}});
}
