// W2 train-net with FANN, which has no Adam: online gradient descent with a cosine rate, or RPROP.
// Options: [--samples 1000000] [--algorithm online|rprop] [--rate 0.1] [--momentum 0] [--set 1000] [--seed 1]
#include <cmath>
#include <cstdlib>

#include <floatfann.h>

#include "arm.hpp"
#include "common.hpp"

int main(int argc, char** argv) {
  const Options options{argc, argv};
  const int set = options.number("--set", 1000), rounds = options.number("--samples", 1'000'000) / set;
  const bool online = options.text("--algorithm", "online") == "online";
  const float rate = std::stof(options.text("--rate", "0.1"));
  std::mt19937 rng(options.number("--seed", 1));
  Uniforms<5> uniforms(rng);
  const Arm arm;

  fann* net = fann_create_standard(3, 5, 60, 12);
  fann_set_activation_function_hidden(net, FANN_SIGMOID);
  fann_set_activation_steepness_hidden(net, 0.5f);  // FANN's sigmoid is 1 / (1 + exp(-2 * steepness * z))
  fann_set_activation_function_output(net, FANN_LINEAR);
  fann_set_activation_steepness_output(net, 1);
  fann_set_train_error_function(net, FANN_ERRORFUNC_LINEAR);
  fann_set_training_algorithm(net, online ? FANN_TRAIN_INCREMENTAL : FANN_TRAIN_RPROP);
  fann_set_learning_momentum(net, std::stof(options.text("--momentum", "0")));
  for (unsigned i = 0; i < net->total_connections; ++i)
    net->weights[i] = (i < 60 * 6 ? 1 : 0.1f) * std::uniform_real_distribution<float>(-1, 1)(rng);

  fann_train_data* data = fann_create_train(set, 5, 12);
  const auto resample = [&] {
    for (int i = 0; i < set; ++i) {
      uniforms.fill(data->input[i]);
      Eigen::Map<Eigen::Vector<float, 5>> posture(data->input[i]);
      Eigen::Vector<float, 12>::Map(data->output[i]) = arm.configuration(posture *= swing).head<12>();
    }
  };
  const Stopwatch watch;
  for (int round = 0; round < rounds; ++round) {
    if (online || round == 0) resample();  // RPROP needs a fixed set
    fann_set_learning_rate(net, rate * (1 + std::cos(pi * round / rounds)) / 2);
    fann_train_epoch(net, data);
  }
  const double seconds = watch.seconds();

  double squares = 0;
  int tests = 0;
  while (tests < 10000) {
    resample();
    for (int i = 0; i < set; ++i, ++tests) {
      const float* output = fann_run(net, data->input[i]);
      squares += (Eigen::Vector2f::Map(output) - Eigen::Vector2f::Map(data->output[i])).squaredNorm();
    }
  }
  report(online ? "fann online" : "fann rprop", "train-net", 1L * rounds * set, "samples", seconds,
         {{"tip_rms", std::sqrt(squares / tests)}});
  fann_destroy_train(data);
  fann_destroy(net);
}
