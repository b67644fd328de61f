#include <array>

#include <sys/mman.h>
#include <unistd.h>

#include "envs/table/design.hpp"
#include "envs/table/encoding.hpp"
#include "tests/fuzz/fuzz.hpp"

void parse(const std::string& text) {
  static const int file = memfd_create("table", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, text.data(), text.size(), 0) < 0) __builtin_trap();
  const std::string path = "/proc/self/fd/" + std::to_string(file);
  using namespace metahill;
  const table::ReadOptions options{.label = text.size() % 2 == 0 ? "" : "1"};
  const table::Table read = table::read_table(path, options);
  std::ignore = table::read_test_table(path, options, read);

  const std::array<Parameters, 4> splits{Parameters{}, Parameters{{{"folds", 2.0}}},
                                         Parameters{{{"split", "ordered"}}},
                                         Parameters{{{"tuning_rows", 0.5}}}};
  const table::Design design(
      read, nullptr, with_defaults(splits.at(text.size() / 2 % splits.size()), table::Design::parameters()));
  Random layout;
  std::vector<float> senses(table::Encoding::sense_names(read).size());
  table::Encoding(read, design.reported(1, 1, layout).training, true).encode(read.values, 0, senses);
}
