#pragma once

namespace metahill {

/// How a cell of the cortex answers the bars.
struct BarTuning {
  int bars = 0;    ///< that it answers
  int ranges = 0;  ///< unbroken runs of angles among them
  int favourite = 0;
};

}  // namespace metahill
