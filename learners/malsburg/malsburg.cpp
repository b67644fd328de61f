#include <numeric>

#include "metahill/api/hexagon.hpp"
#include "metahill/api/learner.hpp"

namespace metahill {
namespace {

/// Von der Malsburg's (1973) cortex: an excitatory and an inhibitory cell at each site of a hexagon. With
/// X* = max(0, X - 1), each stimulus is held for 20 rounds of
///     I = r sum E* (within 1),   then   E = s . x + p sum E* (at 1) - q sum I* (at 2)
/// and then  s += h x E*,  rescaled to a constant sum. The constants are those of J. Goh's 2007
/// re-implementation.
class Malsburg final : public Learner {
 public:
  static AboutLearner about() {
    return {.name = "malsburg",
            .summary = "Hebb's rule with normalisation and lateral inhibition, on a sheet of cortex",
            .parameters =
                {Parameter::real("learning_rate", 0.05, "h").within(0, 10).from(Origin::source),
                 Parameter::real("excitation", 0.4, "p: from E to neighbouring E")
                     .within(0, 1)
                     .from(Origin::source),
                 Parameter::real("recruitment", 0.286, "r: from E to I").within(0, 1).from(Origin::source),
                 Parameter::real("inhibition", 0.3, "q: from I to E two sites away")
                     .within(0, 1)
                     .from(Origin::source),
                 Parameter::flag("normalise", true, "keep each cell's sum of weights constant")},
            .actions = {ActionKind::pattern},
            .tuned_on = {"bars"}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& offer) {
    if (offer.action.size() != hexagon(radius).size())
      throw InputError("malsburg has 169 outputs, so it needs a world such as `bars`");
    return {.channels = {Channel::senses}, .next_percept = false};
  }

  explicit Malsburg(const LearnerSetup& setup)
      : offer_(setup.offer),
        h_(setup.parameters.real("learning_rate")),
        p_(setup.parameters.real("excitation")),
        r_(setup.parameters.real("recruitment")),
        q_(setup.parameters.real("inhibition")),
        normalises_(setup.parameters.flag("normalise")) {
    const std::vector<HexSite> sites = hexagon(radius);
    for (std::size_t cell = 0; cell < sites.size(); ++cell) {
      for (std::size_t other = 0; other < sites.size(); ++other) {
        const int distance = sites[cell].distance_to(sites[other]);
        if (distance == 1 || distance == 2) (distance == 1 ? near_ : far_)[cell].push_back(other);
      }
    }
  }

  void begin_run(bool /*starting*/, Random& random) override {
    random.fill_uniform(s_, 0, 2 * mean_weight);
    for (std::size_t cell = 0; cell < cells_; ++cell) rescale(cell);
  }

  void act(const Percept& percept, std::span<float> action, Random& /*random*/) override {
    for (std::size_t cell = 0; cell < cells_; ++cell) input_[cell] = dot(row(cell), percept.senses);
    std::ranges::fill(e_, 0.F);
    for (int round = 0; round < 20; ++round) {
      for (std::size_t cell = 0; cell < cells_; ++cell) {
        neighbours_[cell] = sum_over(near_[cell], e_);
        i_[cell] = output(r_ * (e_[cell] + neighbours_[cell]));
      }
      for (std::size_t cell = 0; cell < cells_; ++cell)
        e_[cell] = output(input_[cell] + p_ * neighbours_[cell] - q_ * sum_over(far_[cell], i_));
    }
    std::ranges::copy(e_, action.begin());
  }

  void learn(const Percept& percept, const Feedback& /*feedback*/, Random& /*random*/) override {
    for (std::size_t cell = 0; cell < cells_; ++cell) {
      add_scaled(row(cell), h_ * e_[cell], percept.senses);
      if (normalises_) rescale(cell);
    }
  }

  void fields(Fields& visit) override { visit.weights("s", s_, {{}, offer_.action.names, offer_.senses}); }

 private:
  static constexpr int radius = 7;
  static constexpr float mean_weight = 0.125F;

  static float output(float state) { return max(0, state - 1); }
  static float sum_over(const std::vector<std::size_t>& cells, const std::vector<float>& values) {
    return std::accumulate(cells.begin(), cells.end(), 0.F,
                           [&](float sum, std::size_t cell) { return sum + values[cell]; });
  }
  std::span<float> row(std::size_t cell) { return {&s_[cell * offer_.senses.size()], offer_.senses.size()}; }

  void rescale(std::size_t cell) {
    const std::span<float> s = row(cell);
    const float scale = mean_weight * static_cast<float>(s.size()) / std::accumulate(s.begin(), s.end(), 0.F);
    for (float& weight : s) weight *= scale;
  }

  const Offer& offer_;
  float h_, p_, r_, q_;
  bool normalises_;
  std::size_t cells_ = offer_.action.size();
  std::vector<std::vector<std::size_t>> near_{cells_}, far_{cells_};
  std::vector<float> s_ = std::vector<float>(cells_ * offer_.senses.size());
  std::vector<float> e_ = std::vector<float>(cells_), i_ = e_, input_ = e_, neighbours_ = e_;
};

METAHILL_REGISTER(Malsburg);

}  // namespace
}  // namespace metahill
