#include "metahill/report/pictures.hpp"

#include <atomic>
#include <thread>

#include <fmt/format.h>

#include "metahill/api/cache.hpp"
#include "metahill/report/film.hpp"
#include "metahill/report/portrait.hpp"
#include "metahill/results/store.hpp"
#include "metahill/runner/child.hpp"
#include "metahill/runner/tasks.hpp"

namespace metahill {
namespace {

Json picture_of(const Cast& cast, const Picture& picture, const Pairing& pairing, const Run& run) {
  const int episode = episode_in(run, picture.episode);
  Still still(picture.steps);
  replay(pairing, run, episode, [&](const Moment& moment) {
    if (moment.episode == episode) still.look(moment);
  });
  const std::array films{Film("", still.scene())};
  if (films[0].blank())
    return block::text("warning", fmt::format("\"{}\" is missing: its world draws nothing", picture.title));
  Json player = player_of(picture.title, cast.file_name(picture.cell, picture.title), films);
  player["notes"].push_back(fmt::format("This is {}, with seed {}, at step {} of {} {}.",
                                        cast.plan.name_of(cast.plan.cells[picture.cell]), run.seed,
                                        fmt::group_digits(still.step()), pairing.job.episode_noun, episode));
  return player;
}

template <class Draw>
Json or_reason(const Draw& draw) try {
  return draw();
} catch (const std::exception& error) {
  return error.what();
}

}  // namespace

Pictures::Pictures(const Cast& cast, std::shared_ptr<Cache> cache)
    : cast_(cast),
      results_(cast.analysis.results),
      cache_(cache ? std::move(cache) : std::make_shared<Cache>()) {
  cache_->keep_in(cache_folder(results_.folder(), results_.plan()));
}

std::vector<Pictures::OfCell> Pictures::of_cells(std::span<const int> cells) {
  const Plan& plan = cast_.plan;
  std::vector<Request> requests;
  for (const int cell : cells) {
    const std::vector<int>& seeds = cast_.analysis.sample(cell, plan.cells[cell].job.headline).seeds;
    const auto draw = [&, cell](const Pairing& pairing, const Run& run,
                                const std::vector<FieldLayout>& layout) {
      const std::string who =
          fmt::format("{} on {}", cast_.label(cell), plan.environments[plan.cells[cell].environment].title);
      return Portrait{pairing, run, layout, who, cast_.file_name(cell, cast_.label(cell))}.draw();
    };
    requests.push_back({cell, seeds.empty() ? 1 : seeds.front(), draw});
  }
  std::vector<OfCell> all;
  for (Json& one : answer(requests)) {
    OfCell& made = all.emplace_back();
    if (one.is_string()) {
      made.knowledge.push_back(block::text("aside", "There are no pictures: " + one.get<std::string>()));
    } else {
      made = {std::move(one["players"].get_ref<Json::array_t&>()),
              std::move(one["knowledge"].get_ref<Json::array_t&>())};
    }
  }
  return all;
}

block::Blocks Pictures::requested() {
  std::vector<Request> requests;
  for (const Picture& picture : cast_.plan.pictures) {
    const auto draw = [&](const Pairing& pairing, const Run& run,
                          const std::vector<FieldLayout>& /*layout*/) {
      return picture_of(cast_, picture, pairing, run);
    };
    requests.push_back({picture.cell, picture.seed, draw});
  }
  block::Blocks blocks = answer(requests);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (blocks[i].is_string())
      blocks[i] = block::text("warning", fmt::format("\"{}\" is missing: {}", cast_.plan.pictures[i].title,
                                                     blocks[i].get<std::string>()));
  }
  return blocks;
}

std::vector<Json> Pictures::answer(const std::vector<Request>& requests) {
  const Plan& plan = cast_.plan;
  std::vector<Json> answers(requests.size());
  std::vector<std::function<Json()>> work(requests.size());
  for (std::size_t i = 0; i < requests.size(); ++i) {
    answers[i] = or_reason([&]() -> Json {
      reload_plugins(plan.plugins);
      const Request& request = requests[i];
      const Cell& cell = plan.cells[request.cell];
      if (cell.job.imported) return "another tool played its runs";
      const auto draw = [&, run = results_.run(cell, request.seed), layout = results_.layout(cell.job)] {
        return request.draw(Pairing(cell.job, cache_), run, layout);
      };
      if (plan.plugins.empty()) {
        work[i] = draw;
        return {};
      }
      // A plug-in that crashes while drawing must not cost the report.
      return Json::parse(
          in_child([&] { return Child::Message{dumped(draw())}; }, std::chrono::seconds(60)).front());
    });
  }
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(available_cores());
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (std::size_t i = next++; i < work.size(); i = next++) {
        if (work[i]) answers[i] = or_reason(work[i]);
      }
    });
  }
  threads.clear();
  for (const Json& one : answers) {
    if (one.is_string()) fault_ = one;
  }
  return answers;
}

}  // namespace metahill
