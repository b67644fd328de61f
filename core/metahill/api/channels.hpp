#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

namespace metahill {

/// A kind of help that a world can give. A learner is handed only the channels that it declares.
enum class Channel {
  senses,      ///< a real vector, and a state number where states can be counted
  cue,         ///< which goal is posed
  body,        ///< pose and configuration, and practice moves with no goal
  success,     ///< a bit for each hand after each move
  payoff,      ///< the height z, before and after each move
  teacher,     ///< the correct action
  successors,  ///< the terms of this position and of every position one move ahead
  game_tree,   ///< positions to expand at will
  reward,      ///< a number after each move; an episode's sum is its return
};

class Channels {
 public:
  constexpr Channels() = default;
  constexpr Channels(std::initializer_list<Channel> channels) {
    for (const Channel channel : channels) bits_ |= 1U << static_cast<unsigned>(channel);
  }

  [[nodiscard, gnu::always_inline]] constexpr bool has(Channel channel) const {
    return (bits_ >> static_cast<unsigned>(channel) & 1U) != 0;
  }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] std::vector<std::string> names() const;

  constexpr Channels operator|(Channels other) const { return Channels(bits_ | other.bits_); }
  constexpr Channels operator&(Channels other) const { return Channels(bits_ & other.bits_); }
  constexpr Channels operator-(Channels other) const { return Channels(bits_ & ~other.bits_); }
  constexpr bool operator==(const Channels&) const = default;

 private:
  constexpr explicit Channels(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = 0;
};

enum class ActionKind {
  none,
  vector,   ///< a real value for each axis, within +-limit
  motors,   ///< as a vector, but the world rounds each axis to -1, 0 or 1
  pattern,  ///< the activity of each output unit, unbounded
  label,    ///< one value: a class's number, from 0
  move,     ///< one value: a legal move's number, from 0
  choice,   ///< one value: the number, from 0, of one of the named actions; the runner refuses any other
};

[[nodiscard]] std::string name_of(ActionKind kind);

struct Action {
  ActionKind kind = ActionKind::none;
  std::vector<std::string> names;  ///< of the axes, output units, classes or choices
  float limit = 1;

  /// How many values `act` writes.
  [[nodiscard]] std::size_t size() const {
    return kind == ActionKind::label || kind == ActionKind::move || kind == ActionKind::choice ? 1
                                                                                               : names.size();
  }
  [[nodiscard]] bool bounded() const { return kind == ActionKind::vector || kind == ActionKind::motors; }
};

/// What a learner may know of the body that it moves. An action of 1 on an axis changes that coordinate of
/// the pose by `largest_step`.
struct Body {
  std::string identity;  ///< equal for two bodies only if they move alike
  std::vector<float> low, high;
  float largest_step = 1;
  std::vector<std::string> configuration;  ///< the coordinates' names
  std::vector<std::vector<int>> hands;     ///< for each hand, its coordinates in the configuration
  std::vector<std::pair<int, int>> limbs;  ///< for drawing: where each end's x, y stand in the configuration
  float reach = 1;                         ///< no coordinate of the configuration is larger
};

/// Where a sense usually lies, for learners that lay features over it. A constant has low == high.
struct SenseRange {
  float low = -1, high = 1;
};

/// What a world offers, and the shape of each channel. Names label exported weights and replays.
struct Offer {
  Channels channels;
  Action action;
  std::vector<std::string> senses;
  int states = 0;                  ///< 0 if they cannot be counted
  std::vector<std::string> goals;  ///< if they can be listed
  int cue_size = 0;                ///< the length of the cue vector, if there is one
  int hands = 1;
  Body body;
  std::vector<std::string> terms;
  std::vector<std::vector<float>> moves;  ///< the action that leads to each successor
  std::vector<SenseRange> sense_ranges;   ///< one for each sense, or none
  /// For each listed goal that is made of parts, the number of the part that each hand must reach.
  std::vector<std::vector<int>> goal_parts;
};

/// "x1", "x2", ...
[[nodiscard]] std::vector<std::string> numbered(const std::string& stem, int count);

}  // namespace metahill
