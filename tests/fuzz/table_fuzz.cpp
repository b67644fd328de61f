#include <sys/mman.h>
#include <unistd.h>

#include "envs/table/table.hpp"
#include "tests/fuzz/fuzz.hpp"

void parse(const std::string& text) {
  static const int file = memfd_create("table", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, text.data(), text.size(), 0) < 0) __builtin_trap();
  const std::string path = "/proc/self/fd/" + std::to_string(file);
  const metahill::table::ReadOptions options{.label = text.size() % 2 == 0 ? "" : "1"};
  std::ignore = read_test_table(path, options, read_table(path, options));
}
