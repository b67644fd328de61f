#include <fmt/format.h>

#include "apps/study_options.hpp"
#include "apps/trained_arm.hpp"
#include "metahill/prose/summary_text.hpp"
#include "metahill/report/gallery.hpp"
#include "metahill/report/svg.hpp"
#include "metahill/study/load.hpp"
#include "metahill/support/installation.hpp"

namespace metahill::cli {
namespace {

class Reproduce final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.repeated("claims", wanted_,
                       "Sources or studies, such as ackley or ackley/figures; by default all");
    arguments.optional("--out", out_, "Holds each study's results, and gallery.html");
    arguments.integer("--threads", options_.threads, 1, 1024, "By default, one for each core");
    arguments.flag("--list", list_, "Only name them");
    arguments.flag("--no-report", no_report_, "Do not write the gallery");
  }

  int run() override {
    std::vector<std::filesystem::path> folders;
    std::map<std::string, int> counts;
    for (const std::string& name : chosen()) {
      const Plan plan = load_study(papers() / (name + ".yaml"));
      fmt::print("{}: {}\n", name, plan.title);
      if (list_) continue;
      run_in_view(plan, folders.emplace_back(std::filesystem::path(out_) / name), options_);
      const Results results(folders.back());
      const std::vector<Verdict> verdicts = judge(Analysis(results));
      fmt::print("{}\n", verdicts_text(verdicts));
      std::fflush(stdout);
      for (const Verdict& verdict : verdicts)
        ++counts[verdict.holds ? "hold" : verdict.fails() ? "fail" : "miss"];
    }
    if (list_) return exit_done;
    fmt::print("{} claims hold, {} are known misses, {} fail.\n", counts["hold"], counts["miss"],
               counts["fail"]);
    const std::filesystem::path gallery = std::filesystem::path(out_) / "gallery.html";
    if (!no_report_) {
      write_gallery(folders, kinematics_figures(folders), gallery);
      fmt::print("Gallery: {}\n", gallery.string());
    }
    return counts["fail"] > 0 ? exit_failed : exit_done;
  }

 private:
  static std::filesystem::path papers() { return share_folder() / "studies/papers"; }

  /// Ackley's Figures 2 and 3 come from `metahill ik`, not from a study.
  [[nodiscard]] std::multimap<std::filesystem::path, Drawing> kinematics_figures(
      const std::vector<std::filesystem::path>& folders) const {
    const std::filesystem::path folder = std::filesystem::path(out_) / "ackley/figures";
    if (std::ranges::count(folders, folder) == 0) return {};
    const TrainedArm arm({}, "", {});
    const auto figure = [&](const char* caption, const std::vector<float>& target,
                            std::vector<float> degrees) {
      for (float& angle : degrees) angle *= pi / 180;
      const IkOptions options{.gain = 0.06F, .restarts = 0, .start = degrees};
      const IkAnswer answer = arm.solver().solve(target, target.size(), options).front();
      return std::pair{
          folder, Drawing{fmt::format("{}: {}, error {:.2f}", caption, name_of(answer.ending), answer.error),
                          to_svg(arm.solver().strobe(target, options))}};
    };
    return {figure("Figure 2, a logarithmic strobe", {-1.2F, 1, -1.2F, 2}, {20, 150, 150, 140, 150}),
            figure("Figure 3, a kink", {2.8F, 2.2F}, {150, 30, 40, 60, 170})};
  }

  [[nodiscard]] Texts chosen() const {
    Texts all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(papers())) {
      if (entry.path().extension() == ".yaml")
        all.push_back(entry.path().lexically_relative(papers()).replace_extension());
    }
    std::ranges::sort(all);
    const auto names = [](const std::string& word, const std::string& study) {
      return ("/" + study + "/").find("/" + word + "/") != std::string::npos;
    };
    for (const std::string& word : wanted_) {
      if (std::ranges::any_of(all, [&](const auto& study) { return names(word, study); })) continue;
      throw InputError(fmt::format("there is no claim '{}'; {}", word, suggest(word, all)));
    }
    std::erase_if(all, [&](const std::string& study) {
      return !wanted_.empty() &&
             std::ranges::none_of(wanted_, [&](const auto& word) { return names(word, study); });
    });
    return all;
  }

  Texts wanted_;
  std::string out_ = "results/reproduce";
  RunOptions options_;
  bool list_ = false, no_report_ = false;
};

const Registered<Reproduce> reproduce_command("reproduce", "Run the published claims");

}  // namespace
}  // namespace metahill::cli
