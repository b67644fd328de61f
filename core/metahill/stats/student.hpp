#pragma once

// Student's t distribution from arithmetic and square roots alone, which give the same bits on every CPU;
// exp, log and the gamma function do not. Degrees of freedom are rounded down, and to at most 2,000, which
// errs on the safe side.
namespace metahill {

/// The chance that |T| exceeds t.
[[nodiscard]] double student_p(double t, double freedom);

/// The t that |T| exceeds with chance p.
[[nodiscard]] double student_quantile(double p, double freedom);

}  // namespace metahill
