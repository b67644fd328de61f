#include "learners/common/dense_layer.hpp"

#include <numeric>

#include <gtest/gtest.h>

#include "metahill/api/random.hpp"

namespace metahill {
namespace {

Matrix random_matrix(std::size_t rows, std::size_t columns, Random& random) {
  Matrix matrix(rows, columns);
  for (std::size_t i = 0; i < rows; ++i) random.fill_uniform(matrix.row(i), -1, 1);
  return matrix;
}

/// Expects out(i, j) = first(j) + the sum over k of a(i, k) b(k, j), added term by term, to the bit.
/// With `in_parts`, term k is added to part k % 4.
template <class First, class A, class B>
void expect_sums(const Matrix& out, std::size_t depth, First first, A a, B b, bool in_parts = false) {
  for (std::size_t i = 0; i < out.rows(); ++i) {
    for (std::size_t j = 0; j < out.columns(); ++j) {
      std::array<float, 4> parts{first(j)};
      for (std::size_t k = 0; k < depth; ++k) {
        float& sum = parts.at(in_parts ? k % 4 : 0);
        sum = fma(a(i, k), b(k, j), sum);
      }
      ASSERT_EQ(out.row(i)[j], (parts[0] + parts[1]) + (parts[2] + parts[3])) << i << ' ' << j;
    }
  }
}

auto plain(const Matrix& m) {
  return [&m](std::size_t i, std::size_t j) { return m.row(i)[j]; };
}
auto turned(const Matrix& m) {
  return [&m](std::size_t i, std::size_t j) { return m.row(j)[i]; };
}
float zero(std::size_t /*j*/) { return 0; }

/// A layer with random weights, after one pass forward and back.
template <class Layer>
struct Passed {
  Layer layer;
  Matrix x, dy, y = dy, dx = x;

  Passed(Layer made, Matrix inputs, Matrix errors, Random& random)
      : layer(std::move(made)), x(std::move(inputs)), dy(std::move(errors)) {
    for (Matrix* values : {&layer.w.values, &layer.b.values})
      *values = random_matrix(values->rows(), values->columns(), random);
    layer.forward(x, y);
    layer.find_gradient(x, dy);
    layer.backward(dy, dx, Activation::none);
  }
};

void expect_plain_layer(std::size_t samples, std::size_t inputs, std::size_t outputs, Random& random) {
  const Passed passed(DenseLayer(inputs, outputs), random_matrix(samples, inputs, random),
                      random_matrix(samples, outputs, random), random);
  const auto& [layer, x, dy, y, dx] = passed;
  const auto bias = [&](std::size_t j) { return passed.layer.b.values.row(0)[j]; };
  const auto one = [](std::size_t, std::size_t) { return 1.F; };
  expect_sums(y, inputs, bias, plain(x), plain(layer.w.values), samples == 1);
  expect_sums(layer.w.gradient, samples, zero, turned(x), plain(dy));
  expect_sums(layer.b.gradient, samples, zero, one, plain(dy), samples > 32);
  expect_sums(dx, outputs, zero, plain(dy), turned(layer.w.values), samples == 1);
}

void expect_plain_output_layer(std::size_t samples, std::size_t inputs, std::size_t outputs, Random& random) {
  const auto [layer, x, dy, y, dx] =
      Passed(OutputLayer(inputs, outputs), random_matrix(samples, inputs, random),
             random_matrix(outputs, samples, random), random);
  for (std::size_t j = 0; j < outputs; ++j) {
    for (std::size_t i = 0; i < samples; ++i)
      ASSERT_EQ(y.row(j)[i], detail::long_dot(layer.w.values.row(j), x.row(i)) + layer.b.values.row(0)[j]);
    EXPECT_EQ(layer.b.gradient.row(0)[j], std::accumulate(dy.row(j).begin(), dy.row(j).end(), 0.F));
  }
  expect_sums(layer.w.gradient, samples, zero, plain(dy), plain(x), outputs == 1);
  expect_sums(dx, outputs, zero, turned(dy), plain(layer.w.values));
}

TEST(DenseLayer, EveryShapeHasTheBitsOfPlainLoops) {
  Random random;
  for (const std::size_t samples : {1, 23, 32, 50}) {
    for (const std::size_t inputs : {1, 5, 16, 35, 48}) {
      for (const std::size_t outputs : {1, 2, 12, 16, 40, 115}) {
        SCOPED_TRACE(::testing::Message() << samples << " x " << inputs << " x " << outputs);
        expect_plain_layer(samples, inputs, outputs, random);
        expect_plain_output_layer(samples, inputs, outputs, random);
      }
    }
  }
}

TEST(DenseLayer, AnErrorGoesBackThroughTheSlopeOfTheUnitsBelow) {
  DenseLayer identity(1, 1);
  identity.w.values.row(0)[0] = 1;
  const auto of = [&](Activation f, float sum) {
    Matrix x(1, 1);
    Matrix h(1, 1);
    x.row(0)[0] = sum;
    identity.forward(x, h, f);
    return h;
  };
  Matrix error(1, 1);
  error.row(0)[0] = 3;
  for (const Activation f : {Activation::none, Activation::relu, Activation::tanh, Activation::logistic}) {
    for (const float sum : {-0.7F, 0.4F}) {
      Matrix h = of(f, sum);
      identity.backward(error, h, f);
      EXPECT_NEAR(h.row(0)[0], 3 * (of(f, sum + 0.01F).row(0)[0] - of(f, sum - 0.01F).row(0)[0]) / 0.02F,
                  1e-3);
    }
  }
  EXPECT_EQ(of(Activation::relu, -0.7F).row(0)[0], 0);
}

TEST(Matrix, TheSumOfSquaresLeavesOutThePadding) {
  SumOfSquares squares;
  for (const std::size_t columns : {19, 83}) {
    Matrix matrix(2, columns);
    std::ranges::fill(matrix.packs(), 3.F);
    squares.add(matrix);
  }
  EXPECT_EQ(squares.total(), 2 * (19 + 83) * 9);
}

TEST(Adam, FollowsItsEquation) {
  constexpr double rate = 0.1;
  constexpr double epsilon = 0.01;
  Trained trained(1, 1);
  Adam adam(epsilon);
  double w = 0;
  double m = 0;
  double v = 0;
  for (int t = 1; t <= 50; ++t) {
    const double g = std::sin(t);
    m = 0.9 * m + 0.1 * g;
    v = 0.999 * v + 0.001 * g * g;
    w -= rate * m / (1 - std::pow(0.9, t)) / (std::sqrt(v / (1 - std::pow(0.999, t))) + epsilon);
    trained.gradient.row(0)[0] = 4 * g;
    adam.descend(std::array{&trained}, rate, 0.25F);
    ASSERT_NEAR(trained.values.row(0)[0], w, 1e-5) << t;
  }
}

}  // namespace
}  // namespace metahill
