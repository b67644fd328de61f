#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "envs/checkers/drawing.hpp"
#include "envs/checkers/fixtures.hpp"
#include "envs/checkers/terms.hpp"
#include "metahill/api/environment.hpp"

namespace metahill::checkers {
namespace {

/// Deals the openings in a random order, each twice: to the side that moves first, then to the other.
class Ballot {
 public:
  explicit Ballot(std::span<const Board> openings) : openings_(openings), order_(openings.size()) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  void deal(Game& game, Random& random) {
    const std::size_t place = dealt_++ % (2 * order_.size());
    if (place == 0) random.shuffle(order_);
    const Board& opening = openings_[order_[place / 2]];
    game.restart(opening, place % 2 == 0 ? opening.turn : opposite(opening.turn));
  }

  void carry(Carry& carry) { carry(order_, dealt_); }

 private:
  std::span<const Board> openings_;
  std::vector<std::size_t> order_;
  std::size_t dealt_ = 0;
};

Outcome outcome_of(const Game& game) {
  if (game.ending() == Ending::none) return Outcome::running;
  if (!game.winner()) return Outcome::draw;
  return game.winner() == game.own_side() ? Outcome::success : Outcome::failure;
}

double points_for(const Game& game) {
  const Outcome outcome = outcome_of(game);
  return outcome == Outcome::draw ? 0.5 : static_cast<double>(outcome == Outcome::success);
}

/// The share of the recorded moves that the learner makes too, where there was a choice.
double agreement(Probe& learner, const PdnFile& masters) {
  double choices = 0;
  double agreed = 0;
  Game game;
  for (const PdnGame& recorded : masters.games) {
    for (const Stretch& stretch : recorded.stretches) {
      game.restart(stretch.start);
      for (const Move& played : stretch.moves) {
        if (const std::vector<Move> moves = legal_moves(game.board()); moves.size() > 1) {
          ++choices;
          agreed += static_cast<double>(moves.at(ask(learner, game)).after == played.after);
        }
        game.play(played);
      }
    }
  }
  return agreed / choices;
}

/// English checkers. An episode is a game, and a step is the learner's move with the opponent's reply.
class Checkers final : public Environment {
 public:
  static AboutEnvironment about() {
    return {
        "checkers",
        "English checkers against a fixed opponent or oneself, with Samuel's 38 terms",
        {Parameter::choice("opponent", {"material", "random", "self", "saved"},
                           "who is played in training; `material` searches and counts pieces alone"),
         Parameter::choice("test_opponent", {"same", "material", "random", "saved"},
                           "who a frozen copy plays; `same` means `material` when the opponent is `self`"),
         Parameter::integer("opponent_depth", 4, "the plies that a material or saved opponent looks ahead")
             .within(1, deepest_search),
         Parameter::file("opponent_file",
                         "a saved player's weights, as `metahill checkers save` writes them"),
         Parameter::integer("opening_plies", 3,
                            "games start from every distinct position after so many plies")
             .within(0, 200),
         Parameter::file(
             "starts",
             "PDN to start from instead: each set-up position, and each other game after `opening_plies`"),
         Parameter::file("masters",
                         "PDN games whose moves a frozen copy is asked to find: `master_agreement`"),
         Parameter::integer("match_games", 432,
                            "the games that measure `strength`, when the opponent is `self`")
             .within(2, 1e6)}};
  }

  static World describe(const Parameters& parameters, Cache& cache) {
    using From = Metric::From;
    const auto fixtures = std::make_shared<const Fixtures>(parameters, cache);
    World world{
        .kind = "game",
        .offer = {.channels = {Channel::game_tree},
                  .action = {ActionKind::move, {"move"}},
                  .terms = {term_names().begin(), term_names().end()}},
        .metrics = {{"score", "mean score: a win 1, a draw 1/2", Better::higher, From::mean, "score", 0, 1},
                    {"late_score", "mean score in the last fifth of the games", Better::higher,
                     From::late_mean, "score", 0, 1},
                    {"timeout_rate", "share of the games cut off at max_steps, which score 0", Better::lower,
                     From::mean, "timeout", 0, 1}},
        .headline = "late_score",
        .curve = "score",
        .episode_noun = "game",
        .data = fixtures};
    std::vector<std::string> caveats = fixtures->caveats;
    if (!fixtures->opponent) {
      world.headline = "strength";
      world.metrics.push_back(
          Metric::share("strength", "a frozen copy's score against " + fixtures->test_opponent.name));
      caveats.emplace_back(
          "In training the learner plays itself, so only a frozen copy's games show its strength.");
    }
    if (fixtures->opponent && fixtures->opponent->name != fixtures->test_opponent.name) {
      world.other_test = fmt::format("It trains against {}, but is evaluated against {}.",
                                     fixtures->opponent->name, fixtures->test_opponent.name);
    }
    if (fixtures->masters) {
      world.metrics.push_back(
          Metric::share("master_agreement", "share of the masters' choices that a frozen copy makes too"));
    }
    world.caveat = fmt::to_string(fmt::join(caveats, " "));
    return world;
  }

  explicit Checkers(const EnvironmentSetup& setup)
      : fixtures_(setup.world.data_as<Fixtures>()),
        opponent_(setup.evaluating ? fixtures_.test_opponent : fixtures_.opponent),
        evaluating_(setup.evaluating),
        match_games_(setup.parameters.integer("match_games")),
        ballot_(*fixtures_.openings) {}

  void begin_run(bool /*starting*/, int /*seed*/, Random& layout) override { match_seed_ = layout.bits(); }

  void begin_episode(bool /*starting*/, float /*trained*/, Random& tasks) override {
    ballot_.deal(game_, tasks);
    opponents_luck_.reseed(0, tasks.bits());
    let_opponent_reply();
  }

  void observe(Percept& percept) override { percept.game = &game_; }

  float step(std::span<const float> action, Feedback& feedback, Random& /*noise*/) override {
    game_.play(move_number(action[0]));
    let_opponent_reply();
    feedback.moved[0] = action[0];
    return code(outcome_of(game_));
  }

  bool end_episode(bool /*ending*/, std::span<float> /*series*/) override {
    ++games_;
    points_ += points_for(game_);
    return false;
  }

  bool carry(Carry& carry) override {
    carry(games_, points_);
    ballot_.carry(carry);
    return true;
  }

  void measure(int /*lane*/, Probe& learner, Measures& measures) override {
    if (!fixtures_.opponent)
      measures.set("strength", evaluating_ && games_ > 0 ? points_ / games_ : match(learner));
    if (fixtures_.masters) measures.set("master_agreement", agreement(learner, *fixtures_.masters));
  }

  void draw(Scene& scene) override { draw_game(game_, opponent_.has_value(), scene); }

  void illustrate(Probe& learner, Scene& scene) override {
    draw_hyperplane(term_weights(learner), *fixtures_.openings, scene);
  }

  std::string transcript() override {
    const std::string other = opponent_ ? opponent_->name : "itself";
    const bool black = game_.own_side() == Colour::black;
    return pdn_text(game_, {{"Black", black ? "learner" : other}, {"White", black ? other : "learner"}});
  }

 private:
  void let_opponent_reply() {
    if (opponent_ && game_.opponents_turn() && game_.ending() == Ending::none) {
      game_.play(opponent_->choose(game_, opponents_luck_));
    }
  }

  [[nodiscard]] double match(Probe& learner) const {
    Ballot ballot(*fixtures_.openings);
    Random order(match_seed_);
    Random luck(match_seed_ + 1);
    Game game;
    double points = 0;
    for (int played = 0; played < match_games_; ++played) {
      for (ballot.deal(game, order); game.ending() == Ending::none;) {
        game.play(game.opponents_turn() ? fixtures_.test_opponent.choose(game, luck) : ask(learner, game));
      }
      points += points_for(game);
    }
    return points / match_games_;
  }

  const Fixtures& fixtures_;
  std::optional<FixedPlayer> opponent_;
  bool evaluating_;
  int match_games_;
  std::uint64_t match_seed_ = 0;
  Ballot ballot_;
  Game game_;
  Random opponents_luck_;
  int games_ = 0;
  double points_ = 0;
};

METAHILL_REGISTER(Checkers);

}  // namespace
}  // namespace metahill::checkers
