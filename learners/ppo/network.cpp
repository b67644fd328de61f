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

Network::Network(const std::string& name, const Shape& shape, std::size_t outputs) : relu_(shape.relu) {
  for (std::size_t i = 0; i <= shape.hidden_layers; ++i) {
    layers_.emplace_back(i == 0 ? shape.inputs : shape.hidden_units,
                         i == shape.hidden_layers ? outputs : shape.hidden_units);
    names_.push_back(fmt::format("{} {}", name, i + 1));
  }
}

void Network::draw_weights(float output_gain, Random& random) {
  for (DenseLayer& layer : layers_)
    draw_orthogonal(layer.w.values, &layer == &layers_.back() ? output_gain : std::numbers::sqrt2_v<float>,
                    random);
}

void Network::forward(Batch& batch, Matrix& y) const {
  const Matrix* below = &batch.x;
  for (std::size_t i = 0; i < batch.hidden.size(); below = &batch.hidden[i++]) {
    layers_[i].forward(*below, batch.hidden[i]);
    if (relu_) {
      for (Pack& h : batch.hidden[i].packs()) h = max(0.F, h);
    } else {
      for (Pack& h : batch.hidden[i].packs()) h = tanh(h);
    }
  }
  layers_.back().forward(*below, y);
}

void Network::backward(Batch& batch, const Matrix& dy) {
  const Matrix* error = &dy;
  for (std::size_t i = batch.hidden.size(); i > 0; --i) {
    layers_[i].find_gradient(batch.hidden[i - 1], *error);
    layers_[i].backward(*error, batch.error_below);
    const std::span<const Pack> h = batch.hidden[i - 1].packs();
    const std::span<Pack> dh = batch.error_below.packs();
    if (relu_) {
      for (std::size_t j = 0; j < h.size(); ++j) dh[j] = select(h[j] > 0.F, dh[j], 0.F);
    } else {
      for (std::size_t j = 0; j < h.size(); ++j) dh[j] *= fma(-h[j], h[j], 1.F);
    }
    std::swap(batch.error, batch.error_below);
    error = &batch.error;
  }
  layers_[0].find_gradient(batch.x, *error);
}

void Network::list_weights(std::vector<Trained*>& all) {
  for (DenseLayer& layer : layers_) all.insert(all.end(), {&layer.w, &layer.b});
}

void Network::fields(Fields& visit) {
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    show_trained(visit, names_[i] + " w", layers_[i].w);
    show_trained(visit, names_[i] + " b", layers_[i].b);
  }
}

void show_trained(Fields& visit, const std::string& name, Trained& trained) {
  const std::vector<std::string> units = numbered("", static_cast<int>(trained.values.columns()));
  trained.values.show([&](auto& values) { visit.weights(name, values, {.columns = units}); });
  trained.mean.show([&](auto& values) { visit.activity(name + ": Adam's m", values); });
  trained.mean_square.show([&](auto& values) { visit.activity(name + ": Adam's v", values); });
}

}  // namespace metahill::ppo
