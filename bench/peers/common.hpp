// Options, timing, the one-line report and random numbers for the C++ peers.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <random>
#include <string>
#include <utility>

struct Options {
  int argc;
  char** argv;

  std::string text(const std::string& name, const std::string& fallback) const {
    for (int i = 1; i + 1 < argc; ++i)
      if (name == argv[i]) return argv[i + 1];
    return fallback;
  }
  int number(const std::string& name, int fallback) const {
    return std::stoi(text(name, std::to_string(fallback)));
  }
};

struct Stopwatch {
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
};

inline void report(const std::string& peer, const char* workload, long work, const char* unit, double seconds,
                   std::initializer_list<std::pair<const char*, double>> check) {
  std::printf(R"({"peer": "%s", "workload": "%s", "work": %ld, "unit": "%s", "seconds": %.6f, )"
              R"("compile_seconds": 0, "rate": %.1f, "check": {)",
              peer.c_str(), workload, work, unit, seconds, work / seconds);
  const char* separator = "";
  for (const auto& [name, value] : check)
    std::printf(R"(%s"%s": %.6g)", std::exchange(separator, ", "), name, value);
  std::puts("}}");
}

// N independent xorshift32 generators, so that drawing N numbers is one vectorised loop.
template <int N>
class Uniforms {
 public:
  explicit Uniforms(std::mt19937& seeder) {
    for (auto& s : state_) s = seeder() | 1;
  }

  // Writes N numbers, uniform in [-1, 1].
  void fill(float* out) {
#pragma omp simd
    for (int i = 0; i < N; ++i) {
      std::uint32_t s = state_[i];
      s ^= s << 13;
      s ^= s >> 17;
      s ^= s << 5;
      state_[i] = s;
      out[i] = static_cast<float>(static_cast<std::int32_t>(s)) * 0x1p-31f;
    }
  }

 private:
  std::array<std::uint32_t, N> state_;
};
