#include "apps/command.hpp"

#include <chrono>
#include <map>

#include <unistd.h>

#include "apps/study_options.hpp"
#include "metahill/api/host.hpp"
#include "metahill/report/report.hpp"
#include "metahill/results/store.hpp"
#include "metahill/results/versions.hpp"
#include "metahill/runner/tasks.hpp"
#include "metahill/study/limits.hpp"
#include "metahill/study/load.hpp"
#include "metahill/study/mistakes.hpp"
#include "metahill/support/files.hpp"
#include "python/bindings/bindings.hpp"

// What runs in a process of metahill's own, never in the user's interpreter.
namespace metahill::python {
namespace {

class Interpreter final : public Host {
 public:
  explicit Interpreter(Texts command) : command_(std::move(command)) {}

  [[nodiscard]] Texts command() const override { return command_; }

  const Script& load(const std::filesystem::path& path) override {
    if (const auto found = scripts_.find(path); found != scripts_.end()) return found->second;
    return scripts_[path] = in_python([&] {
             const nb::object found = nb::module_::import_("metahill._plugins").attr("load")(path);
             Script script{attribute<std::string>(found, "digest")};
             for (const nb::handle one : found.attr("learners"))
               script.factories.learners.push_back(learner_factory(one));
             for (const nb::handle one : found.attr("environments"))
               script.factories.environments.push_back(environment_factory(one));
             return script;
           });
  }

  int fork() override {
    const nb::gil_scoped_acquire gil;
    PyOS_BeforeFork();
    const int process = ::fork();
    const int cause = errno;
    process == 0 ? PyOS_AfterFork_Child() : PyOS_AfterFork_Parent();
    errno = cause;
    return process;
  }

  [[nodiscard]] std::function<void()> save_generators() override {
    const auto restore = in_python([] {
      return std::make_shared<Held>(
          nb::module_::import_("metahill._chance").attr("save_global_generators")());
    });
    return [restore] { in_python([&] { (**restore)(); }); };
  }

  [[nodiscard]] World describe_gymnasium(const Parameters& parameters) const override {
    return in_python([&] { return python::describe_gymnasium(source_by_id(parameters)); });
  }
  [[nodiscard]] std::unique_ptr<BasicEnvironment<float>> make_gymnasium(
      const EnvironmentSetup& setup) const override {
    return in_python([&] { return python::make_gymnasium(source_by_id(setup.parameters), setup.world); });
  }

 private:
  static nb::object source_by_id(const Parameters& parameters) {
    return nb::module_::import_("metahill._gymnasium")
        .attr("by_id")(parameters.text("id"), parameters.text("options"));
  }

  Texts command_;
  std::map<std::filesystem::path, Script> scripts_;
};

/// `tell` is given whole lines on what must be computed again, and then the bar. It returns whether to go on.
std::pair<std::filesystem::path, Texts> run(const cli::StudyOptions& study,
                                            const std::optional<std::string>& text, RunOptions options,
                                            const std::function<bool(std::string)>& tell) {
  const Plan plan = study.read(text);
  for (const std::string& change : changes_in(study.folder(plan), plan)) tell(change + "\n");
  options.go_on = [&, start = std::chrono::steady_clock::now(), due = 0.1](const Progress& progress) mutable {
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (seconds < due) return true;
    due = seconds + 0.1;
    return tell(cli::progress_bar(progress, seconds));
  };
  run_study(plan, study.folder(plan), options);
  return {study.folder(plan), plan.warnings};
}

}  // namespace

void bind_command(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  module.def("become_host", [](Texts command) { set_host(*new Interpreter(std::move(command))); });
  module.def("main", [](const std::vector<nb::bytes>& given) {
    Texts words;
    for (const nb::bytes& word : given) words.emplace_back(word.c_str());
    const nb::gil_scoped_release released;
    return cli::run_command(words, nullptr);
  });
  module.def("serve_task", serve_task, without_gil);
  module.def(
      "run",
      [](const std::string& file, const std::optional<std::string>& text, const std::string& out,
         const Texts& overrides, const Texts& plugins, int threads, double run_timeout,
         const std::function<bool(std::string)>& tell) {
        return run({file, out, overrides, plugins}, text, {.threads = threads, .run_timeout = run_timeout},
                   tell);
      },
      nb::arg("file"), nb::arg("text").none(), nb::arg("out"), nb::arg("overrides"), nb::arg("plugins"),
      nb::arg("threads"), nb::arg("run_timeout"), nb::arg("tell"), without_gil);
  module.def(
      "report",
      [](const std::string& folder) {
        const Results results(folder);
        return write_report(Analysis(results)).path;
      },
      without_gil);
  module.def("default_folder", [](const std::string& name) { return default_folder({.name = name}); });
  module.def("name_in_study", [](const std::filesystem::path& file) {
    Mistakes mistakes(file.string());
    const Node study = parse_yaml(read_file(file, limits::study_bytes >> 20U), mistakes);
    return study.find("name") != nullptr ? study.find("name")->text : "";
  });
  module.def("claim_folder", claim_folder);
}

}  // namespace metahill::python
