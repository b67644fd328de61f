#include "metahill/report/svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace metahill {
namespace {

constexpr float panel_side = 300, panel_margin = 8, title_height = 26, line_height = 15;
constexpr float letter_width = 6.2F;  // about, in the key and the captions

std::string blended(std::span<const unsigned> stops, float share) {
  const float at =
      std::clamp(std::isnan(share) ? 0.F : share, 0.F, 1.F) * static_cast<float>(stops.size() - 1);
  const std::size_t first = std::min(static_cast<std::size_t>(at), stops.size() - 2);
  const auto channel = [&](unsigned shift) {
    return std::lround(std::lerp(stops[first] >> shift & 255U, stops[first + 1] >> shift & 255U,
                                 at - static_cast<float>(first)));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(16), channel(8), channel(0));
}

std::string paint(const Style& style, bool stroked) {
  std::string text = fmt::format(R"({}="{}")", stroked ? "stroke" : "fill", colour_of(style.ink));
  if (stroked && style.weight != 1) text += fmt::format(R"( stroke-width="{:.2g}")", 1.2F * style.weight);
  return style.opacity < 1 ? text + fmt::format(R"( opacity="{:.2f}")", style.opacity) : text;
}

/// Where a panel's coordinates lie in pixels.
struct Placement {
  Point corner, size;  ///< in pixels
  Point low, scale;

  [[nodiscard]] Point at(Point point) const {
    return {corner.x + (point.x - low.x) * scale.x, corner.y + size.y - (point.y - low.y) * scale.y};
  }
};

Placement placement_of(const Panel& panel) {
  const Point span{panel.high.x - panel.low.x, panel.high.y - panel.low.y};
  const float to_scale = std::min(2 * panel_side / span.x, panel_side / span.y);
  const Point scale =
      panel.x_label.empty() ? Point{to_scale, to_scale} : Point{panel_side / span.x, panel_side / span.y};
  return {{panel_margin, title_height}, {span.x * scale.x, span.y * scale.y}, panel.low, scale};
}

std::string element_of(const Placement& box, const Shape& shape) {
  const Point a = box.at(shape.from);
  const Point b = box.at(shape.to);
  if (!std::isfinite(a.x + a.y + b.x + b.y)) return "";
  switch (shape.kind) {
    case Shape::Kind::circle:
      return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" {}/>)", a.x, a.y,
                         std::abs(shape.to.x * box.scale.x), paint(shape.style, !shape.style.filled));
    case Shape::Kind::cell:
      return fmt::format(
          R"(<path d="M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}z" shape-rendering="crispEdges" {}/>)", a.x, a.y,
          b.x, b.y, a.x, paint(shape.style, false));
    case Shape::Kind::text:
      return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.0f}" {}>{}</text>)", a.x,
                         a.y + 3.5F * shape.style.weight, 10 * shape.style.weight, paint(shape.style, false),
                         escaped(shape.text));
    default:
      std::string path = fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", a.x, a.y, b.x, b.y);
      if (shape.kind == Shape::Kind::arrow) {
        const float share = std::min(0.35F, 6 / std::hypot(a.x - b.x, a.y - b.y));
        const Point back{share * (a.x - b.x), share * (a.y - b.y)};
        path += fmt::format("m{:.1f} {:.1f}L{:.1f} {:.1f}l{:.1f} {:.1f}", back.x - back.y / 2,
                            back.y + back.x / 2, b.x, b.y, back.x + back.y / 2, back.y - back.x / 2);
      }
      return fmt::format(R"(<path d="{}" {}/>)", path, paint(shape.style, true));
  }
}

std::string label_at(Point start, float size, const std::string& words) {
  return fmt::format(
      R"(<text x="{:.0f}" y="{:.0f}" font-size="{}" text-anchor="start" fill="#3d4552">{}</text>)", start.x,
      start.y, size, escaped(words));
}

/// A small sample of the shape, in a box of 16 by 10 pixels.
std::string sign_of(const KeyEntry& entry, Point corner) {
  const Placement box{corner, {16, 10}, {0, 0}, {1, 1}};
  switch (entry.kind) {
    case Shape::Kind::circle:
      return element_of(box, {entry.kind, {8, 5}, {4, 0}, entry.style});
    case Shape::Kind::cell:
      return element_of(box, {entry.kind, {2.5F, -0.5F}, {13.5F, 10.5F}, {ink::faint}}) +
             element_of(box, {entry.kind, {3.5F, 0.5F}, {12.5F, 9.5F}, entry.style});
    case Shape::Kind::text:
      return element_of(box, {entry.kind, {8, 5}, {}, entry.style, "a"});
    default:
      return element_of(box, {entry.kind, {0, 5}, {16, 5}, entry.style});
  }
}

/// Sets the key in rows below `top`, and moves that down past it.
std::string key_of(const Panel& panel, float width, float& top) {
  std::string svg;
  float x = width;
  for (const KeyEntry& entry : panel.key) {
    const float length = 21 + 0.9F * letter_width * static_cast<float>(entry.meaning.size());
    if (x + length > width) {
      x = panel_margin;
      top += line_height;
    }
    svg += sign_of(entry, {x, top - 9}) + label_at({x + 21, top}, 10.5F, entry.meaning);
    x += length + 10;
  }
  if (panel.x_label.empty()) return svg;
  top += 2 * line_height;
  return svg +
         label_at({panel_margin, top - line_height}, 10.5F,
                  fmt::format("across: {}, {} to {}", panel.x_label, panel.low.x, panel.high.x)) +
         label_at({panel_margin, top}, 10.5F,
                  fmt::format("up: {}, {} to {}", panel.y_label, panel.low.y, panel.high.y));
}

std::vector<std::string> wrapped(const std::string& text, float width) {
  std::vector<std::string> lines;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (lines.empty() || letter_width * static_cast<float>(lines.back().size() + word.size()) > width)
      lines.emplace_back();
    lines.back() += word + ' ';
  }
  return lines;
}

bool has_extent(const Panel& panel) { return panel.low.x != panel.high.x || panel.low.y != panel.high.y; }

std::string opening_of(Point size) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
      R"(fill="none" stroke-width="1.2" stroke-linecap="round" font-family="Helvetica, Arial, sans-serif" )"
      R"(text-anchor="middle"><rect width="{0:.0f}" height="{1:.0f}" fill="#fff"/>)",
      size.x, size.y);
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    safe += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return safe;
}

std::string colour_of(Ink ink) {
  // Okabe and Ito's colours, then some of Paul Tol's.
  constexpr std::array categories{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
                                  "#56b4e9", "#882255", "#222222", "#999933", "#332288"};
  constexpr std::array plain{"#24292f", "#b4bac2", "#ffffff", "#0072b2", "#009e73", "#d55e00"};
  switch (ink.palette) {
    case Ink::Palette::category:
      return categories.at(static_cast<std::size_t>(std::abs(ink.value)) % categories.size());
    case Ink::Palette::heat:
      return blended(std::array{0xf7fbffU, 0xc6dbefU, 0x6baed6U, 0x2171b5U, 0x08306bU}, ink.value);
    case Ink::Palette::diverging:
      return blended(std::array{0xd55e00U, 0xf7f7f7U, 0x0072b2U}, (ink.value + 1) / 2);
    case Ink::Palette::hue:
      return blended(std::array{0x332288U, 0x56b4e9U, 0xf0e442U, 0xd55e00U, 0x332288U},
                     ink.value - std::floor(ink.value));
    default:
      return plain.at(static_cast<std::size_t>(ink.palette));
  }
}

void Fit::take_in(const Scene& scene) {
  const auto hold = [&](Point at, float radius) {
    if (!std::isfinite(at.x + at.y + radius)) return;
    low_ = {std::min(low_.x, at.x - radius), std::min(low_.y, at.y - radius)};
    high_ = {std::max(high_.x, at.x + radius), std::max(high_.y, at.y + radius)};
  };
  for (const Panel& panel : scene.panels) {
    if (has_extent(panel)) continue;
    for (const Shape& shape : panel.shapes) {
      hold(shape.from, shape.kind == Shape::Kind::circle ? shape.to.x : 0);
      if (shape.kind != Shape::Kind::circle && shape.kind != Shape::Kind::text) hold(shape.to, 0);
    }
  }
}

void Fit::apply_to(Scene& scene) const {
  const float half =
      low_.x < high_.x || low_.y < high_.y ? 0.54F * std::max(high_.x - low_.x, high_.y - low_.y) : 1;
  const Point centre{(low_.x + high_.x) / 2, (low_.y + high_.y) / 2};
  for (Panel& panel : scene.panels) {
    if (has_extent(panel)) continue;
    panel.low = {centre.x - half, centre.y - half};
    panel.high = {centre.x + half, centre.y + half};
  }
}

PanelSvg::PanelSvg(const Panel& panel) {
  const Placement box = placement_of(panel);
  size = {std::max(box.size.x, panel_side) + 2 * panel_margin, box.corner.y + box.size.y + 2};
  const std::string key = key_of(panel, size.x, size.y);
  size.y += panel_margin;
  // A long title shrinks, so that all frames of a film are of one size.
  const float title_size =
      std::min(12.F, std::floor(1.7F * size.x / static_cast<float>(panel.title.size() + 1)));
  // The inner svg clips the shapes to the panel.
  elements = {
      opening_of(size) + key, label_at({panel_margin, title_height - 8}, title_size, panel.title),
      fmt::format(R"(<rect {0} rx="3" stroke="#d8dee4"/><svg {0} viewBox="{1:.0f} {2:.0f} {3:.0f} {4:.0f}">)",
                  fmt::format(R"(x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}")", box.corner.x,
                              box.corner.y, box.size.x, box.size.y),
                  box.corner.x, box.corner.y, box.size.x, box.size.y)};
  for (const Shape& shape : panel.shapes) elements.push_back(element_of(box, shape));
  elements.emplace_back("</svg></svg>");
}

std::string to_svg(Scene scene) {
  constexpr std::size_t panels_in_a_row = 4;
  Fit fit;
  fit.take_in(scene);
  fit.apply_to(scene);
  std::string body;
  std::string caption = scene.event.empty() ? "" : scene.event + ". ";
  Point corner;
  Point size;
  for (std::size_t i = 0; i < scene.panels.size(); ++i) {
    if (i % panels_in_a_row == 0) corner = {0, size.y};
    const PanelSvg panel(scene.panels[i]);
    body += fmt::format(R"svg(<g transform="translate({:.0f} {:.0f})">{}</g>)svg", corner.x, corner.y,
                        fmt::join(panel.elements, ""));
    corner.x += panel.size.x;
    size = {std::max(size.x, corner.x), std::max(size.y, corner.y + panel.size.y)};
    caption += scene.panels[i].caption + ' ';
  }
  for (const std::string& line : wrapped(caption, size.x - 2 * panel_margin)) {
    size.y += line_height;
    body += label_at({panel_margin, size.y - 5}, 10.5F, line);
  }
  return opening_of(size) + body + "</svg>\n";
}

}  // namespace metahill
