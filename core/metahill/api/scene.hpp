#pragma once

#include <deque>
#include <string>
#include <vector>

namespace metahill {

struct Point {
  float x = 0, y = 0;
};

/// A colour by its role; whoever renders the scene picks the colour itself.
struct Ink {
  enum class Palette { plain, faint, paper, accent, good, bad, category, heat, diverging, hue };
  Palette palette = Palette::plain;
  float value = 0;
};

namespace ink {
constexpr Ink plain{Ink::Palette::plain};
constexpr Ink faint{Ink::Palette::faint};
constexpr Ink paper{Ink::Palette::paper};
constexpr Ink accent{Ink::Palette::accent};
constexpr Ink good{Ink::Palette::good};
constexpr Ink bad{Ink::Palette::bad};
constexpr Ink category(int index) { return {Ink::Palette::category, static_cast<float>(index)}; }
/// From 0 to 1.
constexpr Ink heat(float value) { return {Ink::Palette::heat, value}; }
/// From -1 to 1.
constexpr Ink diverging(float value) { return {Ink::Palette::diverging, value}; }
/// From 0 to 1, which look alike.
constexpr Ink hue(float turn) { return {Ink::Palette::hue, turn}; }
}  // namespace ink

struct Style {
  Ink ink;
  float weight = 1;  ///< a stroke's width or a text's size, as a multiple of the usual
  float opacity = 1;
  bool filled = false;
};

struct Shape {
  enum class Kind { line, arrow, circle, cell, text };
  Kind kind = Kind::line;
  Point from;  ///< a start, a centre, or a corner
  Point to;    ///< an end, the opposite corner, or (radius, 0)
  Style style;
  std::string text;
};

/// A line of a panel's key: what shapes of that kind and style stand for.
struct KeyEntry {
  Shape::Kind kind = Shape::Kind::line;
  Style style;
  std::string meaning;
};

/// One picture, in the component's own coordinates, with y upward.
struct Panel {
  std::string title;
  Point low, high;
  std::string x_label, y_label;  ///< with labels, it is a plot with axes; without, a drawing to scale
  std::vector<Shape> shapes;
  std::vector<Point> traced;  ///< a player joins each of these to its place in the episode's earlier frames
  std::string caption;        ///< a sentence or two for a reader who is new to the subject
  std::vector<KeyEntry> key;

  void line(Point from, Point to, Style style = {}) {
    shapes.push_back({Shape::Kind::line, from, to, style});
  }
  void arrow(Point from, Point to, Style style = {}) {
    shapes.push_back({Shape::Kind::arrow, from, to, style});
  }
  void circle(Point centre, float radius, Style style = {}) {
    shapes.push_back({Shape::Kind::circle, centre, {radius, 0}, style});
  }
  void cell(Point corner, Point opposite, Ink fill, float opacity = 1) {
    shapes.push_back({Shape::Kind::cell, corner, opposite, {fill, 1, opacity, true}});
  }
  void text(Point centre, std::string words, Style style = {}) {
    shapes.push_back({Shape::Kind::text, centre, {}, style, std::move(words)});
  }
  /// Adds a line to the key.
  void explain(Shape::Kind kind, Style style, std::string meaning) {
    key.push_back({kind, style, std::move(meaning)});
  }
};

/// What components draw themselves into. Reports and replays render it, so a plug-in gets pictures for free.
struct Scene {
  std::deque<Panel> panels;
  /// What has just happened, such as a move in its notation. A player shows it in place of the step's number.
  std::string event;
  /// Frames to show first, if one step holds several events, such as a move and its reply.
  std::vector<Scene> earlier;

  Panel& panel(std::string title, Point low, Point high) {
    return panels.emplace_back(Panel{std::move(title), low, high});
  }
};

}  // namespace metahill
