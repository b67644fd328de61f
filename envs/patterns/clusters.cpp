#include <set>

#include "envs/patterns/drawing.hpp"
#include "envs/patterns/stimuli.hpp"

namespace metahill {
namespace {

/// Each cluster lights a block of four lines, with noise; every stimulus has length 1.
class Clusters final : public Stimuli {
 public:
  static AboutEnvironment about() {
    return {.name = "clusters",
            .summary = "Clusters of patterns for a layer of units to share out, and no teacher",
            .parameters = {Parameter::integer("clusters", 4, "each equally likely").within(2, 100),
                           Parameter::integer("units", 4, "the learner's outputs").within(1, 200),
                           Parameter::real("noise", 0.1, "its deviation on each line").within(0, 10)},
            .episodes = 40,
            .control = false};
  }
  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    return world_of(
        parameters, 50, "clusters", block * parameters.integer("clusters"), parameters.integer("units"),
        {Metric::share("covered",
                       "share of the clusters for which a unit's weights `w` have a cosine above 0.95"),
         Metric::share("full_cover", "1 if all are covered"),
         {"winners", "how many units answer most to some cluster", Better::higher}});
  }

  explicit Clusters(const EnvironmentSetup& setup)
      : Stimuli(setup), units_(setup.parameters.integer("units")), noise_(setup.parameters.real("noise")) {}

  void measure(int /*lane*/, Probe& learner, Measures& measures) override {
    const std::vector<float> w = weights_of(learner, units_);
    std::set<std::size_t> winners;
    std::size_t covered = 0;
    for (std::size_t cluster = 0; cluster < clusters(); ++cluster) {
      std::vector<float> centre(x.size());
      std::fill_n(&centre[cluster * block], block, 0.5F);
      winners.insert(index_of_greatest(response(learner, centre)));
      bool found = false;
      for (std::size_t start = 0; start < w.size(); start += x.size()) {
        const std::span row(&w[start], x.size());
        found = found || dot(row, centre) > 0.95F * sqrt(dot(row, row));
      }
      covered += found ? 1 : 0;
    }
    measures.set("covered", static_cast<double>(covered) / static_cast<double>(clusters()));
    measures.set("full_cover", covered == clusters() ? 1 : 0);
    measures.set("winners", static_cast<double>(winners.size()));
  }

  void illustrate(Probe& learner, Scene& scene) override {
    draw_weights(weights_of(learner, units_), units_, scene);
  }

 private:
  static constexpr int block = 4;

  [[nodiscard]] std::size_t clusters() const { return x.size() / block; }

  void show(int /*number*/, Random& random) override {
    const std::size_t cluster = random.index(clusters());
    for (std::size_t line = 0; line < x.size(); ++line)
      x[line] = max(0, indicator(line / block == cluster) + noise_ * random.normal());
    const float scale = 1 / sqrt(dot(x, x) + 1e-20F);
    for (float& value : x) value *= scale;
  }

  std::size_t units_;
  float noise_;
};

METAHILL_REGISTER(Clusters);

}  // namespace
}  // namespace metahill
