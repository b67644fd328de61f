#include "learners/perceptron/associators.hpp"

#include <algorithm>
#include <array>

namespace metahill {
namespace {

/// Each layer's fields: its weights V and W, and its activity.
constexpr std::array<std::array<std::string_view, 3>, 4> layer_fields{{
    {"associator inputs", "associator coupling", "associators"},
    {"layer 2 inputs", "layer 2 coupling", "layer 2"},
    {"layer 3 inputs", "layer 3 coupling", "layer 3"},
    {"layer 4 inputs", "layer 4 coupling", "layer 4"},
}};

/// Normal weights that give sums of deviation `gain`, where every input is 1 or -1.
void draw_normal(LinearUnits& units, float gain, Random& random) {
  for (std::size_t i = 0; i < units.size(); ++i) {
    const float deviation = gain / sqrt(static_cast<float>(units.size()));
    std::ranges::generate(units.row(i), [&] { return deviation * random.normal(); });
  }
}

/// sums += units' weights . activity; nothing if there are no such units.
void add_input(std::span<float> sums, LinearUnits& units, std::span<const float> activity) {
  units.respond(activity.first(sums.size()));
  add_scaled(sums.first(units.size()), 1.F, units.y());
}

}  // namespace

std::vector<Parameter> Associators::with_parameters(std::vector<Parameter> own) {
  own.insert(
      own.end(),
      {Parameter::integer("associators", 0, "fixed random threshold units between the senses and the outputs")
           .within(0, 2000)
           .preset("stream", 100),
       Parameter::integer("layers", 1, "how many layers of so many associators there are")
           .within(1, layer_fields.size())
           .unless("associators", 0.0),
       Parameter::real("coupling", 0, "g: the strength of fixed random connections within each layer")
           .within(0, 100)
           .preset("stream", 1)
           .unless("associators", 0.0),
       Parameter::real("back_coupling", 0, "the same for connections from the last layer back to the first")
           .within(0, 100)
           .unless("associators", 0.0)});
  return own;
}

Associators::Associators(const Parameters& parameters, std::size_t senses)
    : n_(parameters.integer("associators")),
      coupling_(parameters.real("coupling")),
      back_coupling_(parameters.real("back_coupling")),
      b_(back_coupling_ > 0 ? n_ : 0, n_) {
  for (int layer = 0; layer < parameters.integer("layers"); ++layer) {
    layers_.push_back({LinearUnits(n_, layer == 0 ? senses : n_ + 1), LinearUnits(coupling_ > 0 ? n_ : 0, n_),
                       std::vector<float>(n_ + 1, 1)});
  }
}

void Associators::draw(Random& random) {
  constexpr float of_deviation_one = std::numbers::sqrt3_v<float>;
  for (std::size_t i = 0; i < n_; ++i)
    random.fill_uniform(layers_[0].v.row(i), -of_deviation_one, of_deviation_one);
  for (Layer& layer : std::span(layers_).subspan(1)) draw_normal(layer.v, 1, random);
  for (Layer& layer : layers_) draw_normal(layer.w, coupling_, random);
  draw_normal(b_, back_coupling_, random);
}

std::span<const float> Associators::respond(std::span<const float> x) {
  for (Layer& layer : layers_) {
    layer.v.respond(x);
    const std::span<float> sums = layer.v.y();
    add_input(sums, layer.w, layer.a);
    if (&layer == &layers_.front()) add_input(sums, b_, layers_.back().a);
    for (std::size_t i = 0; i < n_; ++i) layer.a[i] = sums[i] > 0 ? 1 : -1;
    x = layer.a;
  }
  return x;
}

void Associators::fields(Fields& visit) {
  for (std::size_t l = 0; l < layers_.size(); ++l) {
    const std::array<std::string_view, 3>& names = layer_fields.at(l);
    layers_[l].v.show([&](auto& v) { visit.activity(names[0], v); });
    layers_[l].w.show([&](auto& w) { visit.activity(names[1], w); });
    visit.activity(names[2], layers_[l].a);
  }
  if (b_.size() > 0) b_.show([&](auto& b) { visit.activity("back-loop", b); });
}

}  // namespace metahill
