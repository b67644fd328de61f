#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "learners/alvis/inverse_kinematics.hpp"
#include "metahill/support/files.hpp"

namespace metahill {
namespace {

constexpr int network_format = 1;

/// Visits the weights in the file's order, which does not depend on the lane width.
template <class Visit>
void for_each_weight(ForwardNetwork& network, Visit visit) {
  for (std::size_t unit = 0; unit < network.hidden; ++unit) {
    visit(network.hidden_bias[unit]);
    for (std::size_t i = 0; i < network.inputs; ++i) visit(network.input_weight(unit, i));
    for (std::size_t k = 0; k < network.outputs; ++k) visit(network.output_weight(k, unit));
  }
  for (float& bias : network.output_bias) visit(bias);
}

}  // namespace

std::string network_text(const ForwardNetwork& network, const Body& body) {
  std::vector<float> weights;
  ForwardNetwork copy = network;
  for_each_weight(copy, [&](float weight) { weights.push_back(weight); });
  return nlohmann::json{{"metahill_network", network_format},
                        {"body", body.identity},
                        {"hidden", network.hidden},
                        {"weights", weights}}
             .dump() +
         "\n";
}

ForwardNetwork read_network(const std::filesystem::path& path, const Body& body) try {
  constexpr std::size_t most_mib = 16;
  const auto refuse = [&](const char* cause) {
    return InputError(fmt::format("{}: {}", path.string(), cause));
  };
  const nlohmann::json file = nlohmann::json::parse(read_file(path, most_mib));
  if (file.at("metahill_network") != network_format)
    throw refuse("it has a newer format; use a newer metahill");
  if (file.at("body") != body.identity) throw refuse("it was trained on another arm");
  const std::vector<float> weights = file.at("weights");
  const std::size_t hidden = file.at("hidden");
  const std::size_t outputs = body.configuration.size();
  if (hidden > weights.size() || weights.size() != hidden * (1 + body.low.size() + outputs) + outputs)
    throw refuse("it has the wrong number of weights");
  ForwardNetwork network(body.low.size(), hidden, outputs);
  for_each_weight(network, [next = weights.begin()](float& weight) mutable { weight = *next++; });
  return network;
} catch (const nlohmann::json::exception& error) {
  throw InputError(
      fmt::format("{}: it is not a whole file from `metahill ik --save`: {}", path.string(), error.what()));
}

}  // namespace metahill
