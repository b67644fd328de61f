#include "metahill/report/svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include <fmt/format.h>

namespace metahill {
namespace {

constexpr float panel_side = 250, panel_gap = 14, title_height = 22;
constexpr std::size_t panels_in_a_row = 4;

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

Canvas::Canvas(const Scene& scene) {
  Point corner{1, title_height};
  for (const Panel& panel : scene.panels) {
    if (!boxes_.empty() && boxes_.size() % panels_in_a_row == 0)
      corner = {1, size_.y + panel_gap + title_height};
    const Point span{panel.high.x - panel.low.x, panel.high.y - panel.low.y};
    const float to_scale = std::min(2 * panel_side / span.x, panel_side / span.y);
    const Point scale =
        panel.x_label.empty() ? Point{to_scale, to_scale} : Point{panel_side / span.x, panel_side / span.y};
    const Box& box = boxes_.emplace_back(Box{corner, {span.x * scale.x, span.y * scale.y}, panel.low, scale});
    const float width = std::max(box.size.x, 6.5F * static_cast<float>(panel.title.size()));
    size_ = {std::max(size_.x, corner.x + width + 1), std::max(size_.y, corner.y + box.size.y + 1)};
    corner.x += width + panel_gap;
  }
}

std::string Canvas::opening() const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
      R"(fill="none" stroke-width="1.2" stroke-linecap="round" font-family="sans-serif" text-anchor="middle">)",
      size_.x + 1, size_.y + 1);
}

std::string Canvas::place(std::size_t panel, Point point) const {
  const Point at = boxes_.at(panel).at(point);
  return fmt::format("{:.1f},{:.1f}", at.x, at.y);
}

std::string Canvas::element(const Box& box, const Shape& shape) {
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

std::vector<std::string> Canvas::elements(const Scene& scene) const {
  std::vector<std::string> all;
  for (std::size_t i = 0; i < std::min(boxes_.size(), scene.panels.size()); ++i) {
    const auto& [x, y] = boxes_[i].corner;
    // A nested svg clips to the panel.
    all.push_back(fmt::format(
        R"(<text x="{0:.0f}" y="{4:.0f}" font-size="12" text-anchor="start" fill="#57606a">{5}</text>)"
        R"(<rect x="{0:.0f}" y="{1:.0f}" width="{2:.0f}" height="{3:.0f}" rx="3" fill="#fff" stroke="#d8dee4"/>)"
        R"(<svg x="{0:.0f}" y="{1:.0f}" width="{2:.0f}" height="{3:.0f}" viewBox="{0:.0f} {1:.0f} {2:.0f} {3:.0f}">)",
        x, y, boxes_[i].size.x, boxes_[i].size.y, y - 7, escaped(scene.panels[i].title)));
    for (const Shape& shape : scene.panels[i].shapes) all.push_back(element(boxes_[i], shape));
    all.emplace_back("</svg>");
  }
  return all;
}

std::string to_svg(const Scene& scene) {
  const Canvas canvas(scene);
  std::string svg = canvas.opening();
  for (const std::string& element : canvas.elements(scene)) svg += element;
  return svg + "</svg>\n";
}

}  // namespace metahill
