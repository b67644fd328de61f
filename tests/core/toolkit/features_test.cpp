#include "metahill/toolkit/features.hpp"

#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

const Offer& angle_and_constant() {
  static const Offer offer{.senses = {"angle", "constant"}, .sense_ranges = {{0, 3}, {1, 1}}};
  return offer;
}

Features features_for(const Offer& offer, decltype(Parameters::values) given) {
  return {with_defaults({std::move(given)}, with_feature_parameters({features_parameter()})), offer};
}

std::vector<float> coded(const Features& features, const std::vector<float>& senses) {
  std::vector<float> x(features.size(), -1);
  features.code<float>(senses, x);
  return x;
}

TEST(Features, FieldsOverlapAndAConstantStays) {
  const Features features =
      features_for(angle_and_constant(), {{"features", "fields"}, {"fields", 4.0}, {"field_width", 2.0}});
  EXPECT_THAT(coded(features, {1, 1}), near({0.5625F, 1, 0.5625F, 0, 1}));
  EXPECT_THAT(coded(features, {9, 1}), near({0, 0, 0.5625F, 1, 1}));
  EXPECT_THAT(std::vector(features.names().begin() + 3, features.names().end()),
              ::testing::ElementsAre("angle, field 4", "constant"));
}

TEST(Features, ActiveTilesAreOneAndTheRestZero) {
  const Features features =
      features_for(angle_and_constant(), {{"features", "tiles"}, {"tilings", 2.0}, {"tiles", 3.0}});
  EXPECT_THAT(coded(features, {0.2F, 1}), near({1, 0, 0, 0, 1, 0, 0, 0}));
  EXPECT_THAT(coded(features, {1.7F, 1}), near({0, 1, 0, 0, 0, 0, 1, 0}));
}

TEST(Features, SensesWithNoRangeStayAsTheyAreAndCannotBeTiled) {
  const Offer offer{.senses = {"a", "b"}};
  EXPECT_THAT(coded(features_for(offer, {{"features", "fields"}}), {20, -3}), near({20, -3}));
  EXPECT_THROW(features_for(offer, {{"features", "tiles"}}), ParameterError);
}

}  // namespace
}  // namespace metahill::testing
