#include "metahill/report/film.hpp"

#include <map>

#include <fmt/format.h>

#include "metahill/study/plan.hpp"

namespace metahill {
namespace {

using Traced = std::vector<std::vector<Point>>;  ///< for each panel

constexpr std::size_t trail_steps = 20;
constexpr Style trail_style{ink::accent, 1, 0.55F};
constexpr Style visited_style{ink::accent, 2.5F, 0.22F};  // a line of no length is a dot

Traced traced_in(const Scene& scene) {
  Traced traced;
  for (const Panel& panel : scene.panels) traced.push_back(panel.traced);
  return traced;
}

/// Joins the traced points of the last of these successive steps. The trail is short, and lies under the
/// panel's own shapes, so that it hides nothing.
void add_trail(Scene& scene, std::span<const Traced> steps) {
  steps = steps.last(std::min(steps.size(), trail_steps + 1));
  for (std::size_t index = 0; index < scene.panels.size(); ++index) {
    Panel& panel = scene.panels[index];
    if (panel.traced.empty()) continue;
    Panel trail;
    for (std::size_t step = 1; step < steps.size(); ++step) {
      if (index >= std::min(steps[step - 1].size(), steps[step].size())) continue;
      const std::vector<Point>& from = steps[step - 1][index];
      const std::vector<Point>& to = steps[step][index];
      for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i)
        trail.line(from[i], to[i], trail_style);
    }
    // Squares are a world's ground, which would cover it.
    const auto above_ground = std::ranges::find_if(
        panel.shapes, [](const Shape& shape) { return shape.kind != Shape::Kind::cell; });
    panel.shapes.insert(above_ground, trail.shapes.begin(), trail.shapes.end());
    panel.explain(Shape::Kind::line, trail_style, fmt::format("last {} steps", trail_steps));
  }
}

/// Dots at an even sample of the places that were traced.
void add_visits(Scene& scene, std::span<const Traced> steps) {
  constexpr std::size_t most_visits = 500;
  const std::size_t stride = 1 + steps.size() / most_visits;
  for (std::size_t index = 0; index < scene.panels.size(); ++index) {
    Panel& panel = scene.panels[index];
    Panel visits;
    for (std::size_t step = 0; step < steps.size() && index < steps[step].size(); step += stride) {
      for (const Point place : steps[step][index]) visits.line(place, place, visited_style);
    }
    if (visits.shapes.empty()) continue;
    panel.shapes.insert(panel.shapes.begin(), visits.shapes.begin(), visits.shapes.end());
    panel.explain(Shape::Kind::circle, {visited_style.ink, 1, visited_style.opacity, true},
                  stride == 1 ? "earlier places" : fmt::format("earlier places, 1 in {}", stride));
  }
}

/// Puts what differs in an earlier panel under this one, paler the earlier it is.
void add_ghost(Panel& panel, const Panel& earlier, float lateness) {
  const auto same = [](const Shape& a, const Shape& b) {
    return a.kind == b.kind && a.from.x == b.from.x && a.from.y == b.from.y && a.to.x == b.to.x &&
           a.to.y == b.to.y;
  };
  std::vector<Shape> ghosts;
  for (Shape shape : earlier.shapes) {
    if (shape.kind == Shape::Kind::text ||
        std::ranges::any_of(panel.shapes, [&](const Shape& kept) { return same(kept, shape); }))
      continue;
    shape.style.opacity *= 0.15F + 0.35F * lateness;
    shape.style.weight /= 2;
    ghosts.push_back(shape);
  }
  panel.shapes.insert(panel.shapes.begin(), ghosts.begin(), ghosts.end());
}

}  // namespace

int episode_in(const Run& run, int wanted) {
  const int count = episodes_begun(run);
  if (count == 0 || wanted > count) {
    throw InputError(fmt::format("the run with seed {} has {} episodes{}", run.seed, count,
                                 run.message.empty() ? "" : ": " + run.message));
  }
  if (wanted == Picture::last || run.episodes.empty()) return count;
  if (wanted != Picture::longest) return wanted;
  return static_cast<int>(std::ranges::max_element(run.episodes, {}, &Episode::steps) -
                          run.episodes.begin()) +
         1;
}

Film::Film(std::string title, Scene scene) : title_(std::move(title)), still_(true) {
  frames_.push_back({0, std::move(scene)});
}

void Film::look(const Moment& moment) {
  const auto skipped = [&](int step) { return step > steps_in_full() && step % stride_ != 0; };
  if (!frames_.empty() && blank()) return;
  if (moment.step > most_steps_ && std::ssize(frames_) > most_steps_ / 2) {
    stride_ *= 2;
    std::erase_if(frames_, [&](const Frame& frame) { return skipped(frame.step); });
  }
  if (skipped(moment.step) && !moment.last_step) return;
  frames_.push_back({moment.step, moment.scene()});
  outcome_ = moment.outcome;
  // Named events, such as a game's moves, make little sense with gaps between them.
  if (moment.step == 0 && !frames_[0].scene.event.empty()) most_steps_ *= 4;
}

std::string Film::heading() const {
  if (still_) return title_;
  const int steps = frames_.back().step;
  const std::string_view ending = outcome_ == Outcome::running   ? std::string_view(cut_by_)
                                  : outcome_ == Outcome::timeout ? "timed out"
                                                                 : name_of(outcome_);
  return fmt::format("{}: {} after {} step{}", title_.empty() ? "Outcome" : title_, ending,
                     fmt::group_digits(steps), steps == 1 ? "" : "s");
}

std::string Film::status_of(int step, const Scene& scene) const {
  if (still_ || !scene.event.empty()) return scene.event;
  return fmt::format("Step {} of {}", fmt::group_digits(step), fmt::group_digits(frames_.back().step));
}

Json Film::json(const Fit& fit) const {
  std::map<std::string, std::size_t> numbers;
  Json film{{"title", heading()}, {"elements", Json::array()}, {"frames", Json::array()}};
  std::vector<Traced> successive;
  const auto add = [&](const Frame& frame, const Scene& original) {
    Scene scene{original.panels};
    fit.apply_to(scene);
    if (!still_) add_trail(scene, successive);
    Json panels = Json::array();
    for (const Panel& panel : scene.panels) {
      std::vector<std::size_t> shown;
      for (const std::string& element : PanelSvg(panel).elements) {
        const auto [known, is_new] = numbers.emplace(element, numbers.size());
        if (is_new) film["elements"].push_back(element);
        shown.push_back(known->second);
      }
      panels.push_back(shown);
    }
    film["frames"].push_back({{"status", status_of(frame.step, original)}, {"panels", std::move(panels)}});
  };
  int previous = -1;
  for (const Frame& frame : frames_) {
    if (std::exchange(previous, frame.step) + 1 != frame.step) successive.clear();
    for (const Scene& earlier : frame.scene.earlier) add(frame, earlier);
    successive.push_back(traced_in(frame.scene));
    add(frame, frame.scene);
  }
  return film;
}

Json player_of(const std::string& title, const std::string& name, std::span<const Film> films) {
  Json player{{"kind", "player"}, {"title", title}, {"name", name}};
  Fit fit;
  for (const Film& film : films) {
    for (const Film::Frame& frame : film.frames_) fit.take_in(frame.scene);
  }
  Texts notes;
  for (const Film& film : films) {
    player["films"].push_back(film.json(fit));
    for (const Panel& panel : film.frames_.back().scene.panels) {
      if (!panel.caption.empty() && std::ranges::count(notes, panel.caption) == 0)
        notes.push_back(panel.caption);
    }
  }
  for (const Film& film : films) {
    if (film.stride_ == 1) continue;
    notes.push_back(fmt::format("{} skips steps: after the first {} it shows 1 in {}, with no trail.",
                                film.title_.empty() ? "The player" : '"' + film.title_ + '"',
                                film.steps_in_full(), film.stride_));
  }
  player["notes"] = notes;
  return player;
}

void Still::look(const Moment& moment) {
  if (!wanted_.empty() && moment.step > *wanted_.rbegin()) return;
  const bool kept = moment.last_step || wanted_.contains(moment.step);
  const auto none = [](const std::vector<Point>& points) { return points.empty(); };
  if (!kept && !traces_.empty() && std::ranges::all_of(traces_.back(), none)) return;
  Scene scene = moment.scene();
  traces_.push_back(traced_in(scene));
  if (kept) scenes_.push_back(std::move(scene));
  step_ = moment.step;
}

Scene Still::scene() const {
  if (scenes_.empty()) return {};
  Scene scene = scenes_.back();
  for (std::size_t panel = 0; panel < scene.panels.size() && scenes_.size() > 1; ++panel) {
    for (std::size_t i = scenes_.size() - 1; i-- > 0;) {
      if (panel < scenes_[i].panels.size())
        add_ghost(scene.panels[panel], scenes_[i].panels[panel],
                  static_cast<float>(i) / static_cast<float>(scenes_.size()));
    }
    scene.panels[panel].explain(Shape::Kind::line, {ink::plain, 1, 0.3F}, "pale: earlier steps");
  }
  if (traces_.size() > 1) add_trail(scene, traces_);
  if (traces_.size() > trail_steps + 1)
    add_visits(scene, std::span(traces_).first(traces_.size() - trail_steps));
  return scene;
}

}  // namespace metahill
