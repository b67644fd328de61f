#pragma once

#include <limits>
#include <string>
#include <string_view>

#include "metahill/api/scene.hpp"

namespace metahill {

/// Text that stays text in HTML and SVG, also inside an attribute.
[[nodiscard]] std::string escaped(std::string_view text);

/// The palettes are safe for colour-blind readers.
[[nodiscard]] std::string colour_of(Ink ink);

/// The square that holds all shapes of the panels that have no extent of their own (`low` equals `high`).
class Fit {
 public:
  void take_in(const Scene& scene);
  /// Gives it to those panels.
  void apply_to(Scene& scene) const;

 private:
  static constexpr float far = std::numeric_limits<float>::max();
  Point low_{far, far}, high_{-far, -far};
};

/// A panel as an SVG of its own, with its title and key.
struct PanelSvg {
  explicit PanelSvg(const Panel& panel);

  Point size;                         ///< in pixels
  std::vector<std::string> elements;  ///< the SVG, in pieces that the frames of a film can share
};

/// The panels in rows, over their captions.
[[nodiscard]] std::string to_svg(Scene scene);

}  // namespace metahill
