#include <numeric>

#include "metahill/api/learner.hpp"
#include "metahill/toolkit/hexagon.hpp"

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
    for (const HexSite& site : hexagon(radius)) {
      places_.push_back(margin + (radius + site.j) * pitch + radius + site.i);
      is_cell_[places_.back()] = 1;
    }
  }

  void begin_run(bool /*starting*/, Random& random) override {
    random.fill_uniform(s_, 0, 2 * mean_weight);
    for (std::size_t cell = 0; cell < cells_; ++cell) rescale(cell);
  }

  void act(const Percept& percept, std::span<float> action, Random& /*random*/) override {
    for (std::size_t cell = 0; cell < cells_; ++cell) input_[places_[cell]] = dot(row(cell), percept.senses);
    e_.fill(0);
    for (int round = 0; round < 20; ++round) {
      for (int at = margin; at < margin + sheet; ++at) {
        neighbours_[at] = ring<1>(e_, at);
        i_[at] = is_cell_[at] * output(r_ * (e_[at] + neighbours_[at]));
      }
      for (int at = margin; at < margin + sheet; ++at)
        e_[at] = is_cell_[at] * output(input_[at] + p_ * neighbours_[at] - q_ * ring<2>(i_, at));
    }
    for (std::size_t cell = 0; cell < cells_; ++cell) action[cell] = e_[places_[cell]];
  }

  void learn(const Percept& percept, const Feedback& /*feedback*/, Random& /*random*/) override {
    for (std::size_t cell = 0; cell < cells_; ++cell) {
      const float excitation = e_[places_[cell]];
      if (excitation == 0) continue;
      add_scaled(row(cell), h_ * excitation, percept.senses);
      if (normalises_) rescale(cell);
    }
  }

  void fields(Fields& visit) override { visit.weights("s", s_, {{}, offer_.action.names, offer_.senses}); }

 private:
  static constexpr int radius = 7;
  static constexpr float mean_weight = 0.125F;

  // The hexagon lies row by row in a sheet, with silent places around it, so that every cell finds its
  // neighbours at the same offsets and the loops vectorise.
  static constexpr int pitch = 2 * radius + 3, sheet = (2 * radius + 1) * pitch + 1, margin = 3 * pitch;
  using Sheet = std::array<float, sheet + 2 * margin>;

  static float output(float state) { return max(0, state - 1); }
  /// The sum over the places at that distance: along each of the ring's six sides.
  template <int Distance>
  [[gnu::always_inline]] static float ring(const Sheet& values, int at) {
    constexpr std::array directions{1, pitch, pitch - 1, -1, -pitch, 1 - pitch};
    float sum = 0;
    for (int side = 0; side < 6; ++side) {
      for (int along = 0; along < Distance; ++along)
        sum += values[at + Distance * directions[side] + along * directions[(side + 2) % 6]];
    }
    return sum;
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
  std::vector<int> places_;  ///< of the cells in the sheet
  std::vector<float> s_ = std::vector<float>(cells_ * offer_.senses.size());
  Sheet is_cell_{}, e_{}, i_{}, input_{}, neighbours_{};
};

METAHILL_REGISTER(Malsburg);

}  // namespace
}  // namespace metahill
