#include <cmath>
#include <optional>

#include "learners/samuel/game_player.hpp"

namespace metahill::samuel {
namespace {

/// After each game, moves the value of each turn towards what the same side found at its next one. With v the
/// backed-up value, u = tanh((v - q) / 5), the result (+1, 0, -1) as the last u, and x the terms at the end
/// of the principal variation:
///     gradient    w_i += rate D (1 - u^2) x_i / mean(x_i^2),  where D = u' - u + trace D'
///     sign        w_i += step sign(u' - u) sign(x_i)
///     one-sided   only if u' < u, and with x of the board that it chose:
///                 w_i -= step if w_i x_i > 0, and otherwise w_i += step
/// The last is the wording of Itti's lecture, taken literally; `overvalued_only` and `board` make its first
/// two changes to the sign rule one at a time. The rate and the step fall as 1 / games. The constant q
/// changes no move; the gradient rule learns it, so that an opponent's weakness is not put down to the terms.
class DifferencePlayer final : public GamePlayer {
 public:
  explicit DifferencePlayer(const LearnerSetup& setup)
      : GamePlayer(setup),
        rule_(setup.parameters.text("rule") == "gradient" ? Rule::gradient
              : setup.parameters.text("rule") == "sign"   ? Rule::sign
                                                          : Rule::one_sided),
        rate_(rule_ == Rule::gradient ? setup.parameters.real("learning_rate") / 30
                                      : setup.parameters.real("sign_step")),
        halving_(setup.parameters.real("halving")),
        trace_(rule_ == Rule::gradient ? setup.parameters.real("trace") : 0),
        overvalued_only_(rule_ == Rule::one_sided ||
                         (rule_ == Rule::sign && setup.parameters.flag("overvalued_only"))),
        chosen_board_(rule_ == Rule::one_sided ||
                      (rule_ == Rule::sign && setup.parameters.text("board") == "chosen")),
        mean_square_(w().size(), 1) {
    lessons_.reserve(usual_turns);
  }

  void learn(const Percept& percept, const Feedback& /*feedback*/, Random& /*random*/) override {
    const GameTree& game = *percept.game;
    const SearchResult& found = turn().found;
    const float v = found.value - (turn().for_opponent ? -q_ : q_);
    Lesson& lesson = lessons_.emplace_back(Lesson{turn().for_opponent, tanh(v / 5)});
    lesson.usable = found.evaluated && level_enough(game, found.leaf);
    if (!lesson.usable) return;
    if (chosen_board_) {
      GameTree::Successors boards;
      game.expand(turn().position, boards);
      lesson.x = terms_of(game, boards[found.move], first_terms());
    } else {
      lesson.x = terms_of(game, found.leaf, first_terms());
    }
    const float own_view = chosen_board_ ? -1 : found.leaf_sign();
    for (float& term : lesson.x) term *= own_view;
  }

  void fields(Fields& visit) override {
    GamePlayer::fields(visit);
    visit.weights("q", q_);
    visit.activity("mean square", mean_square_);
    visit.activity("samples", samples_);
  }

 private:
  enum class Rule { gradient, sign, one_sided };
  static constexpr std::size_t usual_turns = 512;

  struct Lesson {
    bool for_opponent;
    float u;
    bool usable;
    Terms x;
  };

  void learn_from_game(Outcome outcome) override {
    const float rate = rate_ / (1 + games() / halving_);
    const auto result = static_cast<float>((outcome == Outcome::success) - (outcome == Outcome::failure));
    std::array<std::optional<float>, 2> next_u;  // for each side; a time-out has no result
    if (outcome != Outcome::timeout) next_u = {result, -result};
    std::array<float, 2> surprise{};
    for (; !lessons_.empty(); lessons_.pop_back()) {
      const Lesson& lesson = lessons_.back();
      const std::size_t side = lesson.for_opponent ? 1 : 0;
      surprise[side] = next_u[side].value_or(lesson.u) - lesson.u + trace_ * surprise[side];
      next_u[side] = lesson.u;
      if (lesson.usable) apply(lesson, surprise[side], rate);
    }
  }

  void apply(const Lesson& lesson, float surprise, float rate) {
    ++samples_;
    if (overvalued_only_ && surprise >= 0) return;
    if (rule_ == Rule::gradient) q_ -= 2 * rate * (lesson.for_opponent ? -surprise : surprise);
    for (TermSet rest = first_terms(); rest != 0; rest &= rest - 1) {
      const int i = std::countr_zero(rest);
      const float x = lesson.x[i];
      if (rule_ == Rule::gradient) {
        mean_square_[i] += (x * x - mean_square_[i]) / samples_;
        w()[i] += rate * surprise * (1 - lesson.u * lesson.u) * x / mean_square_[i];
      } else if (rule_ == Rule::sign) {
        w()[i] += rate * sign(surprise) * sign(x);
      } else {
        w()[i] += w()[i] * x > 0 ? -rate : rate;
      }
    }
  }

  Rule rule_;
  float rate_, halving_, trace_;
  bool overvalued_only_, chosen_board_;
  float q_ = 0;
  std::vector<float> mean_square_;
  float samples_ = 10;  ///< as if it had seen ten terms of size 1, so that the first rare one is not blown up
  std::vector<Lesson> lessons_;
};

}  // namespace

std::unique_ptr<Learner> make_difference_player(const LearnerSetup& setup) {
  return std::make_unique<DifferencePlayer>(setup);
}

}  // namespace metahill::samuel
