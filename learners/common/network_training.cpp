#include "learners/common/network_training.hpp"

#include <fmt/format.h>

#include "metahill/api/cache.hpp"
#include "metahill/api/random.hpp"

namespace metahill {
namespace {

constexpr std::size_t batch_size = 32;
constexpr std::size_t width = lane_count<Pack>;
constexpr std::size_t tile = 12;    // rows of a product that are summed at once
constexpr float input_span = 1.5F;  // inputs are centred, and scaled to plus or minus this

std::size_t round_up(std::size_t count, std::size_t unit) { return (count + unit - 1) / unit * unit; }

/// Rows of whole packs, with spare rows of zeros up to a whole tile.
class Matrix {
 public:
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows),
        packs_(round_up(columns, width) / width),
        values_(round_up(rows, tile) * packs_ + tile) {}

  float& operator()(std::size_t row, std::size_t column) {
    return floats(values_.data())[row * packs_ * width + column];
  }
  Pack& pack(std::size_t row, std::size_t index) { return values_[row * packs_ + index]; }
  std::span<Pack> values() { return {values_.data(), rows_ * packs_}; }

  /// this = a b
  void multiply(const Matrix& a, const Matrix& b) { product<false>(a, b); }
  /// this = a' b
  void multiply_transposed(const Matrix& a, const Matrix& b) { product<true>(a, b); }

  void transpose(Matrix& from) {
    for (std::size_t row = 0; row < rows_; ++row) {
      for (std::size_t column = 0; column < from.rows_; ++column) (*this)(row, column) = from(column, row);
    }
  }

 private:
  template <bool Transposed>
  void product(const Matrix& a, const Matrix& b) {
    const std::size_t stride = a.packs_ * width;
    const std::size_t row_step = Transposed ? 1 : stride;
    const std::size_t depth_step = Transposed ? stride : 1;
    for (std::size_t first = 0; first < rows_; first += tile) {
      for (std::size_t column = 0; column < packs_; ++column) {
        std::array<Pack, tile> sums{};
        const float* left = floats(a.values_.data()) + first * row_step;
        for (std::size_t k = 0; k < b.rows_; ++k, left += depth_step) {
          const Pack right = b.values_[k * packs_ + column];
          for (std::size_t r = 0; r < tile; ++r) sums[r] = fma(Pack(left[r * row_step]), right, sums[r]);
        }
        Pack* const out = &pack(first, column);
        for (std::size_t r = 0, step = packs_; r < tile; ++r) out[r * step] = sums[r];
      }
    }
  }

  std::size_t rows_, packs_;
  std::vector<Pack> values_;
};

/// Weights with their gradient, and Adam's two running means of it (Kingma and Ba).
struct Trained {
  static constexpr float beta1 = 0.9F, beta2 = 0.999F;

  Trained(std::size_t rows, std::size_t columns) : w(rows, columns), gradient(w), m(w), v(w) {}

  void descend(float step) {
    const std::span<Pack> weights = w.values();
    const std::span<Pack> g = gradient.values();
    const std::span<Pack> first = m.values();
    const std::span<Pack> second = v.values();
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const Pack mean = first[i] = fma(g[i] - first[i], 1 - beta1, first[i]);
      const Pack power = second[i] = fma(fma(g[i], g[i], -second[i]), 1 - beta2, second[i]);
      weights[i] = fma(-step, mean / (sqrt(power) + 1e-8F), weights[i]);
    }
  }

  Matrix w, gradient, m, v;
};

/// A batch's values have a row for each unit and a column for each sample; weights a row for each hidden
/// unit.
class Trainer {
 public:
  Trainer(const Body& body, const NetworkTraining& training)
      : random_(training.seed),
        body_(body),
        inputs_(body.low.size()),
        hidden_(training.hidden),
        outputs_(body.configuration.size()) {
    Random random(training.seed);
    for (std::size_t j = 0; j < hidden_; ++j) {
      for (std::size_t i = 0; i <= inputs_; ++i) first_.w(j, i) = random.uniform(-1, 1);
      for (std::size_t k = 0; k < outputs_; ++k) second_.w(j, k) = random.uniform(-0.1F, 0.1F);
    }
    for (std::size_t s = 0; s < batch_size; ++s) x_(inputs_, s) = 1;
  }

  void practise(const Practice& practice) {
    for (std::size_t p = 0; p < batch_size / width; ++p) {
      for (std::size_t i = 0; i < inputs_; ++i) {
        x_.pack(i, p) = random_.uniform(-input_span, input_span);
        pose_[i] = fma(x_.pack(i, p), 1 / scale(i), centre(i));
      }
      practice(pose_, configuration_);
      for (std::size_t k = 0; k < outputs_; ++k) target_.pack(k, p) = configuration_[k];
    }
  }

  void find_gradient() {
    h_.multiply(first_.w, x_);
    for (Pack& unit : h_.values()) unit = logistic(unit);
    error_.multiply_transposed(second_.w, h_);
    for (std::size_t k = 0; k < outputs_; ++k) {
      for (std::size_t p = 0; p < batch_size / width; ++p)
        error_.pack(k, p) += bias_.w(0, k) - target_.pack(k, p);
    }
    delta_.multiply(second_.w, error_);
    const std::span<Pack> h = h_.values();
    const std::span<Pack> delta = delta_.values();
    for (std::size_t j = 0; j < delta.size(); ++j) delta[j] *= fma(-h[j], h[j], h[j]);

    x_by_sample_.transpose(x_);
    error_by_sample_.transpose(error_);
    first_.gradient.multiply(delta_, x_by_sample_);
    second_.gradient.multiply(h_, error_by_sample_);
    for (std::size_t p = 0; p < bias_.gradient.values().size(); ++p) {
      Pack sum = 0.F;
      for (std::size_t s = 0; s < batch_size; ++s) sum += error_by_sample_.pack(s, p);
      bias_.gradient.pack(0, p) = sum;
    }
  }

  void descend(float step) {
    for (Trained* layer : {&first_, &second_, &bias_}) layer->descend(step);
  }

  /// The inputs' centring and scaling are folded into the weights.
  ForwardNetwork network() {
    ForwardNetwork network(inputs_, hidden_, outputs_);
    while (network.moving_outputs > 0 && constant(network.moving_outputs - 1)) --network.moving_outputs;
    for (std::size_t j = 0; j < hidden_; ++j) {
      network.hidden_bias[j] = first_.w(j, inputs_);
      for (std::size_t i = 0; i < inputs_; ++i) {
        network.input_weight(j, i) = first_.w(j, i) * scale(i);
        network.hidden_bias[j] -= network.input_weight(j, i) * centre(i);
      }
      for (std::size_t k = 0; k < network.moving_outputs; ++k) network.output_weight(k, j) = second_.w(j, k);
    }
    for (std::size_t k = 0; k < outputs_; ++k) {
      network.output_bias[k] = k < network.moving_outputs ? bias_.w(0, k) : target_(k, 0);
    }
    return network;
  }

 private:
  [[nodiscard]] float centre(std::size_t i) const { return (body_.low[i] + body_.high[i]) / 2; }
  [[nodiscard]] float scale(std::size_t i) const { return 2 * input_span / (body_.high[i] - body_.low[i]); }

  /// Whether the output had one value throughout the last batch.
  bool constant(std::size_t output) {
    const float* seen = &target_(output, 0);
    return std::all_of(seen, seen + batch_size, [&](float value) { return value == seen[0]; });
  }

  BasicRandom<Pack> random_;
  const Body& body_;
  std::size_t inputs_, hidden_, outputs_;
  Trained first_{hidden_, inputs_ + 1}, second_{hidden_, outputs_}, bias_{1, outputs_};
  Matrix x_{inputs_ + 1, batch_size}, h_{hidden_, batch_size}, delta_{h_};
  Matrix target_{outputs_, batch_size}, error_{target_};
  Matrix x_by_sample_{batch_size, inputs_ + 1}, error_by_sample_{batch_size, outputs_};
  std::vector<Pack> pose_ = std::vector<Pack>(inputs_), configuration_ = std::vector<Pack>(outputs_);
};

}  // namespace

ForwardNetwork train_network(const Body& body, const Practice& practice, const NetworkTraining& training) {
  Trainer trainer(body, training);
  const std::int64_t batches = training.samples / static_cast<std::int64_t>(batch_size);
  double decay1 = 1;
  double decay2 = 1;
  for (std::int64_t batch = 0; batch < batches; ++batch) {
    trainer.practise(practice);
    trainer.find_gradient();
    // The floor keeps them clear of slow, subnormal numbers.
    decay1 = std::max(decay1 * Trained::beta1, 1e-30);
    decay2 = std::max(decay2 * Trained::beta2, 1e-30);
    const float rate =
        training.rate * (1 + sin_cos(pi * static_cast<float>(batch) / static_cast<float>(batches)).cos) / 2;
    trainer.descend(rate * static_cast<float>(std::sqrt(1 - decay2) / (1 - decay1)));
  }
  return trainer.network();
}

std::vector<Parameter> with_network_parameters(std::vector<Parameter> own) {
  own.insert(own.end(),
             {
                 Parameter::integer("hidden_units", 60, "in the forward network")
                     .within(1, 2000)
                     .from(Origin::source),
                 Parameter::integer("practice", 1'000'000, "random poses on which the network is trained")
                     .within(batch_size, 1e9),
                 Parameter::real("network_rate", 0.02, "Adam's first learning rate").within(0, 1),
                 Parameter::integer("networks", 1, "how many networks are trained and dealt out to the runs")
                     .within(1, 1000),
             });
  return own;
}

Needs with_network_needs(Needs needs, const Parameters& parameters) {
  needs.channels = needs.channels | Channels{Channel::body};
  needs.practice = parameters.integer("practice");
  needs.groups = parameters.integer("networks");
  return needs;
}

std::shared_ptr<const ForwardNetwork> prepare_network(const LearnerSetup& setup) {
  const NetworkTraining training{setup.parameters.integer("hidden_units"),
                                 setup.parameters.integer("practice"), setup.parameters.real("network_rate"),
                                 setup.shared_seed};
  const std::string key = fmt::format("{} {} {} {} {}", setup.offer.body.identity, training.hidden,
                                      training.samples, training.rate, training.seed);
  return setup.cache.prepare<ForwardNetwork>(
      key, [&] { return train_network(setup.offer.body, setup.practice, training); });
}

}  // namespace metahill
