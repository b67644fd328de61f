#include "tests/envs/scripted.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

Job conditioned(const Texts& protocol) {
  return job_of("conditioning", "hebb", {}, {{"protocol", protocol}});
}

TEST(Conditioning, TrialsFollowTheProtocol) {
  BenchTop top(conditioned({"1 light + US", "2 light+tone / us"}));
  EXPECT_EQ(top.pairing.world.episodes, 5);
  EXPECT_EQ(top.pairing.offer.senses, (Texts{"light", "tone"}));
  Floats shown;
  for (const auto& [senses, us] : lessons_of(top, 5))
    shown.insert(shown.end(), {senses[0], senses[1], us[0]});
  EXPECT_THAT(shown, near({1, 0, 1, /**/ 1, 1, 0, /**/ 0, 0, 1, /**/ 1, 1, 0, /**/ 0, 0, 1}));
}

TEST(Conditioning, AResponseIsAnExpectationOfAHalfOrMore) {
  BenchTop top(conditioned({"3 A+US", "2 B"}));
  top.begin();
  float trial = 0;
  for (const float v : {0.F, 0.49F, 0.5F, 0.1F, 0.75F}) {
    top.world->begin_episode(true, trial++, top.random);
    EXPECT_EQ(top.step({v}), Outcome::completed);
    EXPECT_THAT(series_of(top), near({v, trial <= 3 ? 1 - v : v}));
  }
  const auto scores = measured(top, [](const Floats& x) { return Floats{0.75F * x[0] - 0.25F * x[1]}; });
  EXPECT_EQ(scores.at("trials_to_respond"), 2);
  EXPECT_EQ(scores.at("unrewarded_responses"), 1);
  EXPECT_EQ(scores.at("V_A"), 0.75);
  EXPECT_EQ(scores.at("V_B"), -0.25);
}

TEST(Conditioning, RefusesAProtocolThatItCannotFollow) {
  for (const char* phase : {"A+US", "2.5 A", "3 A+", "3 A-", "3 A+UCS", "3 a light", "3 US", "600000 A / US"})
    EXPECT_THROW(Pairing(conditioned({phase})), ParameterError) << phase;
}

}  // namespace
}  // namespace metahill::testing
