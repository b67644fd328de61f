#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "metahill/simd/kernels.hpp"

namespace metahill {

/// From a body's pose to its configuration, through one layer of logistic units and linear outputs.
struct ForwardNetwork {
  /// Hidden units go in blocks that fit in the registers. The block fixes the order of the sums, so it is the
  /// same on every CPU.
  static constexpr std::size_t block = 10;

  ForwardNetwork(std::size_t input_count, std::size_t hidden_count, std::size_t output_count)
      : inputs(input_count),
        hidden(hidden_count),
        outputs(output_count),
        padded((hidden + block - 1) / block * block),
        input_weights(inputs * padded),
        hidden_bias(padded),
        output_weights(outputs * padded),
        output_bias(outputs) {}

  float& input_weight(std::size_t unit, std::size_t input) { return input_weights[input * padded + unit]; }
  float& output_weight(std::size_t output, std::size_t unit) {
    return output_weights[output * padded + unit];
  }

  template <class R>
  void forward(std::span<const R> pose, std::span<R> configuration) const {
    std::ranges::copy(output_bias, configuration.begin());
    for (std::size_t first = 0; first < padded; first += block) {
      Block<R> h = net_input(first, pose);
      for (R& unit : h) unit = logistic(unit);
      for (std::size_t k = 0; k < outputs; ++k)
        configuration[k] += weighted(&output_weights[k * padded + first], h);
    }
  }

  /// Carries an error on the outputs back to the inputs: pose_error = J(pose)' error. Outputs past the end
  /// of `error` have none.
  template <class R>
  void backpropagate(std::span<const R> pose, std::span<const R> error, std::span<R> pose_error) const {
    std::ranges::fill(pose_error, 0.F);
    error = error.first(std::min(error.size(), moving_outputs));
    for (std::size_t first = 0; first < padded; first += block) {
      const Block<R> a = net_input(first, pose);
      Block<R> delta{};
      accumulate(delta, &output_weights[first], error);
      for (std::size_t j = 0; j < block; ++j) delta[j] = through_logistic(delta[j], a[j]);
      for (std::size_t i = 0; i < pose.size(); ++i)
        pose_error[i] += weighted(&input_weights[i * padded + first], delta);
    }
  }

  std::size_t inputs, hidden, outputs;
  std::size_t padded;                    ///< the units that fill the last block have no weights
  std::size_t moving_outputs = outputs;  ///< the outputs after these are constant, like an anchor's place
  std::vector<float> input_weights, hidden_bias, output_weights, output_bias;

 private:
  template <class R>
  using Block = std::array<R, block>;

  template <class R>
  [[gnu::always_inline]] void accumulate(Block<R>& sums, const float* weights,
                                         std::span<const R> values) const {
    for (const R value : values) {
      for (std::size_t j = 0; j < block; ++j) sums[j] = fma(R(weights[j]), value, sums[j]);
      weights += padded;
    }
  }

  template <class R>
  [[gnu::always_inline]] Block<R> net_input(std::size_t first, std::span<const R> pose) const {
    Block<R> a;
    for (std::size_t j = 0; j < block; ++j) a[j] = hidden_bias[first + j];
    accumulate(a, &input_weights[first], pose);
    return a;
  }

  /// weights . values, in two sums that the CPU can work on at once.
  template <class R>
  [[gnu::always_inline]] static R weighted(const float* weights, const Block<R>& values) {
    std::array<R, 2> sums{weights[0] * values[0], weights[1] * values[1]};
    for (std::size_t j = 2; j < block; ++j) sums[j % 2] = fma(R(weights[j]), values[j], sums[j % 2]);
    return sums[0] + sums[1];
  }
};

}  // namespace metahill
