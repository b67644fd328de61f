#pragma once

#include <functional>
#include <map>

#include "metahill/api/declarations.hpp"
#include "metahill/study/axes.hpp"

namespace metahill {

/// One point of a learner's or an environment's sweep.
struct Variant {
  std::vector<Setting> swept;  ///< these name it
  Parameters given;            ///< the fixed and the swept values
  std::vector<Axis> tuned;
  std::optional<Setting> length;  ///< an environment's `episodes` or `steps`
};

/// Why the variant's runs would not read the axis; empty if they would.
using WhyUnread = std::function<std::string(const Axis&, const Variant&)>;

/// For a parameter that is declared to be read only with certain values of others, or on certain worlds.
/// `world` is null for a world's own parameter. `user` is for the message.
[[nodiscard]] std::string why_unread(const Axis& axis, const Variant& variant,
                                     const std::vector<Parameter>& declared, const World* world,
                                     const std::string& user);

/// Expands sweeps, and keeps track of the axes that no run reads.
class Expander {
 public:
  /// A variant for each point of the sweep. An axis makes no variants, and is not tuned, where it is not
  /// read.
  [[nodiscard]] std::vector<Variant> variants_of(const std::vector<Axis>& axes, const WhyUnread& why_unread);

  /// Records one use of the axis: why it is not read there, or nothing if it is.
  void note(const Axis& axis, const std::string& why_unread);
  /// An axis that was read nowhere is a mistake if it varies, and else gets a warning.
  void report_unread(Mistakes& mistakes) const;

 private:
  struct Use {
    const Node* node;
    bool varies;
    std::string why_unread;
  };

  std::vector<Use> uses_;
  std::map<const Node*, std::size_t> places_;  ///< in `uses_`
};

}  // namespace metahill
