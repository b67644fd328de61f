#include "learners/samuel/game_player.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace metahill::samuel {
namespace {

constexpr std::size_t usual_terms = 16;

/// Those that `terms` names, or else the first of the game's.
TermSet chosen_terms(const Parameters& parameters, const Offer& offer) {
  const Texts& names = parameters.texts("terms");
  if (names.empty()) return (TermSet{1} << std::min(usual_terms, offer.terms.size())) - 1;
  TermSet chosen = 0;
  for (const std::string& name : names) {
    const auto term = std::ranges::find(offer.terms, name);
    if (term == offer.terms.end()) {
      throw ParameterError("terms",
                           fmt::format("the game has no term '{}'; {}", name, suggest(name, offer.terms)));
    }
    chosen |= TermSet{1} << (term - offer.terms.begin());
  }
  return chosen;
}

}  // namespace

AboutLearner GamePlayer::about() {
  const std::string gradient = "gradient";
  const std::string correlation = "correlation";
  return {
      .name = "samuel",
      .summary = "Looks ahead with a linear evaluation, which it learns",
      .parameters =
          {
              Parameter::choice("rule", {gradient, "sign", "one-sided", correlation},
                                "how it learns; `correlation` is Samuel's own procedure"),
              Parameter::real("learning_rate", 0.3, "the share of an error that 30 turns correct, at first")
                  .within(0, 2)
                  .tune(0.05, 1)
                  .only_with("rule", {gradient}),
              Parameter::integer("depth", 4, "the plies it looks ahead, and more while a capture is due")
                  .within(1, 12),
              Parameter::texts("terms", {}, "the terms to weigh; by default the game's first 16"),
              Parameter::real("random_weights", 0, "weights start within this of zero, in pieces")
                  .within(0, 10),
              Parameter::real("gate", 1, "it learns only where neither side leads by more, in pieces")
                  .within(0, 1000),
              Parameter::real("halving", 30, "the games after which the rate or the step has fallen to half")
                  .within(1, 1e9)
                  .unless("rule", correlation),
              Parameter::real("trace", 0.8,
                              "gradient rule: how much of a later surprise reaches the turn before")
                  .within(0, 1)
                  .only_with("rule", {gradient}),
              Parameter::real("sign_step", 0.003, "sign rules: the first change of a weight, in pieces")
                  .within(0, 1)
                  .unless("rule", gradient)
                  .unless("rule", correlation),
              Parameter::flag("overvalued_only", false, "sign rule: learn only where a board was overvalued")
                  .only_with("rule", {"sign"}),
              Parameter::choice("board", {"leaf", "chosen"},
                                "sign rule: whose terms take the blame, the end of the line that it expects "
                                "or the board that it chose")
                  .only_with("rule", {"sign"}),
              Parameter::real("top_weight", 0.125, "correlation rule: the largest weight, in pieces")
                  .within(0, 10)
                  .only_with("rule", {correlation}),
              Parameter::integer(
                  "marks", 32,
                  "correlation rule: a term that is the weakest so often is replaced; 0 for never")
                  .within(0, 1e6)
                  .only_with("rule", {correlation}),
          },
      .actions = {ActionKind::move},
      .tuned_on = {"checkers"},
      .form = "games"};
}

Needs GamePlayer::needs(const Parameters& parameters, const Offer& offer) {
  chosen_terms(parameters, offer);  // Refuses an unknown name before anything runs.
  return {.channels = {Channel::game_tree}, .next_percept = false};
}

std::unique_ptr<Learner> GamePlayer::make(const LearnerSetup& setup) {
  return setup.parameters.text("rule") == "correlation" ? make_correlation_player(setup)
                                                        : make_difference_player(setup);
}

GamePlayer::GamePlayer(const LearnerSetup& setup)
    : names_(setup.offer.terms),
      first_terms_(chosen_terms(setup.parameters, setup.offer)),
      depth_(setup.parameters.integer("depth")),
      gate_(setup.parameters.real("gate")),
      spread_(setup.parameters.real("random_weights")),
      w_(names_.size()) {}

void GamePlayer::begin_run(bool /*starting*/, Random& random) {
  for (std::size_t i = 0; i < w_.size(); ++i) {
    if (spread_ > 0 && (first_terms_ >> i & 1) != 0) w_[i] = random.uniform(-spread_, spread_);
  }
}

void GamePlayer::act(const Percept& percept, std::span<float> action, Random& random) {
  const GameTree& game = *percept.game;
  const auto evaluation = LinearEvaluation::of(game.opponents_turn() ? opponents_weights() : w_);
  turn_ = {game.position(), game.opponents_turn(), search(game, evaluation, depth_, random.bits())};
  action[0] = static_cast<float>(turn_.found.move);
}

void GamePlayer::end_episode(bool /*ending*/, const Feedback& feedback) {
  learn_from_game(static_cast<Outcome>(static_cast<int>(feedback.outcome)));
  ++games_;
}

void GamePlayer::fields(Fields& visit) {
  visit.weights("weights", w_, by_term());
  visit.activity("games", games_);
}

GamePlayer::Terms GamePlayer::terms_of(const GameTree& game, const GamePosition& position, TermSet wanted) {
  Terms packed;
  game.terms(position, wanted, packed.data());
  Terms x{};
  for (const float* next = packed.data(); wanted != 0; wanted &= wanted - 1)
    x[std::countr_zero(wanted)] = *next++;
  return x;
}

METAHILL_REGISTER(GamePlayer);

}  // namespace metahill::samuel
