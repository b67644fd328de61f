#pragma once

#include <string>
#include <vector>

#include "learners/common/dense_layer.hpp"
#include "metahill/api/fields.hpp"
#include "metahill/api/random.hpp"

namespace metahill::ppo {

struct Shape {
  std::size_t inputs, hidden_layers, hidden_units;
  Activation activation;
};

/// Room for a batch on its way through a network, a sample in each row. Networks of one shape may take turns
/// with it.
struct Batch {
  Batch(const Shape& shape, std::size_t rows)
      : x(rows, shape.inputs), hidden(shape.hidden_layers, {rows, shape.hidden_units}) {}

  Matrix x;
  std::vector<Matrix> hidden;  ///< the units' outputs; after `backward`, their errors
};

/// Hidden layers of tanh or ReLU units, then linear outputs.
class Network {
 public:
  Network(std::string name, const Shape& shape, std::size_t outputs);

  /// Orthogonal weights, scaled by sqrt(2) in the hidden layers and by `output_gain` in the last.
  void draw_weights(float output_gain, Random& random);

  /// y = f(batch.x), with a row for each output and a column for each sample.
  void forward(Batch& batch, Matrix& y) const;
  /// After `forward`, sets each layer's gradient, given dy, the loss's gradient with respect to y.
  void backward(Batch& batch, const Matrix& dy);

  void list_weights(std::vector<Trained*>& all);
  void fields(Fields& visit);

 private:
  std::string name_;
  Activation activation_;
  std::vector<DenseLayer> hidden_;
  OutputLayer output_;
};

/// Shows the values as weights, always with a unit in each column, and what Adam keeps of them as activity.
void show_trained(Fields& visit, const std::string& name, Trained& trained, bool unit_in_each_column = true);

}  // namespace metahill::ppo
