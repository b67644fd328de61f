#include <numeric>

#include "envs/common/classification.hpp"
#include "envs/common/whole_episodes.hpp"
#include "envs/points/drawing.hpp"

namespace metahill {
namespace {

/// Two classes of points, drawn anew for each run, for what the theory of the perceptron says.
class Points final : public Classification {
 public:
  static AboutEnvironment about() {
    return {.name = "points",
            .summary = "Two classes of points: separable with a margin, labelled at random, or XOR",
            .parameters =
                {Parameter::choice("labels", {"separable", "random", "xor"},
                                   "by a hidden plane through the origin; by a coin; or the four corners"),
                 Parameter::integer("points", 500, "how many").within(2, 100'000),
                 Parameter::integer("dimensions", 10, "the points lie on the unit sphere").within(1, 200),
                 Parameter::real("margin", 0.1, "gamma: no separable point is nearer to the plane")
                     .within(0.001, 0.9)},
            .max_steps = 100'000,
            .episodes = 200,
            .control = false};
  }

  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    const bool corners = parameters.text("labels") == "xor";
    require_whole_episodes(parameters, corners ? 4 : parameters.integer("points"), "epoch");
    World world = world_of(
        "points", corners ? Texts{"x1", "x2", "constant"} : numbered("x", parameters.integer("dimensions")),
        {"A", "B"}, false);
    world.headline = "converged";
    if (parameters.text("labels") == "separable") {
      world.metrics.push_back({.name = "share_of_bound",
                               .meaning = "mistakes over Novikoff's bound, 1 / gamma^2",
                               .least = 0,
                               .of_training = true});
    }
    return world;
  }

  explicit Points(const EnvironmentSetup& setup)
      : Classification(setup),
        labels_(setup.parameters.text("labels")),
        margin_(setup.parameters.real("margin")),
        size_(setup.world.offer.senses.size()),
        classes_(labels_ == "xor" ? 4 : setup.parameters.integer("points")),
        x_(classes_.size() * size_) {}

  void begin_run(bool /*starting*/, int /*seed*/, Random& layout) override {
    training.resize(classes_.size());
    std::iota(training.begin(), training.end(), 0);
    if (labels_ == "xor") {
      x_ = {-1, -1, 1, -1, 1, 1, 1, -1, 1, 1, 1, 1};
      classes_ = {0, 1, 1, 0};
      return;
    }
    std::vector<float> normal(size_);
    draw_direction(normal, layout);
    for (std::size_t row = 0; row < classes_.size(); ++row) {
      draw_direction(point(row), layout);
      classes_[row] = labels_ == "random" ? static_cast<int>(layout.index(2))
                                          : static_cast<int>(dot(normal, point(row)) > 0);
      if (labels_ == "separable") keep_clear(point(row), normal, layout);
    }
  }

  void measure(int lane, Probe& learner, Measures& measures) override {
    Classification::measure(lane, learner, measures);
    if (labels_ == "separable")
      measures.set("share_of_bound", static_cast<double>(mistakes()) * square(margin_));
  }

  void illustrate(Probe& learner, Scene& scene) override {
    draw_decision_surface(learner, size_ == 2 || labels_ == "xor", x_, classes_, scene);
  }

 private:
  std::span<float> point(std::size_t row) { return {&x_[row * size_], size_}; }

  static void draw_direction(std::span<float> x, Random& random) {
    for (float& value : x) value = random.normal();
    const float scale = 1 / sqrt(dot(x, x) + 1e-20F);
    for (float& value : x) value *= scale;
  }

  /// A point inside the margin is turned away from the plane, to somewhere from gamma to 1.1 gamma.
  void keep_clear(std::span<float> x, std::span<const float> normal, Random& random) const {
    const float height = dot(normal, x);
    if (abs(height) >= margin_) return;
    const float wanted = (height > 0 ? margin_ : -margin_) * random.uniform(1.001F, 1.1F);
    const float scale = sqrt((1 - square(wanted)) / (1 - square(height)));
    for (std::size_t i = 0; i < x.size(); ++i)
      x[i] = (x[i] - height * normal[i]) * scale + wanted * normal[i];
  }

  int present(std::span<const std::uint32_t> rows, std::span<float> senses) override {
    const std::uint32_t row = rows.front();
    std::copy_n(point(row).begin(), senses.size(), senses.begin());
    return classes_[row];
  }

  std::string labels_;
  float margin_;
  std::size_t size_;
  std::vector<int> classes_;
  std::vector<float> x_;
};

METAHILL_REGISTER(Points);

}  // namespace
}  // namespace metahill
