#pragma once

#include <set>

#include "metahill/runner/replay.hpp"
#include "metahill/study/json_forms.hpp"
#include "metahill/study/plan.hpp"

namespace metahill {

/// The episode that a number, Picture::last or Picture::longest means in this run. Throws InputError if the
/// run has no such one.
[[nodiscard]] int episode_in(const Run& run, int wanted);

/// Gathers the frames of one episode of a replay.
class Film {
 public:
  /// A long episode keeps its first steps and then ever fewer.
  Film(const Run& run, int episode, int most_frames);
  /// Keeps just those steps, or the last if there are none.
  Film(const Run& run, int episode, const std::vector<int>& steps);

  void look(const Moment& moment);
  [[nodiscard]] bool blank() const { return frames_.empty() || frames_[0].scene.panels.empty(); }
  [[nodiscard]] int episode() const { return episode_; }

  /// For the page's player. Frames share the elements that do not change.
  [[nodiscard]] Json player() const;
  /// The last frame, over what differs in the earlier ones, with the whole trace.
  [[nodiscard]] std::string svg() const;

 private:
  struct Frame {
    int step;
    Scene scene;
    std::size_t traced;  ///< the traces' length by then
  };

  int episode_;
  Episode stored_;
  std::set<int> wanted_;
  std::vector<Frame> frames_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Point>> traces_;  ///< by panel and number
  std::size_t traced_ = 0;
};

}  // namespace metahill
