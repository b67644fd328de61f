#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "apps/command.hpp"
#include "apps/trained_arm.hpp"
#include "envs/table/table.hpp"
#include "metahill/export/table_writer.hpp"
#include "metahill/report/svg.hpp"
#include "metahill/support/numbers.hpp"
#include "metahill/support/output_file.hpp"

namespace metahill::cli {
namespace {

class Ik final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional("--target", target_,
                       "x,y for the tip; x,y,x,y for an arrow's head and tail; or go on, for further joints");
    arguments.optional("--targets", file_, "A CSV with one such target in each row");
    arguments.optional("--start", start_, "The first posture, in degrees; by default a random one");
    arguments.real("--tolerance", tolerance_, 1e-5, 100, "By default 0.01");
    arguments.real("--gain", gain_, 0, 100,
                   "The paper's fixed k; by default each step is scaled to the error");
    arguments.integer("--iterations", options_.iterations, 1, 1'000'000, "Of one attempt; by default 256");
    arguments.integer("--restarts", options_.restarts, 0, 10'000, "After a kink; by default 50");
    arguments.flag("--network-errors", options_.errors_from_network,
                   "Take errors from the network, as the paper does, not from the arm");
    arguments.integer("--seed", seed_, 0, 1'000'000'000, "For training and random starts");
    arguments.repeated("--set", settings_, "KEY=VALUE for the trunk, such as joints=7");
    arguments.integer("--practice", practice_, 32, 1'000'000'000, "Training samples; by default 1,000,000");
    arguments.optional("--load", load_, "A network from --save, in place of training");
    arguments.optional("--save", save_, "Write the network to this file");
    arguments.optional("--svg", svg_,
                       "Draw the first attempt at the first target, after 1, 2, 4, ... iterations");
  }

  int run() override {
    if (target_.empty() == file_.empty() && (save_.empty() || !target_.empty()))
      throw InputError("give one of --target and --targets");
    std::vector<float> targets = numbers("--target", target_);
    std::size_t width = targets.size();
    if (!file_.empty()) std::tie(targets, width) = read_targets();
    for (const std::string& output : {save_, svg_}) {
      if (!output.empty()) require_writable(output);
    }
    const TrainedArm arm(settings_, load_, {.samples = practice_, .seed = static_cast<std::uint64_t>(seed_)});
    if (!save_.empty()) write_output(save_, network_text(arm.network, arm.body()));
    if (targets.empty()) return exit_done;
    settle_options(arm.body(), width);
    const std::vector<IkAnswer> answers = arm.solver().solve(targets, width, options_);
    print(answers, arm.body());
    if (!svg_.empty())
      write_output(svg_, to_svg(arm.solver().strobe(std::span(targets).first(width), options_)));
    const auto solved = std::ranges::count(answers, IkAnswer::Ending::solved, &IkAnswer::ending);
    if (solved == std::ssize(answers)) return exit_done;
    spdlog::warn("{} of {} targets are not solved; see the column `verdict`", std::ssize(answers) - solved,
                 answers.size());
    return exit_failed;
  }

 private:
  static std::vector<float> numbers(const char* option, const std::string& text) {
    std::vector<float> values;
    for (const std::string& word : split_list(text)) {
      const std::optional<double> value = parse_number(word);
      if (!value || std::abs(*value) > 1e6)
        throw InputError(fmt::format("{}: '{}' is not a number from -1e6 to 1e6", option, word));
      values.push_back(static_cast<float>(*value));
    }
    return values;
  }

  [[nodiscard]] std::pair<std::vector<float>, std::size_t> read_targets() const {
    table::Numbers read = table::read_numbers(file_, {});
    if (read.names == Texts{"y", "x"} || read.names == Texts{"Y", "X"}) {
      for (std::size_t i = 0; i < read.values.size(); i += 2) std::swap(read.values[i], read.values[i + 1]);
      return {read.values, 2};
    }
    const bool named =
        std::ranges::any_of(read.names, [](const std::string& name) { return name == "x" || name == "X"; });
    if (named && read.names.front() != "x" && read.names.front() != "X") {
      throw InputError(fmt::format("{}: the columns are {}; a target starts with the tip's x and y", file_,
                                   fmt::join(read.names, ", ")));
    }
    return {read.values, read.names.size()};
  }

  void settle_options(const Body& body, std::size_t width) {
    if (width % 2 != 0 || width > body.configuration.size()) {
      throw InputError(
          fmt::format("a target has {} values; give x, y for the tip and then for up to {} more joints",
                      width, body.low.size()));
    }
    options_.tolerance = static_cast<float>(tolerance_);
    options_.gain = static_cast<float>(gain_);
    options_.seed = seed_;
    options_.start = numbers("--start", start_);
    bool legal = options_.start.empty() || options_.start.size() == body.low.size();
    for (float& angle : options_.start) {
      angle *= pi / 180;
      legal = legal && angle >= body.low[0] && angle <= body.high[0];
    }
    if (!legal)
      throw InputError(fmt::format("--start: give {} angles from {:.4g} to {:.4g} degrees", body.low.size(),
                                   body.low[0] * 180 / pi, body.high[0] * 180 / pi));
  }

  static void print(const std::vector<IkAnswer>& answers, const Body& body) {
    Texts columns{"target", "verdict", "error", "iterations", "kinks"};
    std::ranges::copy(numbered("degrees_", static_cast<int>(body.low.size())), std::back_inserter(columns));
    TableWriter out(stdout, TableFormat::csv);
    out.begin(columns);
    std::int64_t number = 0;
    for (const IkAnswer& answer : answers) {
      std::vector<TableWriter::Item> row{++number, name_of(answer.ending), answer.error,
                                         std::int64_t{answer.iterations}, std::int64_t{answer.kinks}};
      for (const float angle : answer.pose) row.emplace_back(std::round(angle * 180e4F / pi) / 1e4F);
      out.row(row);
    }
    out.end();
  }

  std::string target_, file_, start_, load_, save_, svg_;
  Texts settings_;
  IkOptions options_;
  double tolerance_ = 0.01, gain_ = 0;
  int seed_ = 0, practice_ = 1'000'000;
};

const Registered<Ik> ik_command("ik", "Inverse kinematics through ALVIS's learned network");

}  // namespace
}  // namespace metahill::cli
