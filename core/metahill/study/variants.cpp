#include "metahill/study/variants.hpp"

#include <set>

#include <fmt/format.h>

namespace metahill {
namespace {

/// With every axis, whether read or not.
Variant whole_variant(const std::vector<Axis>& axes, std::vector<Setting> swept) {
  Variant variant{std::move(swept)};
  for (const Axis& axis : axes) {
    if (axis.kind == Axis::Kind::tune) {
      variant.tuned.push_back(axis);
      continue;
    }
    const Setting& setting = axis.kind == Axis::Kind::fixed
                                 ? axis.values.front()
                                 : *std::ranges::find(variant.swept, axis.parameter, &Setting::parameter);
    if (axis.is_length) {
      variant.length = setting;
    } else {
      variant.given.values[axis.parameter] = setting.value;
    }
  }
  return variant;
}

void drop(const Axis& axis, Variant& variant) {
  const auto is_it = [&](const auto& other) { return other.parameter == axis.parameter; };
  std::erase_if(variant.swept, is_it);
  std::erase_if(variant.tuned, is_it);
  variant.given.values.erase(axis.parameter);
  if (axis.is_length) variant.length.reset();
}

}  // namespace

std::string why_unread(const Axis& axis, const Variant& variant, const std::vector<Parameter>& declared,
                       const World* world, const std::string& user) {
  const std::string world_kind = world != nullptr ? world->kind : "";
  const Parameter* found = find_parameter(declared, axis.parameter);
  if (found == nullptr) return user + " does not use it";
  if (found->conditions.empty() && found->is_read_on == nullptr) return "";
  // Writing out a default, as the resolved study does, deserves no warning.
  const Value fallback = with_defaults({}, {*found}, world_kind).at(axis.parameter);
  if (axis.kind == Axis::Kind::fixed && axis.values.front().value == fallback) return "";

  const Parameters values = with_defaults(variant.given, declared, world_kind);
  const auto is_tuned = [&](const Parameter::Condition& condition) {
    return std::ranges::count(variant.tuned, condition.parameter, &Axis::parameter) > 0;
  };
  if (world != nullptr && found->is_read_on != nullptr && !found->is_read_on(world->offer, values) &&
      std::ranges::none_of(found->conditions, is_tuned))
    return user + " does not use it";
  Parameter parameter = *found;
  for (const Parameter::Condition& condition : found->conditions) {
    parameter.conditions = {condition};
    Parameters tried = values;
    bool read = parameter.is_read_with(tried);
    const auto tuned = std::ranges::find(variant.tuned, condition.parameter, &Axis::parameter);
    for (std::size_t i = 0; tuned != variant.tuned.end() && i < tuned->values.size(); ++i) {
      tried.values[condition.parameter] = tuned->values[i].value;
      read = read || parameter.is_read_with(tried);
    }
    if (!read) {
      return fmt::format("{} does not use it with `{}: {}`", user, condition.parameter,
                         to_text(tried.at(condition.parameter)));
    }
  }
  return "";
}

std::vector<Variant> Expander::variants_of(const std::vector<Axis>& axes, const WhyUnread& why_unread) {
  std::vector<Variant> variants;
  std::set<std::string> reduced;
  for (std::vector<Setting>& point : grid(axes, Axis::Kind::sweep)) {
    const Variant whole = whole_variant(axes, std::move(point));
    Variant variant = whole;
    for (const Axis& axis : axes) {
      const std::string why = why_unread(axis, whole);
      note(axis, why);
      if (!why.empty() && axis.kind != Axis::Kind::fixed) drop(axis, variant);
    }
    const bool is_new = reduced.insert(label_of(variant.swept)).second;
    if (is_new || variant.swept.size() == whole.swept.size()) variants.push_back(std::move(variant));
  }
  return variants;
}

void Expander::note(const Axis& axis, const std::string& why_unread) {
  // What `tune: all` adds has the whole block for its node, and nobody asked for it by name.
  if (axis.node->key != axis.parameter) return;
  const auto [place, is_new] = places_.emplace(axis.node, uses_.size());
  if (is_new) uses_.push_back({axis.node, axis.kind != Axis::Kind::fixed, why_unread});
  if (why_unread.empty()) uses_[place->second].why_unread.clear();
}

void Expander::report_unread(Mistakes& mistakes) const {
  for (const Use& use : uses_) {
    if (use.why_unread.empty()) continue;
    if (use.varies) {
      mistakes.add(*use.node, use.why_unread + ", so all of its values would give the same runs; remove it");
    } else {
      mistakes.warn(*use.node, use.why_unread + ", so it has no effect");
    }
  }
}

}  // namespace metahill
