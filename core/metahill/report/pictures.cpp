#include "metahill/report/pictures.hpp"

#include <atomic>
#include <thread>

#include <fmt/format.h>

#include "metahill/api/cache.hpp"
#include "metahill/export/export.hpp"
#include "metahill/report/charts.hpp"
#include "metahill/report/film.hpp"
#include "metahill/report/svg.hpp"
#include "metahill/runner/child.hpp"
#include "metahill/runner/tasks.hpp"

namespace metahill {
namespace {

constexpr std::int64_t most_steps_replayed = 5'000'000;
constexpr int frames_in_a_player = 36;

void add_scene(Json& figures, Scene scene, const std::string& when) {
  for (Panel& panel : scene.panels) {
    if (panel.x_label.empty()) continue;
    panel.title += ", " + when;
    figures.push_back(plot_of(panel));
  }
  std::erase_if(scene.panels, [](const Panel& panel) { return !panel.x_label.empty(); });
  if (!scene.panels.empty())
    figures.push_back({{"kind", "drawing"}, {"caption", "Learner " + when}, {"svg", to_svg(scene)}});
}

/// Follows the weights of a learner that has few enough to tell apart.
class WeightHistory {
 public:
  WeightHistory(const std::vector<FieldLayout>& layout, int episodes) : episodes_(episodes) {
    constexpr std::size_t most_weights = 40;
    std::size_t start = 0;
    for (const FieldLayout& field : layout) {
      const bool followed =
          field.learned && !field.columns.empty() && names_.size() + field.size <= most_weights;
      for (std::size_t i = 0; followed && i < field.size; ++i) {
        const auto [goal, row, column] = labels_at(field, i);
        names_.emplace_back(start + i, row.empty() ? column : fmt::format("{}: {}", row, column));
      }
      start += field.size;
      if (!names_.empty()) break;
    }
  }

  void look(const Moment& moment) {
    const int trained = moment.last_step ? moment.episode : moment.step == 0 && moment.episode == 1 ? 0 : -1;
    if (names_.empty() || trained < next_) return;
    next_ = std::min(episodes_, trained + 1 + std::min(trained / 8, episodes_ / 50));
    const std::vector<float> state = moment.state();
    for (const auto& [index, name] : names_)
      rows_.push_back({{"series", name}, {"x", trained}, {"y", drawn_number(state.at(index))}});
  }

  void add_to(Json& figures, const std::string& noun) const {
    std::set<std::string> moved;
    for (const Json& row : rows_) {
      if (row["y"] != 0) moved.insert(row["series"]);
    }
    Json rows = Json::array();
    std::ranges::copy_if(rows_, std::back_inserter(rows),
                         [&](const Json& row) { return moved.contains(row["series"]); });
    if (rows.empty() || episodes_ < 2) return;
    figures.push_back({{"kind", "weights"},
                       {"caption", "Each weight's history"},
                       {"x", noun},
                       {"y", "weight"},
                       {"series", Json::array()},
                       {"colours", Json::array()},
                       {"rows", rows}});
  }

 private:
  int episodes_, next_ = 0;
  std::vector<std::pair<std::size_t, std::string>> names_;
  Json rows_ = Json::array();
};

Json portrait(const Pairing& pairing, const Run& run, const std::vector<FieldLayout>& layout, bool players) {
  const int last = episode_in(run, Picture::last);
  std::vector<Film> films;
  if (players) films.emplace_back(run, 1, frames_in_a_player);
  if (players && last > 1) films.emplace_back(run, last, frames_in_a_player);
  WeightHistory history(layout, last);
  Json learned = Json::array();
  replay(pairing, run, last, [&](const Moment& moment) {
    for (Film& film : films) film.look(moment);
    history.look(moment);
    if (moment.episode == 1 && moment.step == 0 && !run.state.empty())
      add_scene(learned, moment.illustration(moment.state()), "before training");
    if (moment.episode == last && moment.last_step)
      add_scene(learned, moment.illustration(run.state), "after training");
  });
  history.add_to(learned, pairing.job.episode_noun);
  Json figures = Json::array();
  for (const Film& film : films) {
    if (film.blank()) continue;
    figures.push_back(
        {{"kind", "player"},
         {"caption", fmt::format("Seed {}, {} {}", run.seed, pairing.job.episode_noun, film.episode())},
         {"film", film.player()}});
  }
  figures.insert(figures.end(), learned.begin(), learned.end());
  return figures;
}

Json still(const Pairing& pairing, const Run& run, const Picture& picture, const std::string& name) {
  Film film(run, episode_in(run, picture.episode), picture.steps);
  replay(pairing, run, film.episode(), [&](const Moment& moment) { film.look(moment); });
  if (film.blank()) return "its world draws nothing";
  const std::string caption = fmt::format("{} ({}, seed {}, {} {})", picture.title, name, run.seed,
                                          pairing.job.episode_noun, film.episode());
  return Json::array({{{"kind", "drawing"}, {"caption", caption}, {"svg", film.svg()}}});
}

template <class Draw>
Json or_reason(Draw draw) try {
  return draw();
} catch (const std::exception& error) {
  return error.what();
}

}  // namespace

Pictures::Pictures(const Results& results, std::shared_ptr<Cache> cache)
    : results_(results), cache_(cache ? std::move(cache) : std::make_shared<Cache>()) {}

std::vector<Json> Pictures::of_cells(const std::vector<int>& cells, bool players) const {
  std::vector<Request> requests;
  requests.reserve(cells.size());
  for (const int cell : cells) {
    const auto statuses =
        results_.database().statuses(results_.plan().cells[cell].job, results_.plan().seeds);
    const auto first_ok = std::ranges::find(statuses, Status::ok);
    requests.push_back({cell, first_ok == statuses.end() ? 1 : static_cast<int>(first_ok - statuses.begin()),
                        nullptr, players});
  }
  return answer(requests);
}

std::vector<Json> Pictures::requested() const {
  std::vector<Request> requests;
  for (const Picture& picture : results_.plan().pictures)
    requests.push_back({picture.cell, picture.seed, &picture, false});
  return answer(requests);
}

std::vector<Json> Pictures::answer(const std::vector<Request>& requests) const {
  const Plan& plan = results_.plan();
  std::vector<Json> answers(requests.size());
  std::vector<std::function<Json()>> work(requests.size());
  for (std::size_t i = 0; i < requests.size(); ++i) {
    answers[i] = or_reason([&]() -> Json {
      reload_plugins(plan.plugins);
      const Request& request = requests[i];
      const Cell& cell = plan.cells[request.cell];
      const Run run = results_.run(cell, request.seed);
      if (run.status != Status::ok) return "the run is not ok";
      if (run.total_steps > most_steps_replayed) return "the run is long; `metahill replay` shows it";
      const auto draw = [&, run, layout = results_.layout(cell.job)] {
        const Pairing pairing(cell.job, cache_);
        return request.picture != nullptr ? still(pairing, run, *request.picture, plan.name_of(cell))
                                          : portrait(pairing, run, layout, request.players);
      };
      if (plan.plugins.empty()) {
        work[i] = draw;
        return {};
      }
      // A plug-in that crashes while drawing must not cost the report.
      return Json::parse(
          in_child([&] { return Child::Message{dumped(draw())}; }, std::chrono::seconds(60)).front());
    });
  }
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(available_cores());
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (std::size_t i = next++; i < work.size(); i = next++) {
        if (work[i]) answers[i] = or_reason(work[i]);
      }
    });
  }
  threads.clear();
  return answers;
}

}  // namespace metahill
