#include "metahill/api/carry.hpp"

#include <gtest/gtest.h>

namespace metahill::testing {
namespace {

template <class R>
struct Carried {
  explicit Carried(float all)
      : value(all),
        pair{all, all},
        counts(static_cast<std::size_t>(all), 7),
        random(whole(all)),
        own(whole(all)) {}
  void through(Carry& carry) { carry(value, pair, counts, random, own); }

  R value;
  std::array<R, 2> pair;
  std::vector<int> counts;
  BasicRandom<R> random;
  Random own;
};

template <class R>
void expect_one_lane_to_move() {
  constexpr int last = lane_count<R> - 1;
  Carried<R> from(3);
  Carry saver(1);
  from.through(saver);
  Carried<R> to(1);
  Carry loader(last, saver.saved());
  to.through(loader);

  for (const R& value : {to.value, to.pair[0], to.pair[1]}) {
    for (int lane = 0; lane <= last; ++lane) EXPECT_EQ(in_lane(value, lane), lane == last ? 3 : 1);
  }
  EXPECT_EQ(to.counts, from.counts);
  EXPECT_EQ(to.random.state(last), from.random.state(1));
  EXPECT_EQ(to.random.state(0), BasicRandom<R>(1).state(0));
  EXPECT_EQ(to.own.state(0), from.own.state(0));
  EXPECT_THROW(loader(to.value), std::length_error);
}

TEST(Carry, MovesOneLaneAndLeavesTheOthers) {
  expect_one_lane_to_move<Pack>();
  expect_one_lane_to_move<Wide>();
}

}  // namespace
}  // namespace metahill::testing
