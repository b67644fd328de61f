#include <algorithm>
#include <cctype>
#include <set>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "envs/checkers/notation.hpp"
#include "envs/checkers/pdn.hpp"
#include "envs/checkers/pdn_scanner.hpp"
#include "envs/checkers/text_file.hpp"
#include "envs/checkers/variants.hpp"
#include "metahill/support/errors.hpp"

namespace metahill::checkers {
namespace {

using Kind = PdnToken::Kind;

bool is_tag(const PdnToken& token, std::string_view name) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  return token.kind == Kind::tag && std::ranges::equal(token.text, name, {}, lower, lower);
}

std::string lower_name(const PdnToken& tag) { return boost::to_lower_copy(std::string(tag.text)); }

/// Whether the token is that number, as 1 and 01 are.
bool is_number(const PdnToken& token, std::size_t number) {
  return token.text.substr(std::min(token.text.size(), token.text.find_first_not_of('0'))) ==
         std::to_string(number);
}

/// Replays one game's tokens. A capture given by its ends alone may have two readings, so every reading is
/// followed until later moves rule it out.
class GameReader {
 public:
  /// Whether the token belongs to the next game. Many files end a game with no result.
  [[nodiscard]] bool ends_before(const PdnToken& token) const {
    if (token.kind == Kind::position || is_tag(token, "FEN")) {
      if (set_up_ || in_moves_) return true;
    }
    const bool tag = token.kind == Kind::tag || token.kind == Kind::bad_tag;
    if (tag) return in_moves_ || (token.after_blank_line && opens_other_tags(token));
    return token.kind == Kind::move_number && is_number(token, 1) && token.after_blank_line && plies_ > 1;
  }

  void read(const PdnToken& token) {
    if (game_.first_line == 0) game_.first_line = token.line;
    if (token.kind == Kind::tag && first_tag_.empty()) first_tag_ = token.text;
    if (token.kind == Kind::tag) tags_.insert(lower_name(token));
    if (is_tag(token, "Result")) game_.result = standard_result(token.value).value_or("*");
    if (token.kind == Kind::result && game_.result == "*") game_.result = *standard_result(token.text);
    italian_tags_ = italian_tags_ || is_tag(token, "Bianco") || is_tag(token, "Nero");
    set_up_ = set_up_ || token.kind == Kind::position || token.kind == Kind::setup ||
              (is_tag(token, "FEN") && !token.value.empty());
    in_moves_ =
        in_moves_ || (token.kind != Kind::tag && token.kind != Kind::position && token.kind != Kind::bad_tag);
    const bool opens = plies_ == 0 && token.kind == Kind::unknown;
    plies_ += static_cast<std::size_t>(token.kind == Kind::move);
    const bool names_game = (is_tag(token, "GameType") || is_tag(token, "Variant")) && !token.value.empty();
    game_named_ = game_named_ || names_game;
    try {
      // Another variant's set-up may already have been found impossible.
      if (opens && !other_variant_) check_squares_are_numbered(token.text);
      if (names_game && !other_variant_) check_game_type(token.text, token.value);
      if (!game_.fault) interpret(token);
    } catch (const OtherVariant& variant) {
      refuse_variant(token.line, variant.what());
    } catch (const InputError& error) {
      game_.fault = {token.line, error.what()};
    }
  }

  [[nodiscard]] bool other_variant() const { return other_variant_; }

  PdnGame finish() {
    // After a set-up, the side that opens cannot tell the two games apart.
    if (italian_tags_ && set_up_ && !game_named_ && !other_variant_)
      refuse_variant(game_.first_line,
                     "Italian draughts, to judge by its tags (if it is not, add [GameType \"21\"])");
    if (!game_.fault && (!lines_.empty() || game_.stretches.empty())) end_stretch();
    if (game_.fault) game_.stretches.clear();
    return std::move(game_);
  }

 private:
  static constexpr std::size_t most_readings = 16;

  /// A blank line may also stand among one game's tags, so the tag must be one that this game has had. A bare
  /// position has none.
  [[nodiscard]] bool opens_other_tags(const PdnToken& tag) const {
    return set_up_ ? tags_.empty() || tags_.contains(lower_name(tag)) : is_tag(tag, first_tag_);
  }

  void refuse_variant(int line, std::string_view variant) {
    other_variant_ = true;
    game_.fault = {line, fmt::format("this is {}; only English checkers is read", variant)};
  }

  void interpret(const PdnToken& token) {
    if (token.kind == Kind::bad_tag || token.kind == Kind::unclosed)
      throw InputError(std::string(token.text));
    if (token.kind == Kind::position || token.kind == Kind::setup) set_up(parse_fen(token.text));
    if (is_tag(token, "FEN") && !token.value.empty()) set_up(parse_fen(token.value));
    if (token.kind != Kind::move && token.kind != Kind::unknown) return;

    if (!set_up_ && lines_.empty()) check_first_move(token.text, italian_tags_);
    if (token.kind == Kind::move) return play(token);
    if (is_number(token, plies_ / 2 + 1)) return;  // A move number with no dot.
    throw InputError(fmt::format("{} is not a move; a comment goes in braces", excerpt(token.text)));
  }

  void set_up(const Board& board) {
    if (!lines_.empty()) end_stretch();
    readings_ = {{board}};
    lines_.clear();
  }

  void end_stretch() {
    if (readings_.size() > 1) game_.fault = ambiguity();
    game_.stretches.push_back(std::move(readings_.front()));
  }

  void play(const PdnToken& token) {
    if (plies_ > most_pdn_plies)
      throw InputError(fmt::format("the game is over {} plies long", most_pdn_plies));
    const std::size_t ply = lines_.size();
    const Board first_board = readings_.front().before(ply);
    lines_.push_back(token.line);
    std::vector<Stretch> survivors;
    for (Stretch& reading : readings_) {
      const std::vector<Move> meant = moves_meant(reading.before(ply), token.text);
      if (meant.empty()) continue;
      for (std::size_t i = 1; i < meant.size(); ++i)
        survivors.emplace_back(reading).moves.push_back(meant[i]);
      survivors.emplace_back(std::move(reading)).moves.push_back(meant.front());
    }
    if (survivors.empty())
      throw InputError(fmt::format("ply {}: {}", plies_, why_illegal(first_board, token.text)));
    readings_ = std::move(survivors);
    if (readings_.size() > most_readings) game_.fault = ambiguity();
  }

  [[nodiscard]] PdnFault ambiguity() const {
    const std::vector<Move>& one = readings_.front().moves;
    const std::vector<Move>& another = readings_.back().moves;
    const auto [a, b] = std::ranges::mismatch(one, another, {}, &Move::after, &Move::after);
    const auto ply = static_cast<std::size_t>(a - one.begin());
    return {lines_[ply], fmt::format("ply {}: the capture could be any of {}; write it in full",
                                     plies_ - lines_.size() + ply + 1,
                                     move_list(readings_.front().before(ply), {*a, *b}))};
  }

  PdnGame game_;
  std::vector<Stretch> readings_{Stretch()};  // Of the moves since the last set-up.
  std::vector<int> lines_;                    // Of each of those.
  std::string_view first_tag_;
  std::set<std::string> tags_;
  std::size_t plies_ = 0;
  bool set_up_ = false;
  bool in_moves_ = false;
  bool italian_tags_ = false;
  bool game_named_ = false;
  bool other_variant_ = false;
};

/// A title or a remark between games, as against a game that starts with a slip.
bool is_prose(const PdnToken& token) {
  return token.kind == Kind::unknown && std::isdigit(static_cast<unsigned char>(token.text[0])) == 0;
}

}  // namespace

PdnFile parse_pdn(std::string_view text, const std::string& name) {
  PdnFile file;
  std::optional<GameReader> reader;
  std::optional<PdnFault> variant;
  const auto finish_game = [&] {
    if (file.games.size() == most_pdn_games) {
      throw InputError(fmt::format("{}: over the limit of {} games; split it", name, most_pdn_games));
    }
    file.games.push_back(reader->finish());
    if (reader->other_variant() && !variant) variant = file.games.back().fault;
    reader.reset();
  };
  PdnScanner scanner(text);
  for (PdnToken token = scanner.next(); token.kind != Kind::end; token = scanner.next()) {
    if (reader && reader->ends_before(token)) finish_game();
    if (!reader && token.kind == Kind::result) continue;
    if (!reader && is_prose(token)) {
      file.skipped_lines.push_back(token.line);
      scanner.skip_line();
      continue;
    }
    if (!reader) reader.emplace();
    reader->read(token);
    if (token.kind == Kind::result) finish_game();
  }
  if (reader) finish_game();

  if (file.games.empty()) throw InputError(fmt::format("{}: holds no PDN game and no FEN position", name));
  const auto is_english = [](const PdnGame& game) { return !game.fault; };
  if (variant && std::ranges::none_of(file.games, is_english)) {
    throw InputError(fmt::format("{}:{}: {}", name, variant->line, variant->cause));
  }
  return file;
}

PdnFile read_pdn(const std::filesystem::path& path) {
  return parse_pdn(read_text(path, most_pdn_mib), path.string());
}

}  // namespace metahill::checkers
