#include "envs/patterns/drawing.hpp"
#include "envs/patterns/stimuli.hpp"

namespace metahill {
namespace {

constexpr int bar_count = 9;
/// In order of angle. The retina's cells count from 1, in rows of 3, 4, 5, 4 and 3.
constexpr std::array<std::array<int, 7>, bar_count> lit_cells{{{2, 5, 6, 10, 14, 15, 18},
                                                               {2, 3, 6, 10, 14, 17, 18},
                                                               {3, 6, 7, 10, 13, 14, 17},
                                                               {6, 7, 9, 10, 11, 13, 14},
                                                               {7, 8, 9, 10, 11, 12, 13},
                                                               {4, 8, 9, 10, 11, 12, 16},
                                                               {4, 5, 9, 10, 11, 15, 16},
                                                               {1, 4, 5, 10, 15, 16, 19},
                                                               {1, 2, 5, 10, 15, 18, 19}}};

/// Von der Malsburg's (1973) nine bars on a retina of 19 cells, for a cortex of 169. An episode shows each
/// once.
class Bars final : public Stimuli {
 public:
  static AboutEnvironment about() {
    return {.name = "bars",
            .summary = "Nine oriented bars for a sheet of cortex, and no teacher",
            .episodes = 100,
            .control = false};
  }
  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    return world_of(
        parameters, bar_count, "bars", 19, 169,
        {{"unimodal", "cells that answer one unbroken range of angles, but not all", Better::higher},
         {"multimodal", "cells that answer several ranges", Better::lower},
         {"silent", "cells that answer no bar", Better::neither},
         {"width", "bars that a unimodal cell answers", Better::neither},
         {"fewest_cells", "cells that favour the least favoured bar", Better::higher}},
        "sweep");
  }

  explicit Bars(const EnvironmentSetup& setup) : Stimuli(setup) {}

  void measure(int /*lane*/, Probe& learner, Measures& measures) override {
    std::array<double, 3> by_ranges{};
    std::array<int, bar_count> favouring{};
    double answered = 0;
    for (const BarTuning& cell : tunings(learner)) {
      if (cell.bars == bar_count) continue;
      ++by_ranges.at(std::min(cell.ranges, 2));
      answered += cell.ranges == 1 ? cell.bars : 0;
      favouring.at(cell.favourite) += cell.bars > 0 ? 1 : 0;
    }
    measures.set("silent", by_ranges[0]);
    measures.set("unimodal", by_ranges[1]);
    measures.set("multimodal", by_ranges[2]);
    measures.set("width", answered / by_ranges[1]);
    measures.set("fewest_cells", std::ranges::min(favouring));
  }

  void illustrate(Probe& learner, Scene& scene) override {
    draw_orientation_map(tunings(learner), bar_count, scene);
  }

 private:
  static std::vector<float> retina(int bar) {
    std::vector<float> lit(19);
    for (const int cell : lit_cells.at(bar)) lit[cell - 1] = 1;
    return lit;
  }

  static std::vector<BarTuning> tunings(Probe& learner) {
    std::array<std::vector<float>, bar_count> y;
    for (int bar = 0; bar < bar_count; ++bar) y.at(bar) = response(learner, retina(bar));
    std::vector<BarTuning> cells(y[0].size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      for (int bar = 0; bar < bar_count; ++bar) {
        if (y.at(bar)[i] <= 0) continue;
        ++cells[i].bars;
        cells[i].ranges += y.at((bar + 1) % bar_count)[i] <= 0 ? 1 : 0;
        if (y.at(bar)[i] > y.at(cells[i].favourite)[i]) cells[i].favourite = bar;
      }
    }
    return cells;
  }

  // 1, 6, 2, 7, ...: each is far in angle from the last.
  void show(int number, Random& /*random*/) override {
    std::ranges::fill(x, 0.F);
    for (const int cell : lit_cells.at(5 * number % bar_count)) x[cell - 1] = 1;
  }
};

METAHILL_REGISTER(Bars);

}  // namespace
}  // namespace metahill
