#include "metahill/report/portrait.hpp"

#include <fmt/format.h>

#include "metahill/export/export.hpp"
#include "metahill/report/charts.hpp"
#include "metahill/report/film.hpp"

namespace metahill {
namespace {

/// Follows the weights of a learner that has few enough to tell apart.
class WeightHistory {
 public:
  WeightHistory(const std::vector<FieldLayout>& layout, int episodes) : episodes_(episodes) {
    constexpr std::size_t most_weights = 40;
    constexpr std::size_t most_in_all = 1000;  // a few of more than these would say nothing of the learner
    std::size_t learned = 0;
    for (const FieldLayout& field : layout) learned += field.learned ? field.size : 0;
    if (learned > most_in_all) return;
    std::size_t start = 0;
    for (const FieldLayout& field : layout) {
      const bool followed =
          weights_.empty() && field.learned && !field.columns.empty() && field.size <= most_weights;
      for (std::size_t i = 0; followed && i < field.size; ++i) {
        const auto [goal, row, column] = labels_at(field, i);
        weights_.push_back({start + i, row.empty() ? column : fmt::format("{}: {}", row, column)});
      }
      if (followed) field_ = field.name;
      start += field.size;
    }
  }

  [[nodiscard]] bool wanted() const { return !weights_.empty() && episodes_ > 1; }

  /// Takes a sample after each episode at first, and later ever fewer.
  void look(const Moment& moment) {
    const int trained = moment.last_step ? moment.episode : moment.step == 0 && moment.episode == 1 ? 0 : -1;
    if (trained < next_) return;
    next_ = std::min(episodes_, trained + 1 + std::min(trained / 8, episodes_ / 50));
    times_.push_back(trained);
    const std::vector<float> state = moment.state();
    for (Weight& weight : weights_) weight.values.push_back(state.at(weight.index));
  }

  /// Null if no weight ever left 0.
  [[nodiscard]] Json chart(const Portrait& of) const {
    const std::string& noun = of.pairing.job.episode_noun;
    Json made = block::chart("lines", fmt::format("{}: the history of its field \"{}\"", of.who, field_),
                             of.name + " weights", noun + "s trained", "weight");
    made["y"]["log"] = false;
    std::size_t moved = 0;
    for (const Weight& weight : weights_) {
      if (std::ranges::count(weight.values, 0.0) == std::ssize(weight.values)) continue;
      made["series"].push_back({{"label", weight.label},
                                {"mark", moved++},
                                {"style", "curve"},
                                {"x", times_},
                                {"y", block::drawn(weight.values)}});
    }
    made["notes"].push_back(fmt::format("The run with seed {}.", of.run.seed));
    if (std::ssize(times_) <= episodes_)
      made["notes"].push_back(
          fmt::format("Sampled after {} of its {} {}s.", times_.size() - 1, episodes_, noun));
    if (moved < weights_.size())
      made["notes"].push_back(
          fmt::format("{} weights that stay at 0 are left out.", weights_.size() - moved));
    return moved > 0 ? made : Json();
  }

 private:
  struct Weight {
    std::size_t index;
    std::string label;
    std::vector<double> values;
  };

  int episodes_, next_ = 0;
  std::string field_;
  std::vector<Weight> weights_;
  std::vector<int> times_;
};

void add_weight_history(const Portrait& of, block::Blocks& blocks) {
  constexpr std::int64_t most_steps_replayed = 5'000'000;
  const auto episodes = static_cast<int>(of.run.episodes.size());
  WeightHistory history(of.layout, episodes);
  if (!history.wanted()) return;
  if (of.run.total_steps > most_steps_replayed)
    return blocks.push_back(block::text(
        "aside", "The run is too long to draw its weights here; `metahill replay` gives them as CSV."));
  replay(of.pairing, of.run, episodes, [&](const Moment& moment) { history.look(moment); });
  if (Json chart = history.chart(of); !chart.is_null()) blocks.push_back(std::move(chart));
}

}  // namespace

Json Portrait::draw() const {
  constexpr int most_steps_shown = 160;

  std::vector<Film> films;
  std::vector<Film> drawings;
  block::Blocks knowledge;
  for (const bool after : {false, true}) {
    const std::string when = after ? "After training" : "Before training";
    Film& film = films.emplace_back(when, most_steps_shown);
    Scene known;
    rehearse(pairing, run, after, [&](const Moment& moment) {
      film.look(moment);
      if (moment.step == 0 && !run.state.empty())
        known = moment.illustration(after ? run.state : moment.state());
    });
    for (Panel& panel : known.panels) {
      if (panel.x_label.empty()) continue;
      panel.title = fmt::format("{}: {}", when, panel.title);
      knowledge.push_back(plot_chart(panel, fmt::format("{} {}", name, when)));
    }
    std::erase_if(known.panels, [](const Panel& panel) { return !panel.x_label.empty(); });
    if (!known.panels.empty()) drawings.emplace_back(when, std::move(known));
  }
  if (!drawings.empty())
    knowledge.insert(knowledge.begin(), player_of(fmt::format("{}: what it knows (seed {})", who, run.seed),
                                                  name + " knowledge", drawings));
  add_weight_history(*this, knowledge);

  block::Blocks players;
  if (!films[0].blank() && !films[1].blank()) {
    Json& player = players.emplace_back(
        player_of(fmt::format("{}: one {} (seed {})", who, pairing.job.episode_noun, run.seed),
                  name + " player", films));
    player["notes"].push_back(
        "Both start from the same place, with the same task and the same random numbers, and act as in "
        "training. "
        "One episode is only an example: the curves have the means.");
  }
  return {{"players", players}, {"knowledge", knowledge}};
}

}  // namespace metahill
