// W4 perceptron with mlpack. Its rule is the multi-class one, not one-vs-rest, and it does not shuffle.
// Options: --csv FILE [--epochs 50]
#include <mlpack/core.hpp>
#include <mlpack/methods/perceptron.hpp>

#include "common.hpp"

int main(int argc, char** argv) {
  const Options options{argc, argv};
  const int epochs = options.number("--epochs", 50);
  arma::fmat x;
  arma::field<std::string> header;
  if (!x.load(arma::csv_name(options.text("--csv", ""), header, arma::csv_opts::trans))) {
    std::fputs("--csv must name a file written by w4_table.py\n", stderr);
    return 2;
  }
  const auto labels = arma::conv_to<arma::Row<std::size_t>>::from(x.tail_rows(1));
  x.shed_row(x.n_rows - 1);

  using Model = mlpack::Perceptron<mlpack::SimpleWeightUpdate, mlpack::ZeroInitialization, arma::fmat>;
  const Stopwatch watch;
  Model model(x, labels, labels.max() + 1, epochs);
  const double seconds = watch.seconds();

  arma::Row<std::size_t> predicted;
  model.Classify(x, predicted);
  report(mlpack::util::GetVersion(), "perceptron", x.n_cols * epochs, "presentations", seconds,
         {{"train_accuracy", 1.0 * arma::accu(predicted == labels) / x.n_cols}});
}
