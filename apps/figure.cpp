
#include "metahill/report/figure.hpp"

#include "apps/command.hpp"

namespace metahill::cli {
namespace {

class Figure final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("dir", folder_, "A results folder");
    arguments.optional("--env", request_.environment, "Not needed if the study has one");
    arguments.optional("--learners", learners_, "Names, with commas between; by default all");
    arguments.optional("--kind", request_.kind,
                       "curve, evaluation, distribution, survival, matrix, sweep or tuning");
    arguments.real("--width", request_.width_mm, 40, 1000, "In millimetres; by default 85");
    arguments.required("-o,--out", file_, "A file that ends in .svg, .pdf or .png");
  }

  int run() override {
    const Results results(folder_);
    Texts names;
    for (const Entry& learner : results.plan().learners) names.push_back(learner.name);
    request_.learners = split_list(learners_, names);
    write_figure(Analysis(results), request_, file_);
    return exit_done;
  }

 private:
  std::string folder_, learners_, file_;
  FigureRequest request_;
};

const Registered<Figure> figure_command("figure", "Draw one figure for a paper");

}  // namespace
}  // namespace metahill::cli
