#include "learners/ppo/network.hpp"

#include <fmt/format.h>

#include "metahill/api/channels.hpp"

namespace metahill::ppo {
namespace {

/// Normal rows, made orthogonal and of length `gain` by Gram and Schmidt's method. There must be no more rows
/// than columns.
void draw_orthogonal_rows(Matrix& w, float gain, Random& random) {
  for (std::size_t i = 0; i < w.rows(); ++i) {
    const std::span<float> row = w.row(i);
    for (float& value : row) value = random.normal();
    for (std::size_t above = 0; above < i; ++above)
      add_scaled(row, -dot(row, w.row(above)) / square(gain), w.row(above));
    const float scale = gain / sqrt(dot(row, row));
    for (float& value : row) value *= scale;
  }
}

void draw_orthogonal(Matrix& w, float gain, Random& random) {
  if (w.rows() <= w.columns()) return draw_orthogonal_rows(w, gain, random);
  Matrix columns(w.columns(), w.rows());
  draw_orthogonal_rows(columns, gain, random);
  transpose(columns, w);
}

}  // namespace

Network::Network(std::string name, const Shape& shape, std::size_t outputs)
    : name_(std::move(name)), activation_(shape.activation), output_(shape.hidden_units, outputs) {
  for (std::size_t i = 0; i < shape.hidden_layers; ++i)
    hidden_.emplace_back(i == 0 ? shape.inputs : shape.hidden_units, shape.hidden_units);
}

void Network::draw_weights(float output_gain, Random& random) {
  for (DenseLayer& layer : hidden_) draw_orthogonal(layer.w.values, std::numbers::sqrt2_v<float>, random);
  draw_orthogonal(output_.w.values, output_gain, random);
}

void Network::forward(Batch& batch, Matrix& y) const {
  std::vector<Matrix>& h = batch.hidden;
  for (std::size_t i = 0; i < h.size(); ++i)
    hidden_[i].forward(i == 0 ? batch.x : h[i - 1], h[i], activation_);
  output_.forward(h.back(), y);
}

void Network::backward(Batch& batch, const Matrix& dy) {
  std::vector<Matrix>& h = batch.hidden;
  output_.find_gradient(h.back(), dy);
  output_.backward(dy, h.back(), activation_);
  for (std::size_t i = h.size() - 1; i > 0; --i) {
    hidden_[i].find_gradient(h[i - 1], h[i]);
    hidden_[i].backward(h[i], h[i - 1], activation_);
  }
  hidden_[0].find_gradient(batch.x, h[0]);
}

void Network::list_weights(std::vector<Trained*>& all) {
  for (DenseLayer& layer : hidden_) all.insert(all.end(), {&layer.w, &layer.b});
  all.insert(all.end(), {&output_.w, &output_.b});
}

void Network::fields(Fields& visit) {
  int number = 0;
  const auto show = [&](auto& layer, bool unit_in_each_column) {
    const std::string name = fmt::format("{} {}", name_, ++number);
    show_trained(visit, name + " w", layer.w, unit_in_each_column);
    show_trained(visit, name + " b", layer.b);
  };
  for (DenseLayer& layer : hidden_) show(layer, true);
  show(output_, false);
}

void show_trained(Fields& visit, const std::string& name, Trained& trained, bool unit_in_each_column) {
  const std::vector<std::string> units =
      numbered("", static_cast<int>(unit_in_each_column ? trained.values.columns() : trained.values.rows()));
  trained.values.show(unit_in_each_column,
                      [&](auto& values) { visit.weights(name, values, {.columns = units}); });
  trained.mean.show(unit_in_each_column, [&](auto& values) { visit.activity(name + ": Adam's m", values); });
  trained.mean_square.show(unit_in_each_column,
                           [&](auto& values) { visit.activity(name + ": Adam's v", values); });
}

}  // namespace metahill::ppo
