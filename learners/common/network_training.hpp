#pragma once

#include <memory>

#include "learners/common/forward_network.hpp"
#include "metahill/api/declarations.hpp"

namespace metahill {

struct NetworkTraining {
  int hidden = 60;
  std::int64_t samples = 1'000'000;
  float rate = 0.02F;
  std::uint64_t seed = 0;
};

/// Learns a body's forward kinematics from practice in uniformly random poses, by backpropagation with Adam,
/// in batches of 32, at a rate that falls along a cosine.
[[nodiscard]] ForwardNetwork train_network(const Body& body, const Practice& practice,
                                           const NetworkTraining& training);

/// For a learner that moves by such a network: its own parameters, then the network's.
[[nodiscard]] std::vector<Parameter> with_network_parameters(std::vector<Parameter> own);
/// `needs`, with the body and the practice that the network takes.
[[nodiscard]] Needs with_network_needs(Needs needs, const Parameters& parameters);
/// Trained once for each body, group of runs and network setting, whichever learner asks.
[[nodiscard]] std::shared_ptr<const ForwardNetwork> prepare_network(const LearnerSetup& setup);

}  // namespace metahill
