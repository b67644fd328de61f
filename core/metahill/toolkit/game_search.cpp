#include "metahill/toolkit/game_search.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "metahill/support/stopping.hpp"

namespace metahill {
namespace {

constexpr float unbounded = std::numeric_limits<float>::infinity();

class AlphaBeta {
 public:
  struct Leaf {
    GamePosition position;
    int ply;
    bool evaluated;
  };

  AlphaBeta(const GameTree& tree, const LinearEvaluation& evaluation, int depth)
      : tree_(tree), evaluation_(evaluation), depth_(depth) {}

  /// Negamax. The value and `leaf` are exact if the value lies strictly between alpha and beta.
  float value(const GamePosition& position, int ply, float alpha, float beta, Leaf& leaf) {
    if (++nodes_ % 65536 == 0) stop_if_asked();
    if (ply >= depth_ && tree_.quiet(position)) {
      leaf = {position, ply, true};
      return evaluation_(tree_, position);
    }
    GameTree::Successors next;
    const int moves = tree_.expand(position, next);
    if (moves == 0) {
      leaf = {position, ply, false};
      return static_cast<float>(ply) - won_game;
    }
    // The move that was best in a neighbouring position is often best here too, and has the same number.
    int& favourite = favourites_[ply % favourites_.size()];
    const int first = favourite < moves ? favourite : 0;
    float best = -unbounded;
    for (int tried = 0; tried < moves && best < beta; ++tried) {
      const int move = tried == 0 ? first : tried - static_cast<int>(tried <= first);
      Leaf reached;
      const float score = -value(next[move], ply + 1, -beta, -std::max(alpha, best), reached);
      if (score <= best) continue;
      best = score;
      if (best > alpha && best < beta) leaf = reached;
      if (best > alpha && moves > 2) favourite = move;
    }
    return best;
  }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  const GameTree& tree_;
  const LinearEvaluation& evaluation_;
  int depth_;
  std::array<int, 32> favourites_{};
  std::uint64_t nodes_ = 0;
};

/// Fisher-Yates, taking the digits of one random number in a mixed base. They last for 20 moves; past
/// that the order is no longer even.
void shuffle_moves(std::span<int> moves, std::uint64_t random) {
  for (std::size_t size = 2; size <= moves.size(); ++size) {
    std::swap(moves[size - 1], moves[random % size]);
    random /= size;
  }
}

}  // namespace

LinearEvaluation LinearEvaluation::of(std::span<const float> every_weight) {
  LinearEvaluation evaluation;
  for (std::size_t term = 0; term < every_weight.size(); ++term) {
    if (every_weight[term] == 0) continue;
    evaluation.weights[std::popcount(evaluation.terms)] = every_weight[term];
    evaluation.terms |= TermSet{1} << term;
  }
  return evaluation;
}

float LinearEvaluation::operator()(const GameTree& tree, const GamePosition& position) const {
  float value = tree.material(position);
  if (terms == 0) return value;
  std::array<float, most_terms> x;
  tree.terms(position, terms, x.data());
  for (int i = 0; i < std::popcount(terms); ++i) value += weights[i] * x[i];
  return value;
}

SearchResult search(const GameTree& tree, const LinearEvaluation& evaluation, int depth,
                    std::uint64_t tie_break) {
  GameTree::Successors next;
  std::array<int, GameTree::most_moves> numbers;
  const std::span order(numbers.data(), tree.expand(tree.position(), next));
  if (order.empty()) return {.value = -won_game, .leaf = tree.position()};
  std::iota(order.begin(), order.end(), 0);
  shuffle_moves(order, tie_break);

  AlphaBeta alpha_beta(tree, evaluation, depth);
  SearchResult best{.move = order.front(), .value = -unbounded};
  for (const int move : order) {
    AlphaBeta::Leaf leaf{next[move], 1, false};
    const float score =
        tree.seen_before(next[move]) ? 0 : -alpha_beta.value(next[move], 1, -unbounded, -best.value, leaf);
    if (score > best.value) best = {move, score, leaf.position, leaf.ply, leaf.evaluated};
  }
  best.nodes = alpha_beta.nodes();
  return best;
}

}  // namespace metahill
