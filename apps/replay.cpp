#include <fmt/format.h>

#include "apps/cell_options.hpp"
#include "metahill/report/episode.hpp"
#include "metahill/support/files.hpp"
#include "metahill/support/numbers.hpp"

namespace metahill::cli {
namespace {

class Replay final : public Command {
 public:
  void declare(Arguments& arguments) override {
    cell_.declare(arguments);
    arguments.integer("--seed", seed_, 1, 1'000'000, "The run; by default 1");
    arguments.optional("--episode", episode_, "A number from 1, last, longest, or all");
    arguments.optional("--format", format_, "html, svg, csv or pdn; by default the file's ending, else csv");
    arguments.optional("--steps", steps_, "For svg: steps to lay over each other, such as 1,2,4,8");
    arguments.optional("-o,--out", file_, "By default standard output");
  }

  int run() override {
    if (format_.empty()) format_ = file_.empty() ? "csv" : file_.substr(file_.rfind('.') + 1);
    if (!steps_.empty() && format_ != "svg") throw InputError("--steps is only for svg");
    const Results results(cell_.folder);
    const EpisodeView view(results, cell_.index_in(results), seed_, episode_);
    const std::string text = rendered(view);
    if (file_.empty()) fmt::print("{}", text);
    // Unlike a picture or a table, a person's game cannot be made again.
    if (format_ == "pdn" && std::filesystem::is_regular_file(file_) && !text.starts_with(read_file(file_)))
      throw InputError(
          fmt::format("{} holds other games, and is left alone; give another name, or remove it", file_));
    if (!file_.empty()) results.write_output(file_, text);
    return exit_done;
  }

 private:
  [[nodiscard]] std::string rendered(const EpisodeView& view) const {
    if (format_ == "html") return view.html();
    if (format_ == "pdn") return view.transcript();
    if (format_ == "svg") return view.svg(steps());
    if (format_ != "csv")
      throw InputError(fmt::format("there is no format '{}'; {}", format_,
                                   suggest(format_, Texts{"html", "svg", "csv", "pdn"})));
    TableWriter out(file_.empty() ? stdout : nullptr, TableFormat::csv);
    view.write_steps(out);
    return out.unwritten();
  }

  [[nodiscard]] std::vector<int> steps() const {
    std::vector<int> all;
    for (const std::string& word : split_list(steps_)) {
      const double step = parse_number(word).value_or(-1);
      if (step < 0 || step > 1e8) throw InputError(fmt::format("--steps: '{}' is not a step's number", word));
      all.push_back(static_cast<int>(step));
    }
    return all;
  }

  CellOptions cell_;
  std::string episode_ = "last", format_, steps_, file_;
  int seed_ = 1;
};

const Registered<Replay> replay_command("replay", "Show one episode of one run");

}  // namespace
}  // namespace metahill::cli
