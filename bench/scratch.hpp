#pragma once

#include <filesystem>

#include <benchmark/benchmark.h>
#include <unistd.h>

namespace metahill {

/// An empty temporary folder, for as long as this lives.
struct Scratch {
  Scratch() { create_directories(path); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    remove_all(path, ignored);
  }

  std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("metahill-bench-" + std::to_string(getpid()));
};

/// `each` is the work of one iteration.
inline void set_rate(benchmark::State& state, double each) {
  state.counters["rate"] = {each, benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace metahill
