#pragma once

#include <span>
#include <vector>

#include "learners/common/linear_units.hpp"
#include "metahill/api/parameters.hpp"
#include "metahill/api/random.hpp"

namespace metahill {

/// Layers of n threshold units with fixed random weights. Each layer hears the one before it, and the first
/// hears the senses:
///     a_l(t) = sign(V_l a_l-1(t) + W_l a_l(t-1) + [l = 1] B a_last(t-1))
/// The cross-coupling W and the back-loop B are both N(0, g^2 / n), each with its own g. Either gives memory.
class Associators {
 public:
  /// `associators`, `layers`, `coupling` and `back_coupling`, after `own`.
  static std::vector<Parameter> with_parameters(std::vector<Parameter> own);

  Associators(const Parameters& parameters, std::size_t senses);

  void draw(Random& random);
  /// The last layer's activity, and a constant 1.
  std::span<const float> respond(std::span<const float> x);
  void fields(Fields& visit);

 private:
  struct Layer {
    LinearUnits v, w;
    std::vector<float> a;
  };

  std::size_t n_;
  float coupling_, back_coupling_;
  std::vector<Layer> layers_;
  LinearUnits b_;
};

}  // namespace metahill
