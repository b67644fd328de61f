#include "metahill/api/environment.hpp"
#include "metahill/api/host.hpp"

namespace metahill {
namespace {

/// Every build knows this world, so that all can describe it and say what it needs. python/bindings plays it.
class GymnasiumFactory final : public EnvironmentFactory {
 public:
  GymnasiumFactory()
      : EnvironmentFactory(
            {.name = "gymnasium",
             .summary =
                 "Any Gymnasium world with box or discrete spaces; it needs the command that pip installs",
             .parameters = {Parameter::text("id", "", "as `gymnasium.make` takes it, such as LunarLander-v3")
                                .required(),
                            Parameter::map("options", "keywords for `gymnasium.make`")},
             .max_steps = 0}) {}

  [[nodiscard]] std::string code() const override { return ""; }  // World::code has it all
  [[nodiscard]] Isolation isolation() const override { return Isolation::process; }
  [[nodiscard]] World describe(const Parameters& parameters, Cache& /*cache*/) const override {
    return host_for("a Gymnasium world").describe_gymnasium(parameters);
  }
  [[nodiscard]] std::unique_ptr<Environment> make(const EnvironmentSetup& setup) const override {
    return host()->make_gymnasium(setup);
  }
};

const bool gymnasium_registered = (add_type(std::make_shared<GymnasiumFactory>(), true), true);

}  // namespace
}  // namespace metahill
