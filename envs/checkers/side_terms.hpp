#pragma once

#include "envs/checkers/moves.hpp"

namespace metahill::checkers {

/// Samuel's 26 simple terms, counted for the side `Own`. He words some for the side to move and some for the
/// side that waits; here each belongs to the side that it describes, whoever is to move.
template <Colour Own>
class SideTerms {
 public:
  explicit SideTerms(const Board& board, bool to_move)
      : board_(to_move ? board : board.passed()), to_move_(to_move) {}

  /// Advancement: men on the fifth and sixth rows, less men on the third and fourth.
  [[nodiscard]] int adv() const {
    return count(men() & own_side<square_range(17, 24)>) - count(men() & own_side<square_range(9, 16)>);
  }

  /// Apex: -1 if there are no kings and only the opponent has a man on 7 or 26.
  [[nodiscard]] int apex() const {
    constexpr Squares apexes = squares({7, 26});
    return -all(board_.kings == 0, (foe() & apexes) != 0, (own() & apexes) == 0);
  }

  /// Back-row bridge: both its squares are held against an opponent with no king.
  [[nodiscard]] int back() const { return all(holds(bridge), !has_king(foe())); }

  /// Men in the centre.
  [[nodiscard]] int cent() const { return count(men() & centre); }

  /// Centre squares held, or one step away.
  [[nodiscard]] int cntr() const { return count((own() | reach()) & centre); }

  /// Double-corner credit: a side that is behind, with three men's worth at most, can step into one.
  [[nodiscard]] int corn() const {
    return all(worth(own()) <= 6, worth(own()) < worth(foe()), (reach() & squares({1, 5, 28, 32})) != 0);
  }

  /// Cramp: 2 for a supported piece on the square that blocks the opponent's single corner.
  [[nodiscard]] int cramp() const {
    constexpr Squares cramped = own_side<squares({17, 21, 22, 25})>;
    return 2 * all(holds(own_side<square(13)>), (own() & own_side<squares({9, 14})>) != 0,
                   (foe() & cramped) == cramped);
  }

  /// Denial of occupancy: squares one step away where the piece could be taken, with nothing taken back.
  [[nodiscard]] int deny() const { return count(replies().unanswered); }

  /// Pieces on the two diagonals that join the double corners.
  [[nodiscard]] int dia() const { return count(own() & long_diagonals); }

  /// Diagonal moment: 3/2 for each piece on those, 1 on the next diagonals out, 1/2 on the next again.
  [[nodiscard]] float diav() const {
    const int halves = 3 * dia() + 2 * count(own() & squares({2, 7, 11, 16, 20, 13, 17, 22, 26, 31})) +
                       count(own() & squares({3, 8, 12, 21, 25, 30}));
    return static_cast<float>(halves) / 2;
  }

  /// Runs of three pieces along a diagonal.
  [[nodiscard]] int dyke() const {
    return count(own() & flanked(own(), 4)) + count(own() & flanked(own(), 5));
  }

  /// Squares one step away where the piece must be taken, and a piece is then taken back.
  [[nodiscard]] int exch() const { return count(replies().traded); }

  /// Exposure: pieces with an empty square on both sides along a diagonal.
  [[nodiscard]] int expos() const { return count(own() & (flanked(empty(), 4) | flanked(empty(), 5))); }

  /// Pairs side by side that an opposing piece would fork from an empty square, with both landings empty.
  [[nodiscard]] int fork() const {
    const auto forks_towards = [&](int sign) {
      return count(empty() & shifted(own(), -4 * sign) & shifted(own(), -5 * sign) &
                   shifted(empty(), -8 * sign) & shifted(empty(), -10 * sign));
    };
    return forks_towards(-forward(Own)) + (has_king(foe()) ? forks_towards(forward(Own)) : 0);
  }

  /// Lone empty squares on a diagonal between two pieces, or between a piece and the edge.
  [[nodiscard]] int gap() const {
    const auto gaps_along = [&](int direction) {
      const Squares open = empty() | foe();
      return (own() << direction | own() >> direction) & ~(open << direction | open >> direction);
    };
    return count(empty() & (gaps_along(4) | gaps_along(5)));
  }

  /// Back-row control: the bridge or the triangle of Oreo is held against an opponent with no king.
  [[nodiscard]] int guard() const { return all(holds(bridge) || holds(triangle), !has_king(foe())); }

  /// Empty squares next to three or four pieces.
  [[nodiscard]] int hole() const { return count(empty() & next_to_three(own())); }

  /// Kings in the centre.
  [[nodiscard]] int kcent() const { return count(own() & board_.kings & centre); }

  /// Total mobility: squares one step away.
  [[nodiscard]] int mob() const { return count(reach()); }

  /// Undenied mobility.
  [[nodiscard]] int mobil() const { return mob() - deny(); }

  /// Having the move, in a level ending: the mover has it if an odd number of pieces stand on its own files,
  /// and otherwise the side that waits.
  [[nodiscard]] int move() const {
    constexpr Squares files =
        own_side<square_range(1, 4) | square_range(9, 12) | square_range(17, 20) | square_range(25, 28)>;
    const bool odd = count((own() | foe()) & (to_move_ ? files : ~files)) % 2 == 1;
    return all(worth(own()) == worth(foe()), worth(own() | foe()) < 24, odd == to_move_);
  }

  /// Pieces next to three or four empty squares.
  [[nodiscard]] int node() const { return count(own() & next_to_three(empty())); }

  /// The triangle of Oreo is held by a side with no king.
  [[nodiscard]] int oreo() const { return all(holds(triangle), !has_king(own())); }

  /// Men next to four empty squares.
  [[nodiscard]] int pole() const { return count(men() & flanked(empty(), 4) & flanked(empty(), 5)); }

  /// Threat: squares one step away from which the piece would then attack another.
  [[nodiscard]] int thret() const {
    const Squares king_reach = step_targets<Own>({own() & board_.kings, ~empty(), board_.kings, Own});
    Squares threats = 0;
    for_each_direction<Own>(reach(), king_reach | crowning_row(Own), [&](int direction, Squares arrivals) {
      threats |= arrivals & shifted(foe(), -direction) & shifted(empty(), -2 * direction);
    });
    return count(threats);
  }

 private:
  /// Squares given from Black's side of the board.
  template <Squares ForBlack>
  static constexpr Squares own_side = Own == Colour::black ? ForBlack : mirrored(ForBlack);

  static constexpr Squares centre = squares({10, 11, 14, 15, 18, 19, 22, 23});
  static constexpr Squares long_diagonals = squares({1, 6, 10, 15, 19, 24, 28, 5, 9, 14, 18, 23, 27, 32});
  static constexpr Squares bridge = own_side<squares({1, 3})>;
  static constexpr Squares triangle = own_side<squares({2, 3, 7})>;

  /// 1 if all hold, with no branch to mispredict.
  template <class... Conditions>
  static int all(Conditions... conditions) {
    return (static_cast<int>(conditions) & ...);
  }

  /// Squares with a member of `set` on both sides along a diagonal.
  static Squares flanked(Squares set, int direction) { return set << direction & set >> direction; }

  static Squares next_to_three(Squares set) {
    return (flanked(set, 4) & (set << 5 | set >> 5)) | (flanked(set, 5) & (set << 4 | set >> 4));
  }

  [[nodiscard]] Squares own() const { return board_.mover; }
  [[nodiscard]] Squares foe() const { return board_.other; }
  [[nodiscard]] Squares empty() const { return board_.empty(); }
  [[nodiscard]] Squares men() const { return own() & ~board_.kings; }
  [[nodiscard]] Squares reach() const { return step_targets<Own>(board_); }
  [[nodiscard]] bool holds(Squares set) const { return (own() & set) == set; }
  [[nodiscard]] bool has_king(Squares pieces) const { return (pieces & board_.kings) != 0; }
  [[nodiscard]] int worth(Squares pieces) const { return 2 * count(pieces) + count(pieces & board_.kings); }

  struct Replies {
    Squares unanswered = 0;
    Squares traded = 0;
  };

  /// Plays out each step and the captures that answer it. Several terms share the result.
  [[nodiscard]] const Replies& replies() const {
    if (!replies_known_) replies_ = play_out_steps(board_);
    replies_known_ = true;
    return replies_;
  }

  [[gnu::noinline]] static Replies play_out_steps(Board board) {
    Replies found;
    for_each_step<Own>(board, [&](const Board& after, Path) {
      const Squares attackers = jumpers<opposite(Own)>(after);
      if (attackers == 0) return;
      const Squares arrival = after.other & ~board.mover;
      bool always_traded = true;
      for_each_capture<opposite(Own)>(after, attackers, [&](const Board& reply, Path) {
        const bool taken = (reply.mover & arrival) == 0;
        const bool answered = jumpers<Own>(reply) != 0;
        if (taken && !answered) found.unanswered |= arrival;
        always_traded = always_traded && taken && answered;
      });
      if (always_traded) found.traded |= arrival;
    });
    return found;
  }

  Board board_;
  bool to_move_;
  mutable Replies replies_;
  mutable bool replies_known_ = false;
};

}  // namespace metahill::checkers
