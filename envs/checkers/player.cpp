#include "envs/checkers/player.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include "envs/checkers/notation.hpp"
#include "envs/checkers/terms.hpp"
#include "envs/checkers/text_file.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/numbers.hpp"

namespace metahill::checkers {
namespace {

std::pair<std::size_t, float> parse_weight(const std::string& line) {
  constexpr double heaviest = 50;
  const std::size_t gap = std::min(line.find_first_of(" \t,:="), line.size());
  const std::string name = boost::to_upper_copy(line.substr(0, gap));
  const std::vector<std::string> names(term_names().begin(), term_names().end());
  const std::size_t term = std::ranges::find(names, name) - names.begin();
  if (term == names.size())
    throw InputError(fmt::format("{} is not a term; {}", excerpt(name), suggest(name, names)));

  const std::string number = boost::trim_left_copy_if(line.substr(gap), boost::is_any_of(" \t,:="));
  const std::optional<double> weight = parse_number(number);
  if (!weight || std::abs(*weight) > heaviest) {
    throw InputError(fmt::format("{0}'s weight {1} is not a number of men from -{2} to {2}", name,
                                 excerpt(number), heaviest));
  }
  return {term, static_cast<float>(*weight)};
}

}  // namespace

int FixedPlayer::choose(const Game& game, Random& random) const {
  if (depth > 0) return search(game, evaluation, depth, random.bits()).move;
  return static_cast<int>(random.index(game.count_moves()));
}

int move_number(float action) {
  if (action >= 0 && action < GameTree::most_moves && action == std::floor(action))
    return static_cast<int>(action);
  throw std::out_of_range(fmt::format("the action {} is not a move's number", action));
}

int ask(Probe& learner, const Game& game) {
  learner.percept().game = &game;
  return move_number(learner.act()[0]);
}

std::vector<float> term_weights(Probe& learner) {
  std::vector<float> weights = learner.field("weights");
  return weights.size() == term_names().size() ? weights : std::vector<float>();
}

std::vector<float> read_player(const std::filesystem::path& path) {
  constexpr std::size_t most_mib = 1;
  std::vector<std::string> lines;
  boost::split(lines, read_text(path, most_mib), boost::is_any_of("\n"));
  std::vector<float> weights(term_names().size());
  TermSet given = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string line = boost::trim_copy(lines[i].substr(0, lines[i].find('#')));
    if (line.empty()) continue;
    try {
      const auto [term, weight] = parse_weight(line);
      if ((given >> term & 1) != 0) throw InputError(fmt::format("{} is given twice", term_names()[term]));
      given |= TermSet{1} << term;
      weights[term] = weight;
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", path.string(), i + 1, error.what()));
    }
  }
  if (given == 0)
    throw InputError(fmt::format("{}: holds no weight; a line reads 'BACK 0.5'", path.string()));
  return weights;
}

std::string player_text(std::span<const float> weights) {
  std::string text = "# A checkers player: each term's weight, in men.\n";
  for (std::size_t term = 0; term < weights.size(); ++term) {
    text += fmt::format("{:5} {}\n", term_names()[term], weights[term]);
  }
  return text;
}

}  // namespace metahill::checkers
