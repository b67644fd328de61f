#include "metahill/simd/kernels.hpp"

#include <numeric>
#include <vector>

#include "metahill/api/random.hpp"
#include "tests/core/simd/every_width.hpp"

namespace metahill::testing {
namespace {

template <class R>
std::vector<R> in_all_lanes(const std::vector<float>& values) {
  return {values.begin(), values.end()};
}

/// The order that `dot` promises, with no lanes.
float plain_dot(const std::vector<float>& a, const std::vector<float>& b) {
  std::vector<float> parts(a.size() < parts_of_a_sum ? 1 : parts_of_a_sum);
  for (std::size_t i = 0; i < a.size(); ++i)
    parts[i % parts.size()] = fma(a[i], b[i], parts[i % parts.size()]);
  for (std::size_t half = parts.size() / 2; half > 0; half /= 2) {
    for (std::size_t i = 0; i < half; ++i) parts[i] += parts[i + half];
  }
  return parts[0];
}

TEST(Kernels, DotSumsInOneOrderAtEveryWidth) {
  Random random;
  for (std::size_t size = 0; size < 70; ++size) {
    std::vector<float> a(size);
    std::vector<float> b(size);
    random.fill_uniform(a, -1, 1);
    random.fill_uniform(b, -1, 1);
    const float expected = plain_dot(a, b);
    EXPECT_NEAR(expected, std::inner_product(a.begin(), a.end(), b.begin(), 0.0), 1e-5);
    EXPECT_EQ(dot(a, b), expected) << size;
    EXPECT_EQ(in_lane(dot(in_all_lanes<Pack>(a), in_all_lanes<Pack>(b)), 1), expected) << size;
    EXPECT_EQ(in_lane(dot(in_all_lanes<Wide>(a), in_all_lanes<Wide>(b)), lane_count<Wide> - 1), expected)
        << size;
  }
}

void expect_greatest_at(const std::vector<float>& values, std::size_t index) {
  EXPECT_EQ(index_of_greatest(values), index) << "of " << values.size();
  EXPECT_EQ(in_lane(index_of_greatest(in_all_lanes<Pack>(values)), 2), index);
  EXPECT_EQ(in_lane(index_of_greatest(in_all_lanes<Wide>(values)), 9), index);
}

TEST(Kernels, TheGreatestIsTheFirstOfEquals) {
  Random random;
  for (int size = 1; size < 200; ++size) {
    std::vector<float> values(size);
    for (float& value : values) value = -1 - random.below(size / 2 + 1);
    expect_greatest_at(values, std::ranges::max_element(values) - values.begin());
    values.back() = 0;
    expect_greatest_at(values, size - 1);
  }
}

TEST(Kernels, TheGreatestPassesOverNaN) {
  expect_greatest_at({nan, -2, nan, -1, nan}, 3);
  expect_greatest_at({nan, -infinity, nan}, 0);
  expect_greatest_at({}, 0);
}

}  // namespace
}  // namespace metahill::testing
