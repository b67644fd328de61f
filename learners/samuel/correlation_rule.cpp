#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "learners/samuel/game_player.hpp"

namespace metahill::samuel {
namespace {

/// Samuel's own procedure (1959), as we recall it. Alpha learns after each of its moves:
///     delta = the score backed up now - the static score at its previous turn
///     c_i  += (sign(delta) sign(x_i) - c_i) / N,  with N doubling from 16 to 256 as the term is used
///     w_i   = sign(c_i) top / 2^n,  where |c_i| is n to n + 1 times smaller than the largest
/// The term that is most often the weakest gives way to one from the reserve. When it plays itself, the other
/// side is Beta, which keeps the weights with which Alpha last won.
class CorrelationPlayer final : public GamePlayer {
 public:
  explicit CorrelationPlayer(const LearnerSetup& setup)
      : GamePlayer(setup),
        top_(setup.parameters.real("top_weight")),
        most_marks_(setup.parameters.real("marks")),
        in_use_(std::popcount(first_terms())),
        queue_(w().size()),
        c_(w().size()),
        uses_(w().size()),
        marks_(w().size()),
        beta_(w().size()) {
    std::iota(queue_.begin(), queue_.end(), 0.F);
    std::stable_partition(queue_.begin(), queue_.end(),
                          [&](float term) { return (first_terms() >> index(term) & 1) != 0; });
  }

  void learn(const Percept& percept, const Feedback& /*feedback*/, Random& /*random*/) override {
    if (turn().for_opponent) return;
    const GameTree& game = *percept.game;
    const SearchResult& found = turn().found;
    if (previous_ && found.evaluated) {
      constexpr float negligible = 1e-3F;
      const float delta = found.value - previous_->score;
      if (std::abs(delta) > negligible) correlate(sign(delta), previous_->x);
    }
    previous_.reset();
    if (game.quiet(turn().position) && level_enough(game, turn().position)) {
      previous_ = {LinearEvaluation::of(w())(game, turn().position),
                   terms_of(game, turn().position, active())};
    }
  }

  void fields(Fields& visit) override {
    GamePlayer::fields(visit);
    visit.weights("correlations", c_, by_term());
    visit.weights("beta", beta_, by_term());
    visit.activity("queue", queue_);
    visit.activity("uses", uses_);
    visit.activity("marks", marks_);
    visit.activity("losses", losses_);
  }

 private:
  struct Judgement {
    float score;
    Terms x;
  };

  static std::size_t index(float term) { return static_cast<std::size_t>(term); }
  [[nodiscard]] std::span<float> polynomial() { return std::span(queue_).first(in_use_); }
  [[nodiscard]] auto strength() const {
    return [this](float term) { return std::abs(c_[index(term)]); };
  }
  [[nodiscard]] TermSet active() {
    TermSet terms = 0;
    for (const float term : polynomial()) terms |= TermSet{1} << index(term);
    return terms;
  }

  [[nodiscard]] std::span<const float> opponents_weights() const override { return beta_; }

  void correlate(float delta_sign, const Terms& x) {
    for (const float term : polynomial()) {
      const std::size_t i = index(term);
      if (x[i] == 0) continue;
      const auto memory = std::clamp(std::bit_floor(static_cast<unsigned>(++uses_[i])), 16U, 256U);
      c_[i] += (delta_sign * sign(x[i]) - c_[i]) / static_cast<float>(memory);
    }
    mark_weakest();
    set_weights();
  }

  void mark_weakest() {
    const std::size_t place = std::ranges::min_element(polynomial(), {}, strength()) - polynomial().begin();
    const std::size_t i = index(queue_[place]);
    if (most_marks_ == 0 || ++marks_[i] < most_marks_) return;
    c_[i] = uses_[i] = marks_[i] = 0;
    std::rotate(&queue_[place], &queue_[place] + 1, queue_.data() + queue_.size());
  }

  void set_weights() {
    constexpr float octaves = 18;
    const float largest = strength()(std::ranges::max(polynomial(), {}, strength()));
    for (std::size_t i = 0; i < c_.size(); ++i) {
      const float n = c_[i] == 0 ? octaves + 1 : std::floor(largest / std::abs(c_[i])) - 1;
      w()[i] = n > octaves ? 0 : sign(c_[i]) * std::ldexp(top_, -static_cast<int>(n));
    }
  }

  void learn_from_game(Outcome outcome) override {
    previous_.reset();
    if (outcome == Outcome::success) {
      std::ranges::copy(w(), beta_.begin());
      losses_ = 0;
    }
    if (outcome == Outcome::failure && ++losses_ == 3) {  // Taken to be on the wrong track.
      c_[index(std::ranges::max(polynomial(), {}, strength()))] = 0;
      losses_ = 0;
      set_weights();
    }
  }

  float top_, most_marks_;
  std::size_t in_use_;
  std::vector<float> queue_;  ///< the terms' numbers: those in use, then the reserve
  std::vector<float> c_, uses_, marks_, beta_;
  float losses_ = 0;
  std::optional<Judgement> previous_;
};

}  // namespace

std::unique_ptr<Learner> make_correlation_player(const LearnerSetup& setup) {
  return std::make_unique<CorrelationPlayer>(setup);
}

}  // namespace metahill::samuel
