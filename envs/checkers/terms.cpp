#include "envs/checkers/terms.hpp"

#include <array>
#include <stdexcept>
#include <string>
#include <tuple>

#include "envs/checkers/side_terms.hpp"

namespace metahill::checkers {
namespace {

template <class Count>
struct Term {
  std::string_view name;
  Count count;
};
template <class Count>
Term(const char*, Count) -> Term<Count>;

constexpr std::tuple all_terms{
    Term{"ADV", [](auto& own, auto&) { return own.adv(); }},
    Term{"APEX", [](auto& own, auto&) { return own.apex(); }},
    Term{"BACK", [](auto& own, auto&) { return own.back(); }},
    Term{"CENT", [](auto& own, auto&) { return own.cent(); }},
    Term{"CNTR", [](auto& own, auto&) { return own.cntr(); }},
    Term{"DIAV", [](auto& own, auto&) { return own.diav(); }},
    Term{"DYKE", [](auto& own, auto&) { return own.dyke(); }},
    Term{"EXPOS", [](auto& own, auto&) { return own.expos(); }},
    Term{"GUARD", [](auto& own, auto&) { return own.guard(); }},
    Term{"HOLE", [](auto& own, auto&) { return own.hole(); }},
    Term{"KCENT", [](auto& own, auto&) { return own.kcent(); }},
    Term{"MOB", [](auto& own, auto&) { return own.mob(); }},
    Term{"MOVE", [](auto& own, auto&) { return own.move(); }},
    Term{"OREO", [](auto& own, auto&) { return own.oreo(); }},
    Term{"POLE", [](auto& own, auto&) { return own.pole(); }},
    Term{"THRET", [](auto& own, auto&) { return own.thret(); }},
    // The reserve.
    Term{"CORN", [](auto& own, auto&) { return own.corn(); }},
    Term{"CRAMP", [](auto& own, auto&) { return own.cramp(); }},
    Term{"DENY", [](auto& own, auto&) { return own.deny(); }},
    Term{"DIA", [](auto& own, auto&) { return own.dia(); }},
    Term{"EXCH", [](auto& own, auto&) { return own.exch(); }},
    Term{"FORK", [](auto& own, auto&) { return own.fork(); }},
    Term{"GAP", [](auto& own, auto&) { return own.gap(); }},
    Term{"MOBIL", [](auto& own, auto&) { return own.mobil(); }},
    Term{"NODE", [](auto& own, auto&) { return own.node(); }},
    Term{"RECAP", [](auto& own, auto&) { return own.exch(); }},  // Samuel's deliberate duplicate
    // The connectives join two terms, each taken as true for the side that has more of it.
    Term{"DEMO", [](auto& own, auto& foe) { return own.deny() > foe.deny() && own.mob() > foe.mob(); }},
    Term{"DEMMO", [](auto& own, auto& foe) { return own.deny() > foe.deny() && own.mob() <= foe.mob(); }},
    Term{"DDEMO", [](auto& own, auto& foe) { return own.deny() <= foe.deny() && own.mob() > foe.mob(); }},
    Term{"DDMM", [](auto& own, auto& foe) { return own.deny() <= foe.deny() && own.mob() <= foe.mob(); }},
    Term{"MODE1", [](auto& own, auto& foe) { return own.mobil() > foe.mobil() && own.deny() > foe.deny(); }},
    Term{"MODE2", [](auto& own, auto& foe) { return own.mobil() > foe.mobil() && own.deny() <= foe.deny(); }},
    Term{"MODE3", [](auto& own, auto& foe) { return own.mobil() <= foe.mobil() && own.deny() > foe.deny(); }},
    Term{"MODE4",
         [](auto& own, auto& foe) { return own.mobil() <= foe.mobil() && own.deny() <= foe.deny(); }},
    Term{"MOC1", [](auto& own, auto& foe) { return own.mobil() > foe.mobil() && own.cent() > foe.cent(); }},
    Term{"MOC2", [](auto& own, auto& foe) { return own.mobil() <= foe.mobil() && own.cent() > foe.cent(); }},
    Term{"MOC3", [](auto& own, auto& foe) { return own.mobil() > foe.mobil() && own.cent() <= foe.cent(); }},
    Term{"MOC4", [](auto& own, auto& foe) { return own.mobil() <= foe.mobil() && own.cent() <= foe.cent(); }},
};

constexpr auto all_term_names = std::apply([](auto... term) { return std::array{term.name...}; }, all_terms);

/// Unrolled and inlined, so that the terms share their shifts. A search wants the same terms at every leaf,
/// which makes the tests on `wanted` predictable.
template <Colour Mover, std::size_t... Index>
[[gnu::flatten]] void measure_for(Board board, TermSet wanted, float* values, std::index_sequence<Index...>) {
  const SideTerms<Mover> mover(board, true);
  const SideTerms<opposite(Mover)> other(board, false);
  const auto measure = [&](const auto& term, std::size_t index) {
    if ((wanted >> index & 1) != 0) *values++ = term.count(mover, other) - term.count(other, mover);
  };
  (measure(std::get<Index>(all_terms), Index), ...);
}

template <Colour Own>
float count_for(const Board& board, std::string_view name) {
  const SideTerms<Own> own(board, board.turn == Own);
  const SideTerms<opposite(Own)> foe(board, board.turn != Own);
  float value = 0;
  const auto count_if_named = [&](const auto& term) {
    if (term.name == name) value = term.count(own, foe);
    return term.name == name;
  };
  if (std::apply([&](const auto&... term) { return (count_if_named(term) || ...); }, all_terms)) return value;
  throw std::invalid_argument("no term is called " + std::string(name));
}

}  // namespace

std::span<const std::string_view> term_names() { return all_term_names; }

void measure_terms(const Board& board, TermSet wanted, float* values) {
  constexpr auto indices = std::make_index_sequence<all_term_names.size()>();
  if (board.turn == Colour::black) {
    measure_for<Colour::black>(board, wanted, values, indices);
  } else {
    measure_for<Colour::white>(board, wanted, values, indices);
  }
}

float term_for(Colour side, const Board& board, std::string_view name) {
  return side == Colour::black ? count_for<Colour::black>(board, name)
                               : count_for<Colour::white>(board, name);
}

}  // namespace metahill::checkers
