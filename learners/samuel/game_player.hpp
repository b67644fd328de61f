#pragma once

#include <memory>
#include <vector>

#include "metahill/api/learner.hpp"
#include "metahill/toolkit/game_search.hpp"

namespace metahill::samuel {

constexpr float sign(float value) { return static_cast<float>((value > 0) - (value < 0)); }

/// Samuel on a game: it searches with material + w . x at the leaves. A rule for w completes it.
class GamePlayer : public Learner {
 public:
  static AboutLearner about();
  static Needs needs(const Parameters& parameters, const Offer& offer);
  static std::unique_ptr<Learner> make(const LearnerSetup& setup);

  explicit GamePlayer(const LearnerSetup& setup);

  void begin_run(bool starting, Random& random) override;
  void act(const Percept& percept, std::span<float> action, Random& random) override;
  void end_episode(bool ending, const Feedback& feedback) override;
  void fields(Fields& visit) override;

 protected:
  using Terms = std::array<float, most_terms>;

  /// What the player saw at one turn. By the time of `learn` the game itself has moved on.
  struct Turn {
    GamePosition position;
    bool for_opponent;
    SearchResult found;
  };

  /// The weights with which it moves for its opponent, when it plays itself.
  [[nodiscard]] virtual std::span<const float> opponents_weights() const { return w_; }
  virtual void learn_from_game(Outcome outcome) = 0;

  /// Each term in its own place, and zero if it is not wanted.
  [[nodiscard]] static Terms terms_of(const GameTree& game, const GamePosition& position, TermSet wanted);

  /// With a larger lead, terms that grow with the number of pieces would take the credit for it.
  [[nodiscard]] bool level_enough(const GameTree& game, const GamePosition& position) const {
    return std::abs(game.material(position)) <= gate_;
  }

  [[nodiscard]] const Turn& turn() const { return turn_; }
  [[nodiscard]] std::span<float> w() { return w_; }
  [[nodiscard]] float games() const { return games_; }
  [[nodiscard]] TermSet first_terms() const { return first_terms_; }
  [[nodiscard]] Labels by_term() const { return {.columns = names_}; }

 private:
  std::span<const std::string> names_;
  TermSet first_terms_;
  int depth_;
  float gate_, spread_;
  Turn turn_{};
  std::vector<float> w_;
  float games_ = 0;
};

[[nodiscard]] std::unique_ptr<Learner> make_difference_player(const LearnerSetup& setup);
[[nodiscard]] std::unique_ptr<Learner> make_correlation_player(const LearnerSetup& setup);

}  // namespace metahill::samuel
