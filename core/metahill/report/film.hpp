#pragma once

#include <set>

#include "metahill/report/blocks.hpp"
#include "metahill/report/svg.hpp"
#include "metahill/runner/replay.hpp"

namespace metahill {

/// The episode that a number, Picture::last or Picture::longest means in this run. One that was cut short
/// counts too. Throws InputError if the run has no such one.
[[nodiscard]] int episode_in(const Run& run, int wanted);

/// The frames of one episode, as the page's player shows them.
class Film {
 public:
  /// An episode of over `most_steps` keeps its first steps, its last, and evenly spaced ones between.
  Film(std::string title, int most_steps) : title_(std::move(title)), most_steps_(most_steps) {}
  /// A film of one frame.
  Film(std::string title, Scene scene);

  /// Takes each moment of the episode in turn.
  void look(const Moment& moment);
  /// Why the episode stopped, in case it did not end by itself.
  void explain_cut(std::string cause) { cut_by_ = std::move(cause); }
  [[nodiscard]] bool blank() const { return frames_.empty() || frames_[0].scene.panels.empty(); }

  /// Films that play in step, with their captions and with notes on what is skipped. `name` is for a saved
  /// file.
  friend Json player_of(const std::string& title, const std::string& name, std::span<const Film> films);

 private:
  struct Frame {
    int step = 0;
    Scene scene;
  };

  [[nodiscard]] int steps_in_full() const { return most_steps_ / 4; }
  [[nodiscard]] std::string heading() const;
  [[nodiscard]] std::string status_of(int step, const Scene& scene) const;
  [[nodiscard]] Json json(const Fit& fit) const;

  std::string title_, cut_by_ = "cut short";
  int most_steps_ = 0, stride_ = 1;
  bool still_ = false;
  Outcome outcome_ = Outcome::running;
  std::vector<Frame> frames_;
};

[[nodiscard]] Json player_of(const std::string& title, const std::string& name, std::span<const Film> films);

/// One picture of an episode: some of its steps laid over each other, with the way that led there.
class Still {
 public:
  /// With no steps, or one past the episode's end, it shows that end.
  explicit Still(const std::vector<int>& steps) : wanted_(steps.begin(), steps.end()) {}

  /// Takes each moment of the episode in turn.
  void look(const Moment& moment);
  /// It has no panels if the world draws nothing.
  [[nodiscard]] Scene scene() const;
  /// The last step that it shows.
  [[nodiscard]] int step() const { return step_; }

 private:
  std::set<int> wanted_;
  std::vector<Scene> scenes_;
  std::vector<std::vector<std::vector<Point>>> traces_;  ///< for each step and panel, its traced points
  int step_ = 0;
};

}  // namespace metahill
