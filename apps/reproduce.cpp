#include <fmt/format.h>

#include "apps/study_options.hpp"
#include "apps/trained_arm.hpp"
#include "metahill/prose/summary_text.hpp"
#include "metahill/report/gallery.hpp"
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
    std::vector<GallerySource> sources = chosen();
    for (GallerySource& source : sources) {
      for (GallerySource::Study& study : source.studies) reproduce(study);
    }
    if (list_) return exit_done;
    fmt::print("{} claims hold, {} are known misses, {} fail.\n", holding_, missed_, failing_);
    if (no_report_)
      std::filesystem::remove(std::filesystem::path(out_) / "gallery.html");  // it shows other runs
    if (!no_report_) fmt::print("Gallery: {}\n", write_gallery(sources, out_).string());
    return failing_ > 0 ? exit_failed : exit_done;
  }

 private:
  static std::filesystem::path papers() { return share_folder() / "studies/papers"; }

  void reproduce(GallerySource::Study& study) {
    const Plan plan = load_study(papers() / (study.name + ".yaml"));
    fmt::print("{}: {}\n", study.name, plan.title);
    if (list_) return;
    const std::filesystem::path folder = std::filesystem::path(out_) / study.name;
    run_in_view(plan, folder, options_);
    const Results results(folder);
    const std::vector<Verdict> verdicts = judge(Analysis(results));
    fmt::print("{}\n", verdicts_text(verdicts));
    std::fflush(stdout);
    for (const Verdict& verdict : verdicts)
      ++(verdict.holds ? holding_ : verdict.fails() ? failing_ : missed_);
    if (study.name == "ackley/figures" && !no_report_) study.drawings = kinematics_figures();
  }

  /// Ackley's Figures 2 and 3 come from `metahill ik`, not from a study.
  [[nodiscard]] static std::vector<std::pair<std::string, Scene>> kinematics_figures() {
    const TrainedArm arm({}, "", {});
    const auto figure = [&](const char* title, const std::vector<float>& target, std::vector<float> degrees) {
      for (float& angle : degrees) angle *= pi / 180;
      const IkOptions options{.gain = 0.06F, .restarts = 0, .start = degrees};
      const IkAnswer answer = arm.solver().solve(target, target.size(), options).front();
      return std::pair{fmt::format("{}: {}, error {:.2f}", title, name_of(answer.ending), answer.error),
                       arm.solver().strobe(target, options)};
    };
    return {figure("Figure 2, a logarithmic strobe", {-1.2F, 1, -1.2F, 2}, {20, 150, 150, 140, 150}),
            figure("Figure 3, a kink", {2.8F, 2.2F}, {150, 30, 40, 60, 170})};
  }

  [[nodiscard]] std::vector<GallerySource> chosen() const {
    const auto names = [](const std::string& word, const std::string& study) {
      return ("/" + study + "/").find("/" + word + "/") != std::string::npos;
    };
    std::vector<GallerySource> sources = gallery_contents(papers());
    Texts all;
    for (GallerySource& source : sources) {
      for (const GallerySource::Study& study : source.studies) all.push_back(study.name);
      std::erase_if(source.studies, [&](const GallerySource::Study& study) {
        return !wanted_.empty() &&
               std::ranges::none_of(wanted_, [&](const auto& word) { return names(word, study.name); });
      });
    }
    for (const std::string& word : wanted_) {
      if (std::ranges::any_of(all, [&](const auto& study) { return names(word, study); })) continue;
      throw InputError(fmt::format("there is no claim '{}'; {}", word, suggest(word, all)));
    }
    return sources;
  }

  Texts wanted_;
  std::string out_ = "results/reproduce";
  RunOptions options_;
  bool list_ = false, no_report_ = false;
  int holding_ = 0, missed_ = 0, failing_ = 0;
};

const Registered<Reproduce> reproduce_command("reproduce", "Run the published claims");

}  // namespace
}  // namespace metahill::cli
