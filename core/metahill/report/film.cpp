#include "metahill/report/film.hpp"

#include <cmath>

#include <fmt/format.h>

#include "metahill/report/svg.hpp"

namespace metahill {

int episode_in(const Run& run, int wanted) {
  const auto count = static_cast<int>(run.episodes.size());
  if (count == 0 || wanted > count) {
    throw InputError(fmt::format("the run with seed {} has {} episodes{}", run.seed, count,
                                 run.message.empty() ? "" : ": " + run.message));
  }
  if (wanted != Picture::longest) return wanted == Picture::last ? count : wanted;
  return static_cast<int>(std::ranges::max_element(run.episodes, {}, &Episode::steps) -
                          run.episodes.begin()) +
         1;
}

Film::Film(const Run& run, int episode, const std::vector<int>& steps)
    : episode_(episode), stored_(run.episodes.at(episode - 1)) {
  const auto last = static_cast<int>(stored_.steps());
  for (const int step : steps) wanted_.insert(std::min(step, last));
  if (steps.empty()) wanted_.insert(last);
}

Film::Film(const Run& run, int episode, int most_frames) : Film(run, episode, std::vector<int>{}) {
  const double last = stored_.steps();
  for (int frame = 0; frame < most_frames && frame < last; ++frame) {
    wanted_.insert(
        std::max(frame, static_cast<int>(last * std::pow(static_cast<double>(frame) / most_frames, 2))));
  }
}

void Film::look(const Moment& moment) {
  constexpr int most_traced = 1000;
  const int end = *wanted_.rbegin();
  if (moment.episode != episode_ || moment.step > end) return;
  const bool kept = wanted_.contains(moment.step);
  if (!kept && (moment.step % (1 + end / most_traced) != 0 || (traced_ > 0 && traces_.empty()))) return;
  Scene scene = moment.scene();
  ++traced_;
  for (std::size_t panel = 0; panel < scene.panels.size(); ++panel) {
    const std::vector<Point>& traced = scene.panels[panel].traced;
    for (std::size_t i = 0; i < traced.size(); ++i) traces_[{panel, i}].push_back(traced[i]);
  }
  if (kept) frames_.push_back({moment.step, std::move(scene), traced_});
}

Json Film::player() const {
  const Canvas canvas(frames_.front().scene);
  std::map<std::string, std::size_t> numbers;
  Texts elements;
  Json frames = Json::array();
  for (const Frame& frame : frames_) {
    std::vector<std::size_t> shown;
    for (std::string& element : canvas.elements(frame.scene)) {
      const auto [known, is_new] = numbers.emplace(element, elements.size());
      if (is_new) elements.push_back(std::move(element));
      shown.push_back(known->second);
    }
    frames.push_back({{"step", frame.step}, {"elements", shown}, {"traced", frame.traced}});
  }
  std::vector<Texts> traces;
  for (const auto& [which, points] : traces_) {
    traces.emplace_back();
    for (const Point point : points) traces.back().push_back(canvas.place(which.first, point));
  }
  return {{"opening", canvas.opening()},
          {"elements", elements},
          {"frames", frames},
          {"traces", traces},
          {"outcome", name_of(stored_.outcome())}};
}

std::string Film::svg() const {
  Scene scene = frames_.back().scene;
  const auto same = [](const Shape& a, const Shape& b) {
    return a.kind == b.kind && a.from.x == b.from.x && a.from.y == b.from.y && a.to.x == b.to.x &&
           a.to.y == b.to.y;
  };
  for (std::size_t panel = 0; panel < scene.panels.size(); ++panel) {
    std::vector<Shape>& shapes = scene.panels[panel].shapes;
    Panel under;
    for (std::size_t i = 0; i + 1 < frames_.size(); ++i) {
      for (Shape shape : frames_[i].scene.panels.at(panel).shapes) {
        if (shape.kind == Shape::Kind::text ||
            std::ranges::any_of(shapes, [&](const Shape& kept) { return same(kept, shape); }))
          continue;
        shape.style.opacity *= 0.15F + 0.35F * static_cast<float>(i) / static_cast<float>(frames_.size());
        shape.style.weight /= 2;
        under.shapes.push_back(shape);
      }
    }
    shapes.insert(shapes.begin(), under.shapes.begin(), under.shapes.end());
  }
  for (const auto& [which, points] : traces_) {
    for (std::size_t i = 1; i < points.size(); ++i)
      scene.panels.at(which.first).line(points[i - 1], points[i], {ink::bad, 0.7F, 0.6F});
  }
  return to_svg(scene);
}

}  // namespace metahill
