#include "compile/runner.hpp"

#include <pthread.h>

namespace gpulab::compile {
namespace {

std::uintptr_t end_of_stack() {
  thread_local const std::uintptr_t end = [] {
    pthread_attr_t attributes;
    void* lowest = nullptr;
    std::size_t bytes = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return std::uintptr_t{0};
    pthread_attr_getstack(&attributes, &lowest, &bytes);
    pthread_attr_destroy(&attributes);
    return reinterpret_cast<std::uintptr_t>(lowest);
  }();
  return end;
}

}  // namespace

Runner::Runner() : outer_(host()), end_of_stack_(end_of_stack()) { set_host(*this); }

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

void Runner::require_stack() const {
  constexpr std::uintptr_t for_innermost_call = 1 << 20;
  if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - end_of_stack_ < for_innermost_call)
    refuse("calls that are nested too deeply");
}

bool Runner::is_in_named_function() const {
  return frame_ != nullptr && !frame_->instance.bound.syntax.name.empty();
}

}  // namespace gpulab::compile
