#include <fmt/format.h>

#include "metahill/api/installation.hpp"
#include "metahill/report/report.hpp"
#include "metahill/stats/verdicts.hpp"
#include "metahill/study/load.hpp"
#include "study_options.hpp"

namespace metahill::cli {
namespace {

class Reproduce final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.repeated("claims", wanted_,
                       "Sources or studies, such as ackley or ackley/convergence; by default all");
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
      const std::vector<Verdict> verdicts = judge(results);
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
      write_gallery(folders, gallery);
      fmt::print("Gallery: {}\n", gallery.string());
    }
    return counts["fail"] > 0 ? exit_failed : exit_done;
  }

 private:
  static std::filesystem::path papers() { return share_folder() / "studies/papers"; }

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
