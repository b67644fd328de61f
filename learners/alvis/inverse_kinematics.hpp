#pragma once

#include <filesystem>

#include "learners/common/forward_network.hpp"
#include "metahill/api/declarations.hpp"
#include "metahill/api/scene.hpp"

namespace metahill {

struct IkOptions {
  float tolerance = 0.01F;
  float gain = 0;        ///< the paper's k; with 0, each step is scaled to cancel the error to first order
  int iterations = 256;  ///< of one attempt
  int restarts = 50;     ///< from random postures, after a kink
  bool errors_from_network = false;  ///< as in the paper; else from the real arm
  std::vector<float> start;          ///< a posture; random if empty
  std::uint64_t seed = 0;
};

struct IkAnswer {
  /// `inexact`: the network believes that it is there, but the real arm is not. `kinked`: it fell short, yet
  /// other starts get there. `out_of_reach`: none of 64 further starts does.
  enum class Ending { solved, inexact, kinked, out_of_reach };

  Ending ending = Ending::out_of_reach;
  float error = 0;  ///< of the real arm
  int iterations = 0, kinks = 0;
  std::vector<float> pose;  ///< the best that was found, within the limits
};

[[nodiscard]] std::string_view name_of(IkAnswer::Ending ending);

/// Inverse kinematics by backpropagation to the inputs (Ackley, 1988):  theta += k e(theta),  then clip.
class InverseKinematics {
 public:
  InverseKinematics(const Body& body, const Practice& real_arm, const ForwardNetwork& network)
      : body_(body), real_arm_(real_arm), network_(network) {}

  /// Each target has `width` values, for the configuration's first coordinates: 2 for the tip, 4 for an
  /// arrow's head and tail, or more for further joints. Targets are solved in lanes; an answer depends on its
  /// number alone.
  [[nodiscard]] std::vector<IkAnswer> solve(std::span<const float> targets, std::size_t width,
                                            const IkOptions& options) const;

  /// The first attempt at one target, with the arm drawn after 1, 2, 4, ... iterations.
  [[nodiscard]] Scene strobe(std::span<const float> target, const IkOptions& options) const;

 private:
  const Body& body_;
  const Practice& real_arm_;
  const ForwardNetwork& network_;
};

/// As JSON, with the body that it was trained on.
[[nodiscard]] std::string network_text(const ForwardNetwork& network, const Body& body);
/// Throws InputError if the file is damaged, or for another body.
[[nodiscard]] ForwardNetwork read_network(const std::filesystem::path& path, const Body& body);

}  // namespace metahill
