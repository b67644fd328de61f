#include "metahill/toolkit/features.hpp"

#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

const Offer& angle_and_constant() {
  static const Offer offer{.senses = {"angle", "constant"}, .sense_ranges = {{0, 3}, {1, 1}}};
  return offer;
}

Features features_for(const Offer& offer, decltype(Parameters::values) given) {
  return {with_defaults({std::move(given)}, with_feature_parameters({})), offer};
}

std::vector<float> coded(const Features& features, const std::vector<float>& senses) {
  std::vector<float> x(features.size(), -1);
  features.code<float>(senses, x);
  return x;
}

TEST(Features, FieldsOverlapAndSumToZeroAndAConstantHasNone) {
  const Features features =
      features_for(angle_and_constant(), {{"features", "fields"}, {"fields", 4.0}, {"field_width", 2.0}});
  // (9, 16, 9, 0) / 16 and (0, 0, 9, 16) / 16, each less its mean
  EXPECT_THAT(coded(features, {1, 1}), near({1 / 32.F, 15 / 32.F, 1 / 32.F, -17 / 32.F}));
  EXPECT_THAT(coded(features, {9, 1}), near({-25 / 64.F, -25 / 64.F, 11 / 64.F, 39 / 64.F}));
  EXPECT_EQ(features.names().back(), "angle field 4");
}

TEST(Features, PairsMultiplyTheFieldsOfNeighbouringSenses) {
  const Offer offer{.senses = {"a", "b", "c"}, .sense_ranges = std::vector<SenseRange>(3)};
  const Features features = features_for(
      offer, {{"features", "fields"}, {"fields", 2.0}, {"field_width", 1.0}, {"field_pairs", 1.0}});
  EXPECT_THAT(coded(features, {-1, 1, 0}),
              near({0.5F, -0.5F, -0.5F, 0.5F, 0, 0, -0.25F, 0.25F, 0.25F, -0.25F, 0, 0, 0, 0}));
  EXPECT_EQ(features.names()[11], "b field 1 * c field 2");
  EXPECT_THROW(features_for(offer, {{"features", "fields"}, {"fields", 300.0}, {"field_pairs", 1.0}}),
               ParameterError);
}

TEST(Features, ManyPairsAreScaledDownToTwoForEachSense) {
  const Offer offer{.senses = numbered("sense ", 9), .sense_ranges = std::vector<SenseRange>(9)};
  const Features features = features_for(
      offer, {{"features", "fields"}, {"fields", 2.0}, {"field_width", 1.0}, {"field_pairs", 8.0}});
  EXPECT_EQ(coded(features, std::vector<float>(9, 1)).back(), 0.25F * 18 / 36);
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
