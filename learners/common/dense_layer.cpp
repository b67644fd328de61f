#include "learners/common/dense_layer.hpp"

#include <numeric>

#include "learners/common/dot_rows.hpp"

namespace metahill {

void DenseLayer::forward(const Matrix& x, Matrix& y, Activation f) const {
  multiply(x, w.values, y, {.offset = b.values.packs().data(), .rectified = f == Activation::relu});
  // These two need more registers than a product leaves.
  if (f == Activation::tanh) {
    for (Pack& h : y.packs()) h = tanh(h);
  } else if (f == Activation::logistic) {
    for (Pack& h : y.packs()) h = logistic(h);
  }
}

void DenseLayer::find_gradient(const Matrix& x, const Matrix& dy) {
  sum_rows(dy, b.gradient);
  multiply_transposed(x, dy, w.gradient);
}

void DenseLayer::backward(const Matrix& dy, Matrix& x, Activation f_below) {
  transpose(w.values, transposed_);
  multiply(dy, transposed_, x, {.back_through = f_below});
}

void OutputLayer::forward(const Matrix& x, Matrix& y) const {
  const PackMask last_inputs = first_lanes(x.columns() - (x.stride() - 1) * lane_count<Pack>);
  for (std::size_t j = 0; j < y.rows(); ++j) {
    dot_rows({x.packs().data(), x.stride(), w.values.row(j).data(), last_inputs}, x.rows(), &y.pack(j, 0));
    for (std::size_t i = 0; i < y.columns(); i += lane_count<Pack>) y.pack(j, i) += b.values.row(0)[j];
  }
}

void OutputLayer::find_gradient(const Matrix& x, const Matrix& dy) {
  multiply(dy, x, w.gradient);
  for (std::size_t j = 0; j < dy.rows(); ++j)
    b.gradient.row(0)[j] = std::accumulate(dy.row(j).begin(), dy.row(j).end(), 0.F);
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
