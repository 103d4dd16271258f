// A call whose outputs have classes that depend on the element is a fork: what follows it in the statement is
// written once for each way out. To get to the next way, the statement is run again with no code written.
#include "translate/generate/translator.hpp"

namespace gpulab::translate {

void Translator::each_way(const std::function<void()>& action) {
  const Code::Mark start = code_.mark();
  const Code::Label block = code_.current;
  Forks forks;
  const ScopedValue innermost(forks_, &forks);
  bool gets_through = false;
  for (;;) {
    try {
      action();
      gets_through = true;
    } catch (const PathEnds&) {
      // Nothing follows on this way, but it may on another.
    }
    while (!forks.route.empty() && ++forks.route.back().way == forks.route.back().ways)
      forks.route.pop_back();
    if (forks.route.empty()) break;
    forks.route.back().mark = code_.mark();
    forks.passed = 0;
    code_.go_to(start);
    code_.current = block;
    ++code_.replays;
  }
  if (!gets_through) throw PathEnds();
}

std::size_t Translator::way_among(std::size_t ways) {
  if (ways == 1) return 0;
  if (forks_ == nullptr) code_.refuse("a switch or a range on a value whose class depends on the element");
  if (forks_->passed == forks_->route.size()) {
    forks_->route.push_back({0, ways, code_.mark()});
    ++forks_->passed;
    return 0;
  }
  const Forks::Turn& turn = forks_->route[forks_->passed++];
  code_.go_to(turn.mark);
  if (forks_->passed == forks_->route.size()) --code_.replays;
  return turn.way;
}

}  // namespace gpulab::translate
