#include "metahill/study/axes.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "metahill/simd/portable.hpp"
#include "metahill/study/grammar.hpp"
#include "metahill/study/limits.hpp"

namespace metahill {
namespace {

/// The values as a person would type them, so that names stay readable: 0.3, not 0.30000000000000004.
std::vector<Node> spaced(const Node& where, const Spacing& spacing, bool whole) {
  const auto [from, to, count, in_ratios] = spacing;
  std::vector<Node> nodes;
  const double span = to - from;
  for (int i = 0; i < count; ++i) {
    const double share = count == 1 ? 0 : static_cast<double>(i) / (count - 1);
    double value = in_ratios ? from * portable::pow(to / from, share) : from + share * span;
    if (whole) value = std::round(value);
    if (!in_ratios && std::abs(value) < 1e-12 * std::abs(span)) value = 0;
    std::string text = fmt::format("{:.12g}", value);
    // An inner value whose digits do not end keeps four, if that is fine beside the gap to the next.
    const double gap = in_ratios ? value * portable::log(to / from) / count : span / count;
    const bool endless = text.size() > 11 && !whole && i > 0 && i + 1 < count;
    if (endless && std::abs(gap) > 0.002 * std::abs(value)) text = fmt::format("{:.4g}", value);
    if (!nodes.empty() && nodes.back().text == text) continue;
    nodes.push_back({Node::Kind::scalar, where.key, where.line, std::move(text)});
  }
  return nodes;
}

/// `count` is for a range that gives none; 0 leaves it to the grammar.
std::optional<Spacing> spacing_in(const Node& node, int count, const ValueReader& reader) {
  const std::size_t before = reader.mistakes.count();
  const Parameters range = with_defaults(reader.section(node, grammar::range()), grammar::range());
  if (reader.mistakes.count() > before) return {};
  const auto refuse = [&](const std::string& why) {
    reader.mistakes.add(node, why);
    return std::nullopt;
  };
  const double from = std::get<double>(range.at("from"));
  const double to = std::get<double>(range.at("to"));
  const double step = std::copysign(std::get<double>(range.at("step")), to - from);
  const bool in_ratios = range.text("scale") == "log";
  if (in_ratios && (from <= 0 || to <= 0)) return refuse("a log range must start and end above 0");
  if (count == 0 || node.find("count") != nullptr) count = range.integer("count");
  if (step == 0) return Spacing{from, to, count, in_ratios};
  if (in_ratios || node.find("count") != nullptr)
    return refuse("`step` goes with neither `count` nor a log scale");
  const double steps = std::floor((to - from) / step + 1e-9);
  if (steps >= limits::axis_values)
    return refuse(fmt::format("it is past the limit of {} values", limits::axis_values));
  return Spacing{from, from + steps * step, static_cast<int>(steps) + 1};
}

/// Gives the axis the values of its spacing if it has one, or else those listed.
Axis with_values(Axis axis, std::vector<Node> nodes, const Parameter& parameter, const ValueReader& reader) {
  if (axis.spacing) nodes = spaced(*axis.node, *axis.spacing, parameter.type == Parameter::Type::integer);
  const std::size_t before = reader.mistakes.count();
  std::set<std::string> seen;
  axis.values.clear();
  for (const Node& item : nodes) {
    std::optional<Value> value = reader.value(item, parameter);
    if (!value) continue;
    const std::string label = parameter.type == Parameter::Type::file ? item.text : to_text(*value);
    if (!seen.insert(label).second && axis.zip.empty()) {
      reader.mistakes.add(*axis.node, fmt::format("the value {} is listed twice; keep one", label));
    }
    axis.values.push_back({parameter.name, std::move(*value), label});
  }
  if (reader.mistakes.count() > before) axis.values.clear();
  return axis;
}

}  // namespace

std::vector<std::vector<const Axis*>> zipped(const std::vector<Axis>& axes, Axis::Kind kind) {
  std::vector<std::vector<const Axis*>> groups;
  for (const Axis& axis : axes) {
    if (axis.kind != kind) continue;
    const auto mates = std::ranges::find(groups, axis.zip, [](const auto& group) { return group[0]->zip; });
    (axis.zip.empty() || mates == groups.end() ? groups.emplace_back() : *mates).push_back(&axis);
  }
  return groups;
}

Axis automatic_axis(Axis axis, const Parameter& parameter, Resolution resolution, const ValueReader& reader) {
  axis.automatic = true;
  axis.spacing.reset();
  Texts words = parameter.type == Parameter::Type::flag ? Texts{"false", "true"} : parameter.choices;
  std::vector<Node> nodes;
  for (std::string& word : words)
    nodes.push_back({Node::Kind::scalar, parameter.name, axis.node->line, std::move(word)});
  if (const auto range = parameter.worth_tuning; range && nodes.empty()) {
    const bool fine = axis.kind == Axis::Kind::tune && resolution.fine > 0;
    axis.spacing = {range->low, range->high, fine ? resolution.fine : resolution.points, range->low > 0};
  } else if (nodes.empty()) {
    reader.mistakes.add(*axis.node, "it declares no range worth tuning; list the values, as {tune: [...]}");
  }
  return with_values(std::move(axis), std::move(nodes), parameter, reader);
}

Axis read_axis(const Node& node, const Parameter& parameter, Resolution resolution,
               const ValueReader& reader) {
  Axis axis{.parameter = parameter.name, .node = &node};
  const bool is_text = !node.text.empty() && node.find("tune") == nullptr;
  if (node.kind != Node::Kind::map ||
      ((parameter.type == Parameter::Type::map || is_text) && node.find("sweep") == nullptr))
    return with_values(std::move(axis), {node}, parameter, reader);
  const std::vector keys{Parameter::text("zip", "", "")};
  axis.zip = with_defaults(reader.section(node, keys, {"sweep", "tune"}), keys).text("zip");
  const Node* sweep = node.find("sweep");
  const Node* given = sweep != nullptr ? sweep : node.find("tune");
  axis.kind = sweep != nullptr ? Axis::Kind::sweep : Axis::Kind::tune;
  if (given == nullptr || (sweep != nullptr && node.find("tune") != nullptr)) {
    reader.mistakes.add(node, "give a value, or one of {sweep: [...]} and {tune: [...]}");
    return axis;
  }
  if (given->text == "auto") return automatic_axis(std::move(axis), parameter, resolution, reader);
  if (given->kind == Node::Kind::map) {
    axis.spacing = spacing_in(*given, sweep != nullptr ? 0 : resolution.fine, reader);
    return with_values(std::move(axis), {}, parameter, reader);
  }
  if (given->items.empty()) {
    reader.mistakes.add(
        node, fmt::format("`{}` needs a list of values, a range {{from, to, count}}, or auto", given->key));
  }
  return with_values(std::move(axis), given->items, parameter, reader);
}

void check_zips(const std::vector<Axis>& axes, Mistakes& mistakes) {
  for (const Axis& axis : axes) {
    if (axis.zip.empty() || axis.values.empty()) continue;
    const Axis& first = *std::ranges::find(axes, axis.zip, &Axis::zip);
    if (std::ranges::count(axes, axis.zip, &Axis::zip) == 1) {
      mistakes.add(*axis.node,
                   fmt::format("no other parameter here has `zip: {}`; give it a mate", axis.zip));
    } else if (first.kind != axis.kind) {
      mistakes.add(*axis.node, "a sweep and a tuning grid cannot be zipped together");
    } else if (!first.values.empty() && first.values.size() != axis.values.size()) {
      mistakes.add(*axis.node, fmt::format("it has {} values, but `{}`, with which it is zipped, has {}",
                                           axis.values.size(), first.parameter, first.values.size()));
    }
  }
}

double grid_size(const std::vector<Axis>& axes, Axis::Kind kind) {
  double size = 1;
  for (const auto& group : zipped(axes, kind)) size *= static_cast<double>(group[0]->values.size());
  return size;
}

std::vector<std::vector<Setting>> grid(const std::vector<Axis>& axes, Axis::Kind kind) {
  std::vector<std::vector<Setting>> points(1);
  for (const auto& group : zipped(axes, kind)) {
    for (const std::vector<Setting>& start : std::exchange(points, {})) {
      for (std::size_t i = 0; i < group[0]->values.size(); ++i) {
        std::vector<Setting>& point = points.emplace_back(start);
        for (const Axis* axis : group) point.push_back(axis->values[i]);
      }
    }
  }
  return points;
}

}  // namespace metahill
