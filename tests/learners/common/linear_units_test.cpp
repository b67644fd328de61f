#include "learners/common/linear_units.hpp"

#include <numeric>

#include <gtest/gtest.h>

#include "metahill/api/random.hpp"

namespace metahill {
namespace {

/// Small whole numbers, whose sums are exact in any order, and often tie.
std::vector<float> whole_numbers(std::size_t count, Random& random) {
  std::vector<float> values(count);
  for (float& value : values) value = random.below(5) - 3;
  return values;
}

void expect_as_worked_plainly(std::size_t units, std::size_t inputs, Random& random) {
  LinearUnits layer(units, inputs);
  const std::vector<float> x = whole_numbers(inputs, random);
  std::vector<float> weights;
  std::vector<float> y;
  for (std::size_t unit = 0; unit < units; ++unit) {
    const std::vector<float> row = whole_numbers(inputs, random);
    layer.add(unit, -2, row);
    for (const float value : row) weights.push_back(-2 * value);
    y.push_back(-2 * std::inner_product(row.begin(), row.end(), x.begin(), 0.F));
  }
  layer.respond(x);
  EXPECT_EQ(layer.weights(), weights);
  EXPECT_EQ(std::vector(layer.y().begin(), layer.y().end()), y);
  std::array<float, 1> label{};
  layer.answer(ActionKind::label, label);
  EXPECT_EQ(label[0], std::ranges::max_element(y) - y.begin());
}

TEST(LinearUnits, EveryShapeAnswersAsWorkedPlainly) {
  Random random(1);
  for (std::size_t units = 1; units <= 140; units += units < 40 ? 1 : 11) {
    for (const std::size_t inputs : {1, 3, 8, 9, 16, 23, 32, 65}) {
      SCOPED_TRACE(std::to_string(units) + " x " + std::to_string(inputs));
      expect_as_worked_plainly(units, inputs, random);
    }
  }
}

TEST(LinearUnits, KeepsWhatIsLoadedIntoIt) {
  LinearUnits layer(2, 3);
  layer.show([](std::vector<float>& weights) { std::iota(weights.begin(), weights.end(), 1); });
  layer.respond(std::vector<float>{1, 0, 1});
  std::array<float, 2> pattern{};
  layer.answer(ActionKind::pattern, pattern);
  EXPECT_EQ(pattern, (std::array<float, 2>{4, 10}));
}

TEST(LinearUnits, FindsTheUnitsThatFireWronglyOrFailTo) {
  LinearUnits layer(20, 1);
  for (const std::size_t unit : {2, 17}) layer.row(unit)[0] = 1;
  layer.respond(std::array{1.F});
  using Mistakes = std::vector<std::pair<std::size_t, float>>;
  const auto mistakes = [&](int taught) {
    Mistakes found;
    layer.for_each_mistake(taught, [&](std::size_t unit, float error) { found.emplace_back(unit, error); });
    return found;
  };
  EXPECT_EQ(mistakes(17), (Mistakes{{2, -1}}));
  EXPECT_EQ(mistakes(18), (Mistakes{{2, -1}, {17, -1}, {18, 1}}));
  for (const int nobody : {-1, 21}) EXPECT_EQ(mistakes(nobody), (Mistakes{{2, -1}, {17, -1}}));
}

TEST(LinearUnits, LongRowsHaveTheBitsOfDot) {
  Random random(2);
  for (const std::size_t inputs : {16, 21, 40, 65}) {
    LinearUnits layer(27, inputs);
    std::vector<float> x(inputs);
    random.fill_uniform(x, -1, 1);
    for (std::size_t unit = 0; unit < layer.size(); ++unit) random.fill_uniform(layer.row(unit), -1, 1);
    layer.respond(x);
    for (std::size_t unit = 0; unit < layer.size(); ++unit)
      EXPECT_EQ(layer.y()[unit], dot(layer.row(unit), x));
  }
}

}  // namespace
}  // namespace metahill
