#include "envs/checkers/notation.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/support/errors.hpp"

namespace metahill::checkers {
namespace {

constexpr std::string_view digits = "0123456789";

/// Removes and returns the text up to the first separator.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

Colour colour_from(std::string_view letter) {
  if (letter == "B") return Colour::black;
  if (letter == "W") return Colour::white;
  throw InputError(fmt::format("{} stands where B or W should", excerpt(letter)));
}

/// "7" or "1-12".
Squares parse_squares(std::string_view text) {
  const std::vector<int> ends = numbers_in(text);
  const auto dashes = static_cast<std::size_t>(std::ranges::count(text, '-'));
  if (text.find_first_not_of("0123456789-") != std::string_view::npos || ends.size() != dashes + 1 ||
      dashes > 1 || ends.front() < 1 || ends.front() > ends.back() || ends.back() > square_count) {
    throw InputError(fmt::format("{} is not a square from 1 to 32", excerpt(text)));
  }
  return square_range(ends.front(), ends.back());
}

void place_pieces(Board& board, Colour colour, std::string_view list) {
  while (!list.empty()) {
    const std::string_view item = take_until(list, ',');
    const bool king = item.starts_with('K');
    const Squares set = parse_squares(item.substr(king ? 1 : 0));
    if (const Squares taken = set & ~board.empty(); taken != 0) {
      throw InputError(fmt::format("square {} is given twice", number_of(taken)));
    }
    (colour == board.turn ? board.mover : board.other) |= set;
    if (king) board.kings |= set;
  }
  if (const Squares uncrowned = board.pieces(colour) & ~board.kings & crowning_row(colour); uncrowned != 0) {
    throw InputError(fmt::format("{} has an uncrowned man on {}, its crowning row", name_of(colour),
                                 number_of(uncrowned)));
  }
  if (const int pieces = count(board.pieces(colour)); pieces > most_pieces) {
    throw InputError(fmt::format("{} has {} pieces, and a side starts with 12", name_of(colour), pieces));
  }
}

Board parse_plain_fen(std::string_view text) {
  Board board{0, 0, 0, colour_from(take_until(text, ':'))};
  const std::string_view first = take_until(text, ':');
  const std::string_view second = take_until(text, ':');
  // Some programs add the move counters, as in ":H0:F1".
  const bool only_counters = text.empty() || text.starts_with('H') || text.starts_with('F');
  if (first.empty() || second.empty() || first[0] == second[0] || !only_counters) {
    throw InputError("it must give the side to move and each side's pieces, as in W:W21,K30:B1,2");
  }
  for (const std::string_view side : {first, second}) {
    place_pieces(board, colour_from(side.substr(0, 1)), side.substr(1));
  }
  if (board.other == 0) throw InputError(fmt::format("{} has no pieces", name_of(opposite(board.turn))));
  return board;
}

/// Whether `written` is `path`, perhaps with squares between its ends left out.
bool abbreviates(const std::vector<int>& written, const std::vector<int>& path) {
  if (written.size() < 2 || written.front() != path.front() || written.back() != path.back()) return false;
  std::size_t matched = 1;
  for (std::size_t i = 1; i + 1 < path.size() && matched + 1 < written.size(); ++i) {
    if (path[i] == written[matched]) ++matched;
  }
  return matched + 1 == written.size();
}

char piece_letter(const Board& board, Squares at) {
  if ((board.empty() & at) != 0) return '.';
  const bool king = (board.kings & at) != 0;
  if ((board.pieces(Colour::black) & at) != 0) return king ? 'B' : 'b';
  return king ? 'W' : 'w';
}

}  // namespace

std::vector<int> numbers_in(std::string_view text) {
  std::vector<int> numbers;
  for (std::size_t at = 0; (at = text.find_first_of(digits, at)) != std::string_view::npos;) {
    int number = 0;
    at = std::from_chars(text.data() + at, text.data() + text.size(), number).ptr - text.data();
    numbers.push_back(number);
  }
  return numbers;
}

Board parse_fen(std::string_view text) {
  std::string plain;
  for (const unsigned char c : text) {
    // A space between digits stays, so that "1 2" is not read as 12.
    const bool after_digit = !plain.empty() && std::isdigit(static_cast<unsigned char>(plain.back())) != 0;
    if (std::isspace(c) != 0 && !after_digit) continue;
    if (std::isdigit(c) == 0 && plain.ends_with(' ')) plain.pop_back();
    plain += std::isspace(c) != 0 ? ' ' : static_cast<char>(std::toupper(c));
  }
  plain.erase(plain.find_last_not_of(". ") + 1);
  constexpr int most_squares = 72;  // of 12x12
  for (const int number : numbers_in(plain.substr(0, std::min(plain.find(":H"), plain.find(":F"))))) {
    if (number <= square_count || number > most_squares) continue;
    throw OtherVariant(fmt::format(
        "a larger board, such as that of international draughts (10x10): '{}' is not a square from 1 to 32",
        number));
  }
  const auto lettered = [](char file, char rank) {
    return std::string_view("ACDEG").find(file) != std::string_view::npos && rank >= '1' && rank <= '8';
  };  // B, F and H come before digits in any FEN
  if (std::ranges::adjacent_find(plain, lettered) != plain.end())
    throw OtherVariant("a variant with lettered squares, such as Russian draughts, to judge by its FEN");
  try {
    return parse_plain_fen(plain);
  } catch (const InputError& error) {
    throw InputError(fmt::format("FEN {}: {}", excerpt(text), error.what()));
  }
}

std::string fen(const Board& board) {
  const auto list = [&](Colour colour) {
    std::vector<std::string> items;
    for (Squares rest = board.pieces(colour); rest != 0; rest &= rest - 1) {
      items.push_back(fmt::format("{}{}", (lowest(rest) & board.kings) != 0 ? "K" : "", number_of(rest)));
    }
    return fmt::to_string(fmt::join(items, ","));
  };
  return fmt::format("{}:W{}:B{}", name_of(board.turn)[0], list(Colour::white), list(Colour::black));
}

std::string move_text(const Board& before, const Move& move) {
  return fmt::to_string(fmt::join(move.path.numbers(), must_capture(before) ? "x" : "-"));
}

std::string move_list(const Board& before, const std::vector<Move>& moves) {
  std::vector<Move> sorted = moves;
  std::ranges::sort(sorted, {}, [](const Move& move) { return move.path.numbers(); });
  std::string list;
  for (const Move& move : sorted) list += (list.empty() ? "" : ", ") + move_text(before, move);
  return list;
}

std::vector<Move> moves_meant(const Board& board, std::string_view text) {
  const std::vector<int> written = numbers_in(text);
  std::vector<Move> meant;
  for (const Move& move : legal_moves(board)) {
    const std::vector<int> path = move.path.numbers();
    if (path == written) return {move};
    if (abbreviates(written, path) && std::ranges::count(meant, move.after, &Move::after) == 0) {
      meant.push_back(move);
    }
  }
  return meant;
}

std::string why_illegal(const Board& board, std::string_view text) {
  const std::vector<Move> moves = legal_moves(board);
  if (moves.empty()) return fmt::format("{} comes after the end of the game", excerpt(text));
  return fmt::format("{} is not legal: {} {} {}", excerpt(text), name_of(board.turn),
                     must_capture(board) ? "must capture, by" : "can play", move_list(board, moves));
}

std::string diagram(const Board& board, Colour near) {
  constexpr std::size_t cell = 3;
  constexpr std::size_t numbers_at = 10 * cell;
  std::array<std::string, 8> rows;
  rows.fill(std::string(numbers_at + 8 * cell, ' '));
  for (int number = 1; number <= square_count; ++number) {
    const int place = near == Colour::white ? number : square_count + 1 - number;
    std::string& row = rows[row_of(place)];
    row[cell * column_of(place) + 2] = piece_letter(board, square(number));
    row.replace(numbers_at + cell * column_of(place), cell, fmt::format("{:3}", number));
  }
  for (std::string& row : rows) row.erase(row.find_last_not_of(' ') + 1);
  return fmt::format("{}\n", fmt::join(rows, "\n"));
}

}  // namespace metahill::checkers
