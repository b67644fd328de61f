#include "metahill/api/parameters.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace metahill {
namespace {

std::string spelled(bool value) { return value ? "true" : "false"; }
std::string spelled(double value) { return fmt::format("{}", value); }
std::string spelled(const std::string& value) { return value; }

template <class Item>
std::string spelled(const std::vector<Item>& items) {
  std::string text = "[";
  for (const Item& item : items) text += (&item == items.data() ? "" : ", ") + spelled(item);
  return text + "]";
}

template <class T>
const T& held_as(const Parameters& parameters, std::string_view name) {
  if (const T* value = std::get_if<T>(&parameters.at(name))) return *value;
  throw std::logic_error(
      fmt::format("parameter '{}' is read as another type than it was declared with", name));
}

}  // namespace

std::string to_text(const Value& value) {
  return std::visit([](const auto& held) { return spelled(held); }, value);
}

Parameter::Parameter(std::string its_name, Type its_type, Value its_default, std::string its_meaning)
    : name(std::move(its_name)),
      type(its_type),
      fallback(std::move(its_default)),
      meaning(std::move(its_meaning)) {}
Parameter::Parameter(const Parameter& other) = default;
Parameter::Parameter(Parameter&& other) noexcept = default;
Parameter& Parameter::operator=(const Parameter& other) = default;
Parameter& Parameter::operator=(Parameter&& other) noexcept = default;
Parameter::~Parameter() = default;

Parameter Parameter::flag(std::string name, bool fallback, std::string meaning) {
  return {std::move(name), Type::flag, fallback, std::move(meaning)};
}
Parameter Parameter::integer(std::string name, int fallback, std::string meaning) {
  return {std::move(name), Type::integer, static_cast<double>(fallback), std::move(meaning)};
}
Parameter Parameter::real(std::string name, double fallback, std::string meaning) {
  return {std::move(name), Type::real, fallback, std::move(meaning)};
}
Parameter Parameter::choice(std::string name, Texts choices, std::string meaning) {
  Parameter parameter{std::move(name), Type::choice, choices.at(0), std::move(meaning)};
  parameter.choices = std::move(choices);
  return parameter;
}
Parameter Parameter::text(std::string name, std::string fallback, std::string meaning) {
  return {std::move(name), Type::text, std::move(fallback), std::move(meaning)};
}
Parameter Parameter::file(std::string name, std::string meaning) {
  return {std::move(name), Type::file, std::string(), std::move(meaning)};
}
Parameter Parameter::reals(std::string name, Reals fallback, std::string meaning) {
  return {std::move(name), Type::reals, std::move(fallback), std::move(meaning)};
}
Parameter Parameter::texts(std::string name, Texts fallback, std::string meaning) {
  return {std::move(name), Type::texts, std::move(fallback), std::move(meaning)};
}
Parameter Parameter::rows(std::string name, Rows fallback, std::string meaning) {
  return {std::move(name), Type::rows, std::move(fallback), std::move(meaning)};
}
Parameter Parameter::map(std::string name, std::string meaning) {
  return {std::move(name), Type::map, std::string("{}"), std::move(meaning)};
}

Parameter&& Parameter::within(double low, double high) && {
  range = {low, high};
  return std::move(*this);
}
Parameter&& Parameter::tune(double low, double high) && {
  worth_tuning = {low, high};
  return std::move(*this);
}
Parameter&& Parameter::preset(const std::string& world_kind, Value value) && {
  presets[world_kind] = std::move(value);
  return std::move(*this);
}
Parameter&& Parameter::from(Origin where) && {
  origin = where;
  return std::move(*this);
}
Parameter&& Parameter::required() && {
  is_required = true;
  return std::move(*this);
}
Parameter&& Parameter::only_with(std::string other, std::vector<Value> values) && {
  conditions.push_back({std::move(other), std::move(values), true});
  return std::move(*this);
}
Parameter&& Parameter::only_where(bool (*holds)(const Offer&, const Parameters&)) && {
  is_read_on = holds;
  return std::move(*this);
}
Parameter&& Parameter::unless(std::string other, Value value) && {
  conditions.push_back({std::move(other), {std::move(value)}, false});
  return std::move(*this);
}

bool Parameter::is_read_with(const Parameters& others) const {
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    return (std::ranges::count(condition.values, others.at(condition.parameter)) > 0) == condition.has;
  });
}

const Value& Parameters::at(std::string_view name) const {
  const auto found = values.find(name);
  if (found == values.end())
    throw std::logic_error(fmt::format("parameter '{}' is read but not declared", name));
  return found->second;
}
bool Parameters::flag(std::string_view name) const { return held_as<bool>(*this, name); }
int Parameters::integer(std::string_view name) const {
  return static_cast<int>(held_as<double>(*this, name));
}
float Parameters::real(std::string_view name) const {
  return static_cast<float>(held_as<double>(*this, name));
}
const std::string& Parameters::text(std::string_view name) const { return held_as<std::string>(*this, name); }
const Reals& Parameters::reals(std::string_view name) const { return held_as<Reals>(*this, name); }
const Texts& Parameters::texts(std::string_view name) const { return held_as<Texts>(*this, name); }
const Rows& Parameters::rows(std::string_view name) const { return held_as<Rows>(*this, name); }

Parameters with_defaults(Parameters given, const std::vector<Parameter>& declared,
                         const std::string& world_kind) {
  for (const Parameter& parameter : declared) {
    const auto preset = parameter.presets.find(world_kind);
    given.values.emplace(parameter.name,
                         preset == parameter.presets.end() ? parameter.fallback : preset->second);
  }
  return given;
}

}  // namespace metahill
