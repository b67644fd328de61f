#include "metahill/runner/world_array.hpp"

#include <deque>

#include "metahill/runner/instances.hpp"
#include "metahill/runner/stepper.hpp"

namespace metahill {
namespace {

template <class R>
class WorldsInLanes final : public WorldArray {
 public:
  WorldsInLanes(const Component& component, int count, Restart restart, int layout)
      : WorldArray(component, count),
        restart_(restart),
        layout_(layout),
        max_steps_(static_cast<float>(world.max_steps)) {
    const EnvironmentType& type = environment_type(component.type);
    const Needs needs{.channels =
                          world.offer.channels & Channels{Channel::senses, Channel::cue, Channel::reward}};
    const EnvironmentSetup setup{parameters, world, needs.channels, false, shared_seed({}, 0)};
    for (int first = 0; first < count; first += lane_count<R>) {
      groups_.emplace_back(*type.factory, setup, needs, is_disturbed(type, parameters, world), first,
                           std::min(lane_count<R>, count - first));
    }
    reset(0);
  }

  void reset(std::optional<std::uint64_t> seed) override {
    for (Group& group : groups_) {
      // The caller has cut short an episode that is under way, as Gymnasium's time limit does.
      group.episodes += indicator(group.stepper.age() > 0.F && !group.stepper.ending());
      if (seed) begin_runs(group, {.study_seed = *seed});
      group.ended = Mask<R>(false);
      group.stepper.begin_episodes(group.stepper.live(), group.episodes);
      write(group, group.stepper.percept(), observations);
    }
  }

  void step() override {
    for (Group& group : groups_) read_actions(group);
    for (Group& group : groups_) step(group);
  }

  Scene scene() override {
    Scene drawn;
    groups_.front().stepper.environment().draw(drawn);
    return drawn;
  }

 private:
  struct Group {
    Group(const EnvironmentFactory& factory, const EnvironmentSetup& setup, const Needs& needs,
          bool disturbed, int first_row, int rows)
        : stepper(factory, setup, needs, disturbed),
          action(setup.world.offer.action.size(), 0.F),
          first(first_row),
          count(rows) {}

    Stepper<R> stepper;
    R episodes = 0.F;
    Mask<R> ended{false};  ///< in the last step
    std::vector<R> action;
    int first, count;
  };

  void begin_runs(Group& group, const Job& job) const {
    group.episodes = 0.F;
    for (int lane = 0; lane < group.count; ++lane) {
      const auto seed_of = [&](Stream stream) { return stream_seed(job, group.first + lane + 1, stream); };
      group.stepper.begin_run(lane, layout_,
                              {stream_seed({}, layout_, Stream::layout), seed_of(Stream::tasks),
                               seed_of(Stream::noise), seed_of(Stream::disturbances)});
    }
  }

  void read_actions(Group& group) const try {
    const std::size_t width = group.action.size();
    const float* rows = actions.data() + group.first * width;
    if (width == 1) std::copy_n(rows, group.count, floats(group.action.data()));
    for (std::size_t k = 0; k < width && width > 1; ++k) {
      for (int lane = 0; lane < group.count; ++lane) floats(&group.action[k])[lane] = rows[lane * width + k];
    }
    if (any(group.stepper.make_safe(group.action))) throw InputError("an action is not finite");
  } catch (const std::runtime_error& error) {
    throw InputError(error.what());
  }

  void step(Group& group) {
    Stepper<R>& stepper = group.stepper;
    stepper.step(group.action);
    const BasicFeedback<R>& feedback = stepper.feedback();
    // The lanes move together, so one that only restarts has taken a step too, which is discarded.
    const Mask<R> restarting = group.ended;
    const Mask<R> ending = stepper.ending() && !restarting;
    const R reward = select(restarting, 0.F, feedback.reward);
    std::copy_n(floats(&reward), group.count, rewards.data() + group.first);
    write(group, ending && feedback.terminated(), terminated);
    write(group, ending && stepper.age() >= max_steps_, truncated);
    if (any(ending)) {
      std::ignore = stepper.end_episodes(ending);
      group.episodes += indicator(ending);
      if (restart_ == Restart::same_step) write(group, *feedback.next, last_observations);
    }

    if (restart_ == Restart::next_step) group.ended = ending;
    const Mask<R> starting = restart_ == Restart::same_step ? ending : restarting;
    if (any(starting)) {
      stepper.begin_episodes(starting, group.episodes);
    } else {
      stepper.go_on();
    }
    write(group, stepper.percept(), observations);
  }

  static void write(const Group& group, const Mask<R>& where, std::vector<std::uint8_t>& to) {
    std::uint8_t* rows = to.data() + group.first;
    std::fill_n(rows, group.count, 0);
    for_each_lane(where, [&](int lane) { rows[lane] = 1; });
  }

  void write(const Group& group, const BasicPercept<R>& percept, std::vector<float>& to) const {
    const std::size_t width = ranges.size();
    float* column = to.data() + group.first * width;
    const auto put = [&, count = group.count](const R& values) {
      for (int lane = 0; lane < count; ++lane) column[lane * width] = in_lane(values, lane);
      ++column;
    };
    for (const std::size_t sense : senses_) put(percept.senses[sense]);
    for (const R& value : percept.cue) put(value);
    const std::size_t goals = width - senses_.size() - percept.cue.size();
    for (std::size_t goal = 0; goal < goals; ++goal) put(indicator(percept.goal == static_cast<float>(goal)));
  }

  Restart restart_;
  int layout_;
  float max_steps_;
  std::deque<Group> groups_;
};

}  // namespace

WorldArray::WorldArray(const Component& component, int count)
    : parameters(with_defaults(component.parameters, environment_type(component.type).about.parameters)),
      world(environment_type(component.type).describe(parameters, cache)),
      actions(count * world.offer.action.size()),
      rewards(count),
      terminated(count),
      truncated(count) {
  const Offer& offer = world.offer;
  if (!offer.channels.has(Channel::reward) || !offer.channels.has(Channel::senses))
    throw InputError(fmt::format("{} does not offer both senses and a reward", component.type));
  for (std::size_t sense = 0; sense < offer.senses.size(); ++sense) {
    const SenseRange range = offer.sense_ranges.empty() ? SenseRange() : offer.sense_ranges[sense];
    if (range.low == range.high) continue;
    senses_.push_back(sense);
    ranges.push_back(range);
  }
  if (offer.channels.has(Channel::cue)) {
    ranges.insert(ranges.end(), offer.cue_size, SenseRange());
    if (offer.cue_size == 0 && offer.goals.size() > 1)
      ranges.insert(ranges.end(), offer.goals.size(), {0, 1});
  }
  observations = last_observations = std::vector<float>(count * ranges.size());
}

std::unique_ptr<WorldArray> WorldArray::make(const Component& component, int count, Restart restart,
                                             int layout) {
  constexpr int most_worlds = 1'000'000;
  if (count < 1 || count > most_worlds)
    throw InputError(fmt::format("{} worlds will not do; ask for 1 to {}", count, most_worlds));
  const EnvironmentFactory& factory = *environment_type(component.type).factory;
  if (count >= lane_count<Wide> && makes<Wide>(factory))
    return std::make_unique<WorldsInLanes<Wide>>(component, count, restart, layout);
  if (count > 1 && makes<Pack>(factory))
    return std::make_unique<WorldsInLanes<Pack>>(component, count, restart, layout);
  return std::make_unique<WorldsInLanes<float>>(component, count, restart, layout);
}

}  // namespace metahill
