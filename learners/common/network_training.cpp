#include "learners/common/network_training.hpp"

#include <fmt/format.h>

#include "learners/common/dense_layer.hpp"
#include "metahill/api/cache.hpp"
#include "metahill/api/carry.hpp"
#include "metahill/api/random.hpp"
#include "metahill/support/stopping.hpp"

namespace metahill {
namespace {

constexpr std::size_t batch_size = 32;
constexpr float input_span = 1.5F;  // inputs are centred, and scaled to plus or minus this

class Trainer {
 public:
  Trainer(const Body& body, const NetworkTraining& training)
      : body_(body), inputs_(body.low.size()), hidden_(training.hidden), outputs_(body.configuration.size()) {
    // A stream for each sample of a batch, however many lanes there are.
    for (std::size_t pack = 0; pack < random_.size(); ++pack)
      random_[pack] = BasicRandom<Pack>(training.seed + pack * lane_count<Pack>);
    Random random(training.seed);
    for (std::size_t j = 0; j < hidden_; ++j) {
      for (std::size_t i = 0; i < inputs_; ++i) first_.w.values.row(i)[j] = random.uniform(-1, 1);
      first_.b.values.row(0)[j] = random.uniform(-1, 1);
      random.fill_uniform(second_.w.values.row(j), -0.1F, 0.1F);
    }
  }

  void practise(const Practice& practice) {
    for (std::size_t pack = 0; pack < random_.size(); ++pack) {
      for (std::size_t i = 0; i < inputs_; ++i) {
        const Pack x = drawn_.packs()[i * random_.size() + pack] =
            random_[pack].uniform(-input_span, input_span);
        pose_[i] = fma(x, 1 / scale(i), centre(i));
      }
      practice(pose_, configuration_);
      for (std::size_t k = 0; k < outputs_; ++k)
        reached_.packs()[k * random_.size() + pack] = configuration_[k];
    }
    transpose(drawn_, x_);
    transpose(reached_, target_);
  }

  /// Of half the squared error, summed over the batch.
  void find_gradient() {
    const std::span<Pack> error = error_.packs();
    const std::span<const Pack> target = target_.packs();
    first_.forward(x_, h_, Activation::logistic);
    second_.forward(h_, error_);
    for (std::size_t i = 0; i < error.size(); ++i) error[i] -= target[i];

    second_.find_gradient(h_, error_);
    second_.backward(error_, h_, Activation::logistic);
    first_.find_gradient(x_, h_);
  }

  void descend(float rate) { adam_.descend(std::array{&first_.w, &first_.b, &second_.w, &second_.b}, rate); }

  /// The inputs' centring and scaling are folded into the weights.
  [[nodiscard]] ForwardNetwork network() const {
    ForwardNetwork network(inputs_, hidden_, outputs_);
    while (network.moving_outputs > 0 && constant(network.moving_outputs - 1)) --network.moving_outputs;
    for (std::size_t j = 0; j < hidden_; ++j) {
      network.hidden_bias[j] = first_.b.values.row(0)[j];
      for (std::size_t i = 0; i < inputs_; ++i) {
        network.input_weight(j, i) = first_.w.values.row(i)[j] * scale(i);
        network.hidden_bias[j] -= network.input_weight(j, i) * centre(i);
      }
      for (std::size_t k = 0; k < network.moving_outputs; ++k)
        network.output_weight(k, j) = second_.w.values.row(j)[k];
    }
    for (std::size_t k = 0; k < outputs_; ++k)
      network.output_bias[k] = (k < network.moving_outputs ? second_.b.values : target_).row(0)[k];
    return network;
  }

 private:
  [[nodiscard]] float centre(std::size_t i) const { return (body_.low[i] + body_.high[i]) / 2; }
  [[nodiscard]] float scale(std::size_t i) const { return 2 * input_span / (body_.high[i] - body_.low[i]); }

  /// Whether the output had one value throughout the last batch.
  [[nodiscard]] bool constant(std::size_t output) const {
    const std::span<const float> seen = reached_.row(output);
    return std::ranges::all_of(seen, [&](float value) { return value == seen[0]; });
  }

  std::array<BasicRandom<Pack>, batch_size / lane_count<Pack>> random_;
  const Body& body_;
  std::size_t inputs_, hidden_, outputs_;
  DenseLayer first_{inputs_, hidden_}, second_{hidden_, outputs_};
  Adam adam_{1e-8F};
  Matrix drawn_{inputs_, batch_size}, reached_{outputs_, batch_size};  ///< a column for each sample
  Matrix x_{batch_size, inputs_}, h_{batch_size, hidden_};
  Matrix target_{batch_size, outputs_}, error_{target_};
  std::vector<Pack> pose_ = std::vector<Pack>(inputs_), configuration_ = std::vector<Pack>(outputs_);
};

}  // namespace

ForwardNetwork train_network(const Body& body, const Practice& practice, const NetworkTraining& training) {
  Trainer trainer(body, training);
  const std::int64_t batches = training.samples / static_cast<std::int64_t>(batch_size);
  for (std::int64_t batch = 0; batch < batches; ++batch) {
    stop_if_asked();
    trainer.practise(practice);
    trainer.find_gradient();
    const float done = static_cast<float>(batch) / static_cast<float>(batches);
    trainer.descend(training.rate * (1 + sin_cos(pi * done).cos) / 2);
  }
  return trainer.network();
}

std::vector<Parameter> with_network_parameters(std::vector<Parameter> own) {
  own.insert(
      own.end(),
      {
          Parameter::integer("hidden_units", 60, "in the forward network")
              .within(1, 2000)
              .from(Origin::source),
          Parameter::integer("practice", 1'000'000, "random poses on which the network is trained")
              .within(batch_size, 1e9),
          Parameter::real("network_rate", 0.02, "Adam's first learning rate").within(0, 1),
          Parameter::integer("networks", 10, "how many networks are trained and shared out among the runs")
              .within(1, 1000),
      });
  return own;
}

Needs with_network_needs(Needs needs, const Parameters& parameters) {
  needs.channels = needs.channels | Channels{Channel::body};
  needs.practice = parameters.integer("practice");
  needs.groups = parameters.integer("networks");
  needs.shared = "network";
  return needs;
}

std::shared_ptr<const ForwardNetwork> prepare_network(const LearnerSetup& setup) {
  const NetworkTraining training{setup.parameters.integer("hidden_units"),
                                 setup.parameters.integer("practice"), setup.parameters.real("network_rate"),
                                 setup.shared_seed};
  const std::string key = fmt::format("{} {} {} {} {}", setup.offer.body.identity, training.hidden,
                                      training.samples, training.rate, training.seed);
  return setup.cache.prepare<ForwardNetwork>(key, [&] {
    const auto through = [](Carry& carry, ForwardNetwork network) {
      carry(network.moving_outputs, network.input_weights, network.hidden_bias, network.output_weights,
            network.output_bias);
      return network;
    };
    const Body& body = setup.offer.body;
    const std::string bytes = setup.cache.kept(key, [&] {
      Carry saver(0);
      through(saver, train_network(body, setup.practice, training));
      return saver.saved();
    });
    Carry loader(0, bytes);
    return through(loader, ForwardNetwork(body.low.size(), training.hidden, body.configuration.size()));
  });
}

}  // namespace metahill
