#pragma once

#include "learners/common/matrix.hpp"

namespace metahill {

/// Weights that are trained, with their gradient and Adam's running means of it and of its square.
struct Trained {
  Trained(std::size_t rows, std::size_t columns)
      : values(rows, columns), gradient(values), mean(values), mean_square(values) {}

  Matrix values, gradient, mean, mean_square;
};

/// y = f(x W + b), for a batch that has a sample in each row.
class DenseLayer {
 public:
  DenseLayer(std::size_t inputs, std::size_t outputs)
      : w(inputs, outputs), b(1, outputs), transposed_(outputs, inputs) {}

  void forward(const Matrix& x, Matrix& y, Activation f = Activation::none) const;
  /// Sets the gradients of W and b, given dy, the loss's gradient with respect to x W + b.
  void find_gradient(const Matrix& x, const Matrix& dy);
  /// Takes dy back through W and through the units below, whose outputs x become (dy W') f'.
  void backward(const Matrix& dy, Matrix& x, Activation f_below);

  Trained w, b;

 private:
  Matrix transposed_;  ///< room for W'
};

/// y = W x' + b, for a batch x that has a sample in each row. In y a sample has a column, so that a few
/// outputs fill the lanes.
class OutputLayer {
 public:
  OutputLayer(std::size_t inputs, std::size_t outputs) : w(outputs, inputs), b(1, outputs) {}

  void forward(const Matrix& x, Matrix& y) const;
  void find_gradient(const Matrix& x, const Matrix& dy);
  void backward(const Matrix& dy, Matrix& x, Activation f_below) const {
    multiply_transposed(dy, w.values, x, {.back_through = f_below});
  }

  Trained w, b;
};

/// Kingma and Ba's rule, at step t and for a gradient g:
///     m += (1 - 0.9) (g - m);   v += (1 - 0.999) (g^2 - v)
///     w -= rate (m / (1 - 0.9^t)) / (sqrt(v / (1 - 0.999^t)) + epsilon)
class Adam {
 public:
  explicit Adam(float epsilon) : epsilon_(epsilon) {}

  /// One step on all these weights, with each gradient multiplied by `scale`.
  void descend(std::span<Trained* const> all, float rate, float scale = 1);

  /// 0.9^t and 0.999^t, which are part of a run's state.
  std::array<float, 2> decayed{1, 1};

 private:
  float epsilon_;
};

}  // namespace metahill
