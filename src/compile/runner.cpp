#include "compile/runner.hpp"

namespace gpulab::compile {

Runner::Runner() : outer_(host()) { set_host(*this); }

Runner::~Runner() { set_host(outer_); }

void Runner::print(std::string_view text) {
  invalidate_records();
  outer_.print(text);
}

void Runner::warn(std::string_view reason, std::string_view message) {
  invalidate_records();
  outer_.warn(reason, message);
}

SourceLine Runner::line() const {
  SourceLine line;
  if (running_ == nullptr) return line;
  const Definition& definition = running_->module.definition;
  line.file = definition.file;
  line.function = running_->bound.syntax.name;
  line.number = line_ >= 1 && line_ <= std::ssize(definition.lines) ? definition.lines[line_ - 1] : line_;
  return line;
}

SourceLine Runner::current_line() {
  SourceLine own = line();
  // An anonymous function that was typed at the prompt has no line worth naming.
  if (!own.file.empty() || !own.function.empty()) return own;
  invalidate_records();
  return outer_.current_line();
}

bool Runner::is_in_named_function() const {
  return frame_ != nullptr && !frame_->instance.bound.syntax.name.empty();
}

}  // namespace gpulab::compile
