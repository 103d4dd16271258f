// Walks a window from its newest op to its oldest, and settles for each whether it fuses into its readers.
#include <algorithm>

#include "schedule/lifetimes.hpp"
#include "schedule/placement.hpp"

namespace gpulab::schedule {
namespace {

using Storing = Verdict::Storing;

// Under this size a second kernel is not worth its compile.
constexpr std::int64_t least_own_fill = 1 << 20;

class Scheduler {
 public:
  Scheduler(const Window& window, const Card& card)
      : window_(window), draft_(window), policy_(draft_, card), placement_(draft_, policy_, card) {}

  Schedule run() {
    for (int op = window_.size() - 1; op >= 0; --op) {
      if (window_.ops[op].kind != NodeKind::stored) visit(op);
    }
    result_.tasks = draft_.finish();
    for (const Notes& notes : draft_.notes) result_.outlives.push_back(notes.demand != Demand::none);
    assign_memory(window_, result_);
    return std::move(result_);
  }

 private:
  void visit(int op) {
    Notes& notes = draft_.notes[op];
    const NodeKind kind = window_.ops[op].kind;
    if (notes.reads.empty() && notes.needs == 0 && notes.demand <= Demand::later) return leave_pending(op);
    if (kind == NodeKind::routine || kind == NodeKind::reduction) {
      if (notes.needs == 0 && !notes.reads.empty())
        notes.reason = {"a reduction or a routine ends its kernel"};
      return kind == NodeKind::routine ? placement_.routine(op, Task::Kind::routine)
                                       : placement_.reduction(op);
    }
    if (kind == NodeKind::update && placement_.in_later_chain(op)) return;

    Verdict verdict = notes.needs > 0 ? Verdict{Storing::yes} : policy_.verdict(op);
    for (const int group : verdict.storing == Storing::yes ? SmallVector<int>() : readers_of(draft_, op)) {
      if (const char* obstacle = policy_.obstacle(op, group)) verdict = {Storing::yes, obstacle};
    }
    if (verdict.reason != nullptr) notes.reason = {verdict.reason};
    // Its readers have a constant as a parameter, also where it is stored.
    if (kind == NodeKind::constant) fuse(op);
    if (verdict.storing != Storing::no && store(op, verdict.storing)) return;
    if (kind != NodeKind::constant) fuse(op);
    leave_pending(op);
  }

  void fuse(int op) {
    for (const int read : draft_.notes[op].reads) draft_.compute(read);
  }

  bool store(int op, Storing storing) {
    if (policy_.estimates[op].suits_in_place) {
      placement_.in_place(op);
    } else if (window_.ops[op].kind == NodeKind::constant || !placement_.beside_reader(op)) {
      if (storing == Storing::if_free) return false;
      suits_own_fill(op) ? placement_.routine(op, Task::Kind::fill) : placement_.as_root(op);
    }
    return true;
  }

  bool suits_own_fill(int op) const {
    const Op& own = window_.ops[op];
    const auto is = [&](int which, NodeKind kind) {
      return window_.ops[window_.input(op, which)].kind == kind;
    };
    return own.kind == NodeKind::elementwise && own.function->fill != nullptr &&
           own.count >= least_own_fill && is(0, NodeKind::sequence) && is(1, NodeKind::constant) &&
           is(2, NodeKind::constant);
  }

  // What can be read later keeps its inputs alive.
  void leave_pending(int op) {
    const Demand demand = draft_.notes[op].demand;
    if (demand == Demand::none) return;
    for (const int input : window_.inputs_of(op)) {
      Demand& below = draft_.notes[input].demand;
      below = std::max(below, demand);
    }
    const SmallVector<int> readers = readers_of(draft_, op);
    const auto covering =
        std::ranges::count_if(readers, [&](int group) { return policy_.covers(op, group); });
    const auto uses = static_cast<int>(policy_.estimates[op].is_expansion ? covering : std::ssize(readers));
    if (uses > 0 && window_.ops[op].input_count > 0) result_.survivors.push_back({op, covering > 0, uses});
  }

  const Window& window_;
  Draft draft_;
  Policy policy_;
  Placement placement_;
  Schedule result_;
};

}  // namespace

Schedule plain_schedule(const Window& window, const Card& card) { return Scheduler(window, card).run(); }

}  // namespace gpulab::schedule
