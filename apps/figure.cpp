#include "metahill/report/figure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/command.hpp"

namespace metahill::cli {
namespace {

class Figure final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("dir", folder_, "A results folder");
    arguments.optional("--env", request_.environment, "Not needed if the study has one");
    arguments.optional("--learners", learners_, "Names, with commas between; by default all");
    arguments.optional(
        "--kind", request_.kind,
        "curve (the default), evaluation, distribution, survival, matrix, confusion, sweep or tuning");
    arguments.optional("--metric", request_.metric,
                       "What is drawn; by default the headline metric, or its series");
    arguments.optional("--x", request_.parameter, "A swept or tuned parameter, for the x axis");
    arguments.optional("--x-range", request_.x_range, "LOW:HIGH, of which either may be left out");
    arguments.optional("--y-range", request_.y_range, "Likewise");
    arguments.optional("--x-title", request_.x_title, "In place of the axis's own");
    arguments.optional("--y-title", request_.y_title, "Likewise");
    arguments.optional("--scale", request_.scale, "Of the measured values: auto, linear or log");
    arguments.real("--width", request_.width_mm, 40, 1000, "In millimetres; by default 85");
    arguments.required("-o,--out", file_, "A file that ends in .svg, .pdf or .png");
  }

  int run() override {
    const Results results(folder_);
    Texts names;
    for (const Entry& learner : results.plan().learners) names.push_back(learner.name);
    request_.learners = split_list(learners_, names);
    const Texts notes = write_figure(Analysis(results), request_, file_);
    if (!notes.empty()) fmt::print("For its caption: {}\n", fmt::join(notes, " "));
    return exit_done;
  }

 private:
  std::string folder_, learners_, file_;
  FigureRequest request_;
};

const Registered<Figure> figure_command("figure", "Draw one figure for a paper");

}  // namespace
}  // namespace metahill::cli
