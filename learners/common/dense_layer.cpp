#include "learners/common/dense_layer.hpp"

namespace metahill {

void DenseLayer::find_gradient(const Matrix& x, const Matrix& dy) {
  sum_rows(dy, b.gradient);
  if (2 * dy.columns() > lane_count<Pack>) return multiply_transposed(x, dy, w.gradient);
  // So few outputs would leave most lanes idle. The transposed product fills them, and has the same bits.
  multiply_transposed(dy, x, transposed_);
  transpose(transposed_, w.gradient);
}

void DenseLayer::backward(const Matrix& dy, Matrix& dx) {
  transpose(w.values, transposed_);
  multiply(dy, transposed_, dx);
}

void Adam::descend(std::span<Trained* const> all, float rate, float scale) {
  constexpr float beta1 = 0.9F;
  constexpr float beta2 = 0.999F;
  // Whatever decays stops here, because arithmetic on subnormal numbers is slow.
  constexpr float tiny = 1e-30F;
  decayed = {max(decayed[0] * beta1, tiny), max(decayed[1] * beta2, tiny)};
  // The equation's fraction, expanded by sqrt(1 - 0.999^t).
  const float root = sqrt(1 - decayed[1]);
  const Pack step = rate * root / (1 - decayed[0]);
  const Pack epsilon = epsilon_ * root;
  for (Trained* trained : all) {
    const std::span<Pack> w = trained->values.packs();
    const std::span<const Pack> gradient = trained->gradient.packs();
    const std::span<Pack> means = trained->mean.packs();
    const std::span<Pack> mean_squares = trained->mean_square.packs();
    for (std::size_t i = 0; i < w.size(); ++i) {
      const Pack g = scale * gradient[i];
      const Pack m = fma(g - means[i], 1 - beta1, means[i]);
      const Pack v = fma(fma(g, g, -mean_squares[i]), 1 - beta2, mean_squares[i]);
      w[i] = fma(-step, m / (sqrt(v) + epsilon), w[i]);
      means[i] = select(abs(m) < tiny, 0.F, m);
      mean_squares[i] = max(tiny, v);
    }
  }
}

}  // namespace metahill
