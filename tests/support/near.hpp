#pragma once

#include <vector>

#include <gmock/gmock.h>

namespace metahill::testing {

inline auto near(const std::vector<float>& expected, float tolerance = 1e-5F) {
  return ::testing::Pointwise(::testing::FloatNear(tolerance), expected);
}

}  // namespace metahill::testing
