#pragma once

// Functions of doubles that give the same bits on every machine, which those of <cmath> do not. They are
// within a few units in the last place, except as noted. Use them wherever the result reaches a run or an
// export. std::sqrt, floor, round, frexp and ldexp are exact, and so need no twin.
namespace metahill::portable {

[[nodiscard]] double exp(double x);
[[nodiscard]] double log(double x);
/// For a base above 0, as exp(exponent log base): the relative error grows with the size of that product.
[[nodiscard]] double pow(double base, double exponent);
/// To a relative 1e-12.
[[nodiscard]] double erfc(double x);

}  // namespace metahill::portable
