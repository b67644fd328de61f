#include "metahill/results/codec.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>
#include <utility>

#include <nlohmann/json.hpp>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace metahill {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FieldLayout, name, learned, size, goals, rows, columns)

namespace {

static_assert(std::endian::native == std::endian::little, "the format is little-endian");

std::uint64_t checksum(std::string_view bytes, const Job& job, int seed) {
  return XXH3_64bits(bytes.data(), bytes.size()) ^ XXH3_64bits_withSeed(job.key.data(), job.key.size(), seed);
}

/// Seven bits a byte (LEB128).
char* encode_each(std::span<const Episode> episodes, char* out) {
  for (const Episode episode : episodes) {
    std::uint32_t value = episode.packed;
    for (; value >= 0x80; value >>= 7U) *out++ = static_cast<char>(value | 0x80U);
    *out++ = static_cast<char>(value);
  }
  return out;
}

/// Short episodes take one byte, so a stretch of them is simply narrowed.
char* encode(std::span<const Episode> episodes, char* __restrict out) {
  constexpr std::size_t stretch = 32;
  for (; episodes.size() >= stretch; episodes = episodes.subspan(stretch)) {
    std::uint32_t all_bits = 0;
    for (std::size_t i = 0; i < stretch; ++i) {
      all_bits |= episodes[i].packed;
      out[i] = static_cast<char>(episodes[i].packed);
    }
    out = all_bits < 0x80 ? out + stretch : encode_each(episodes.first(stretch), out);
  }
  return encode_each(episodes, out);
}

struct PartWriter {
  static constexpr std::size_t room_for_numbers = 16;  ///< a count and the checksum
  std::string bytes;

  template <class T>
  void one(T value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  template <class Items>
  void list(const Items& items) {
    bytes.reserve(bytes.size() + std::span(items).size_bytes() + room_for_numbers);
    one(static_cast<std::uint32_t>(items.size()));
    if (!items.empty())
      bytes.append(reinterpret_cast<const char*>(items.data()), std::span(items).size_bytes());
  }
  /// CPUs differ in the sign that they give a NaN, so every NaN is stored alike.
  template <class Real>
  void reals(const std::vector<Real>& values) {
    list(values);
    if (std::ranges::count_if(values, [](Real value) { return std::isnan(value); }) == 0) return;
    constexpr Real nan = std::numeric_limits<Real>::quiet_NaN();
    char* const stored = bytes.data() + bytes.size() - std::span(values).size_bytes();
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (std::isnan(values[i])) std::memcpy(stored + i * sizeof nan, &nan, sizeof nan);
    }
  }
  void compact(std::span<const Episode> episodes) {
    constexpr std::size_t block = 1024;
    one(static_cast<std::uint32_t>(episodes.size()));
    std::array<char, 5 * block> encoded;
    for (std::size_t first = 0; first < episodes.size(); first += block) {
      char* end = encode(episodes.subspan(first, std::min(block, episodes.size() - first)), encoded.data());
      bytes.reserve(bytes.size() + (end - encoded.data()) + room_for_numbers);
      bytes.append(encoded.data(), end);
    }
  }
  std::string sealed(const Job& job, int seed) {
    one(checksum(bytes, job, seed));
    return std::exchange(bytes, {});
  }
};

/// Throws std::out_of_range rather than read past the end.
struct PartReader {
  std::string_view bytes;

  PartReader(std::string_view part, const Job& job, int seed)
      : bytes(part.substr(part.size() - sizeof(std::uint64_t))) {
    const auto stored = one<std::uint64_t>();
    bytes = part.substr(0, part.size() - sizeof stored);
    if (stored != checksum(bytes, job, seed)) throw std::out_of_range("checksum");
  }
  const char* take(std::size_t count) { return std::exchange(bytes, bytes.substr(count)).data(); }

  template <class T>
  T one() {
    T value;
    std::memcpy(&value, take(sizeof value), sizeof value);
    return value;
  }
  template <class Items>
  void list(Items& items) {
    const std::size_t count = one<std::uint32_t>();
    const char* first = take(count * sizeof items[0]);
    items.resize(count);
    if (count > 0) std::memcpy(items.data(), first, count * sizeof items[0]);
  }
  void compact(std::vector<Episode>& episodes) {
    episodes.resize(std::min<std::size_t>(one<std::uint32_t>(), bytes.size()));
    std::size_t at = 0;
    for (Episode& episode : episodes) {
      for (unsigned shift = 0; shift < 32; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(bytes.at(at++));
        episode.packed |= (byte & 0x7FU) << shift;
        if (byte < 0x80) break;
      }
    }
    take(at);
  }
};

void count_steps_trained(Run& run) {
  std::int64_t steps = 0;
  int episode = 0;
  for (Checkpoint& checkpoint : run.checkpoints) {
    for (; episode < checkpoint.trained; ++episode) steps += run.episodes.at(episode).steps();
    checkpoint.steps_trained = steps;
  }
}

}  // namespace

PackedRun pack(const Job& job, const Run& run) {
  PackedRun packed{run.seed, run.status};
  PartWriter out;
  out.bytes.reserve(128);
  out.one(run.status);
  out.one(run.total_steps);
  out.list(run.message);
  out.reals(run.metrics);
  out.one(static_cast<std::uint32_t>(run.checkpoints.size()));
  for (const Checkpoint& checkpoint : run.checkpoints) {
    out.one(checkpoint.trained);
    out.reals(checkpoint.metrics);
  }
  for (const Checkpoint& checkpoint : run.checkpoints) out.one(checkpoint.steps_trained);
  packed.head = out.sealed(job, run.seed);
  out.compact(run.episodes);
  out.reals(run.series);
  if (!run.predictions.empty()) out.list(run.predictions);
  packed.episodes = out.sealed(job, run.seed);
  out.reals(run.state);
  packed.state = out.sealed(job, run.seed);
  return packed;
}

bool is_intact(const Job& job, const PackedRun& packed) try {
  for (const std::string* part : {&packed.episodes, &packed.state})
    std::ignore = PartReader(*part, job, packed.seed);
  return PartReader(packed.head, job, packed.seed).one<Status>() == packed.status;
} catch (const std::out_of_range&) {
  return false;
}

std::optional<Run> unpack(const Job& job, const PackedRun& packed, Detail detail) try {
  Run run{packed.seed};
  PartReader head(packed.head, job, run.seed);
  run.status = head.one<Status>();
  run.total_steps = head.one<std::int64_t>();
  head.list(run.message);
  head.list(run.metrics);
  for (auto count = head.one<std::uint32_t>(); count > 0; --count) {
    head.list(run.checkpoints.emplace_back(Checkpoint{head.one<int>()}).metrics);
  }
  const bool counts_steps = !head.bytes.empty();  // format 1 ends here
  for (Checkpoint& checkpoint : run.checkpoints)
    checkpoint.steps_trained = counts_steps ? head.one<std::int64_t>() : 0;
  if (run.status != packed.status || run.metrics.size() != job.metrics.size()) return std::nullopt;
  if (detail == Detail::metrics) return run;
  PartReader episodes(packed.episodes, job, run.seed);
  episodes.compact(run.episodes);
  episodes.list(run.series);
  if (!episodes.bytes.empty()) episodes.list(run.predictions);
  if (!counts_steps) count_steps_trained(run);
  if (detail == Detail::state) PartReader(packed.state, job, run.seed).list(run.state);
  return run;
} catch (const std::out_of_range&) {
  return std::nullopt;
}

std::string pack(const std::vector<FieldLayout>& layout) {
  return nlohmann::json(layout).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::vector<FieldLayout> unpack_layout(const std::string& text) {
  if (text.empty()) return {};
  return nlohmann::json::parse(text);
}

}  // namespace metahill
