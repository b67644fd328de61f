#include "metahill/api/registry.hpp"

#include <gmock/gmock.h>

#include "metahill/api/cache.hpp"
#include "metahill/api/environment.hpp"
#include "metahill/check/bench_top.hpp"

namespace metahill::testing {
namespace {

/// A world that can only describe itself.
struct Described final : EnvironmentFactory {
  Described(std::string name, World described)
      : EnvironmentFactory({std::move(name)}), world(std::move(described)) {}
  [[nodiscard]] std::string code() const override { return "1"; }
  [[nodiscard]] Isolation isolation() const override { return Isolation::thread; }
  [[nodiscard]] World describe(const Parameters& /*parameters*/, Cache& /*cache*/) const override {
    return world;
  }
  [[nodiscard]] std::unique_ptr<Environment> make(const EnvironmentSetup& /*setup*/) const override {
    return nullptr;
  }

  World world;
};

TEST(Registry, AFamilyChoosesItsFormByTheKindOfAction) {
  const Job on_motors = Pairing(job_of("landmark", "perceptron", {{"noise", 0.7}})).job;
  const Job on_classes = Pairing(job_of("points", "perceptron", {{"noise", 0.7}})).job;
  EXPECT_EQ(on_motors.form, "motors");
  EXPECT_EQ(on_motors.learner.parameters.real("noise"), 0.7F);
  EXPECT_FALSE(on_motors.learner.parameters.values.contains("averaged"));
  EXPECT_EQ(on_classes.form, "classes");
  EXPECT_FALSE(on_classes.learner.parameters.values.contains("noise"));
  EXPECT_THROW(Pairing(job_of("checkers", "perceptron")), Misfit);
}

TEST(Registry, ANameHidesABuiltInButNoOther) {
  const World world{.offer = {.action = {ActionKind::motors, {"x"}}}};
  add_type(std::make_shared<Described>("cloud", world));
  EXPECT_THAT(Pairing(job_of("cloud", "random")).job.caveats,
              ::testing::ElementsAre(::testing::HasSubstr("not the built-in")));
  EXPECT_THROW(add_type(std::make_shared<Described>("cloud", world)), InputError);
}

TEST(Registry, AWorldThatContradictsItselfIsRefusedWithTheCause) {
  const auto expect_refusal = [](const char* cause, const std::function<void(World&)>& spoil) {
    World world{.offer = {.action = {ActionKind::motors, {"x"}}}};
    spoil(world);
    const EnvironmentType type{.factory = std::make_shared<Described>("", world)};
    Cache cache;
    EXPECT_THAT(
        [&] {
          return type.describe({{{"max_steps", 10.0}}}, cache);
        },
        ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(cause)));
  };
  expect_refusal("headline 'speed'", [](World& world) { world.headline = "speed"; });
  expect_refusal("aside 'speed'", [](World& world) { world.aside = "speed"; });
  expect_refusal("curve 'return'", [](World& world) { world.curve = "return"; });
  expect_refusal("series 'steps' is taken", [](World& world) { world.series = {"steps"}; });
  expect_refusal("two metrics", [](World& world) { world.metrics.push_back({"steps"}); });
  expect_refusal("comes from 'speed'", [](World& world) { world.metrics[0].series = "speed"; });
  expect_refusal("no names", [](World& world) { world.offer.action.names = {}; });
  expect_refusal("limit", [](World& world) { world.offer.action.limit = 0; });
  expect_refusal("sense ranges", [](World& world) { world.offer.sense_ranges = {{0, 1}}; });
  expect_refusal("low and high", [](World& world) { world.offer.body.low = {0}; });
  expect_refusal("moves", [](World& world) { world.offer.moves = {{1, 1}}; });
  expect_refusal("time limit", [](World& world) { world.time_limit = Outcome::running; });
}

TEST(Parameter, IsReadOnlyWhereItsConditionsHold) {
  const Parameter parameter = Parameter::real("trace", 0, "").only_with("on", {true}).unless("units", 0.0);
  EXPECT_TRUE(parameter.is_read_with({{{"on", true}, {"units", 2.0}}}));
  EXPECT_FALSE(parameter.is_read_with({{{"on", false}, {"units", 2.0}}}));
  EXPECT_FALSE(parameter.is_read_with({{{"on", true}, {"units", 0.0}}}));
}

}  // namespace
}  // namespace metahill::testing
