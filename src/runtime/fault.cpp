#include "runtime/fault.hpp"

#include <algorithm>

#include "ir/procedure.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/readback.hpp"
#include "runtime/runtime.hpp"
#include "runtime/submission.hpp"
#include "runtime/tape.hpp"
#include "trace/watch.hpp"

namespace gpulab {

struct Checks {
  // Emptied when they have been read.
  SmallVector<Taint, 2> sources;
  SmallVector<Flag, 2> flags;

  Flag failed = {};
  std::uint32_t code = 0;  // which of a procedure's failures
  bool keeps_nan = true;

  bool is_open() const { return !sources.empty() || !flags.empty(); }

  void settle(const volatile std::uint32_t* words) {
    const auto note = [&](const Flag& flag, std::uint32_t failure, bool is_nan) {
      if (failure == 0) return;
      keeps_nan &= is_nan;
      if (code != 0) return;
      failed = flag;
      code = failure;
    };
    for (const Taint& source : sources)
      note(source.checks_->failed, source.checks_->code, source.keeps_nan_ && source.checks_->keeps_nan);
    for (const Flag& flag : flags) note(flag, words[flag.word], flag.keeps_nan);
    sources.clear();
    flags.clear();
  }
};

namespace {

std::string line_note(trace::LineId line_id) {
  const SourceLine& line = trace::line_at(line_id);
  const std::string& source = line.file.empty() ? line.function : line.file;
  return source.empty() ? "" : fmt::format(" ({}, line {})", source, line.number);
}

// Lists the stored nodes under `node`, and the pending ones that have a check.
void find_checked(Node& node, const Traversal& traversal, std::vector<Pin>& checked) {
  if (!traversal.visit(node)) return;
  if ((node.kind == NodeKind::elementwise && node.op->is_checked()) || node.kind == NodeKind::stored) {
    checked.emplace_back(node);
    return;
  }
  for (const Edge& edge : node.inputs) find_checked(*edge.input, traversal, checked);
}

}  // namespace

std::size_t reserve_signal_words(std::size_t count) {
  std::size_t& in_use = runtime().faults.words_in_use;
  if (in_use + count > SignalWords::count - readback_words) settle_faults();
  return std::exchange(in_use, in_use + count);
}

void limit_open_checks() {
  constexpr std::size_t most_open = 16384;
  if (runtime().faults.open.size() > most_open) settle_faults();
}

void settle_faults() {
  Faults& faults = runtime().faults;
  device().synchronize();
  if (faults.words_in_use == 0) return;
  volatile std::uint32_t* words = device().signal_words().on_host;
  for (const auto& checks : faults.open) checks->settle(words);
  faults.open.clear();
  std::fill_n(words, std::exchange(faults.words_in_use, 0), 0);
}

void raise_faults_under(const Array& array) {
  note_read();
  run_waiting_windows();
  std::vector<Pin> checked;
  find_checked(array.node(), Traversal(), checked);
  for (const Pin& node : checked) {
    if (node->is_pending()) evaluate(Array(*node, {node->count, 1}));
    node->taint.raise();
  }
}

void accept_bad_elements(Node& node) {
  const Checks* checks = node.taint.checks_.get();
  if (node.kind != NodeKind::stored || checks == nullptr || checks->code == 0 || !checks->keeps_nan ||
      !node.taint.keeps_nan_)
    return;
  // What was computed from it before now must raise the error too.
  try {
    evaluate_readers(node);
    node.taint = Taint();
    ++runtime().faults.accepted;
  } catch (const Error&) {
    return;  // The next read tries again.
  }
}

void TaintMaker::add_source(const Taint& source, bool keeps_nan) {
  if (!source.checks_->is_open() && source.checks_->code == 0) return;
  auto known = std::ranges::find(sources_, source.checks_, &Taint::checks_);
  if (known == sources_.end()) known = sources_.insert(known, source);
  known->keeps_nan_ &= keeps_nan && source.keeps_nan_;
}

Taint TaintMaker::make_checks() {
  if (flags_.empty() && sources_.size() == 1) return std::move(sources_[0]);
  const bool is_known = flags_.empty() && std::ranges::none_of(sources_, [](const Taint& source) {
                          return source.checks_->is_open();
                        });
  Taint taint;
  taint.checks_ = std::make_shared<Checks>(Checks{std::move(sources_), std::move(flags_)});
  is_known ? taint.checks_->settle(nullptr) : runtime().faults.open.push_back(taint.checks_);
  return taint;
}

bool Taint::has_failed() const {
  if (checks_ && checks_->is_open()) settle_faults();
  return checks_ && checks_->code != 0;
}

void Taint::raise() const {
  if (!has_failed()) return;
  const ScalarOp& op = *checks_->failed.op;
  if (op.procedure == nullptr)
    throw FailedCheck(op.check.reason,
                      fmt::format("{}: {}{}", op.name, op.check.message, line_note(checks_->failed.line_id)));
  const Failure& failure = op.procedure->failures.at(checks_->code - 1);
  throw FailedCheck(failure.reason, failure.message);
}

}  // namespace gpulab
