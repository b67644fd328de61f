#pragma once

#include <string>
#include <string_view>

#include "metahill/api/scene.hpp"

namespace metahill {

/// Text that stays text in HTML and SVG, also inside an attribute.
[[nodiscard]] std::string escaped(std::string_view text);

/// The palettes are safe for colour-blind readers.
[[nodiscard]] std::string colour_of(Ink ink);

/// Lays a scene's panels out in rows, and turns their shapes into SVG elements.
class Canvas {
 public:
  explicit Canvas(const Scene& scene);

  [[nodiscard]] std::string opening() const;
  /// Each panel's title and frame, then its shapes.
  [[nodiscard]] std::vector<std::string> elements(const Scene& scene) const;
  /// "x,y" in pixels.
  [[nodiscard]] std::string place(std::size_t panel, Point point) const;

 private:
  struct Box {
    Point corner, size;  ///< in pixels
    Point low, scale;

    [[nodiscard]] Point at(Point point) const {
      return {corner.x + (point.x - low.x) * scale.x, corner.y + size.y - (point.y - low.y) * scale.y};
    }
  };

  [[nodiscard]] static std::string element(const Box& box, const Shape& shape);

  std::vector<Box> boxes_;
  Point size_;
};

[[nodiscard]] std::string to_svg(const Scene& scene);

}  // namespace metahill
