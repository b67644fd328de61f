#include <iostream>

#include <metahill/runner/run_study.hpp>
#include <metahill/stats/analysis.hpp>
#include <metahill/study/load.hpp>

int main() try {
  metahill::run_study(metahill::parse_study("{seeds: 20, environments: landmark, learners: [hebb, random]}"),
                      "results/library");

  const metahill::Results results("results/library");
  const metahill::Analysis analysis(results);
  for (const int cell : analysis.ranking(0, "late_steps")) {
    std::cout << results.plan().name_of(results.plan().cells[cell]) << ": "
              << metahill::rounded(analysis.mean(cell, "late_steps")) << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
