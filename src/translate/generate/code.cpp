#include "translate/generate/code.hpp"

#include <algorithm>

#include "array/declined.hpp"
#include "array/libraries.hpp"
#include "runtime/written_kernel.hpp"
#include "translate/limits.hpp"

namespace gpulab::embedded {
extern const std::string_view translated_cuh;
}

namespace gpulab::translate {
namespace {

constexpr DeviceLibrary translated_library{&embedded::translated_cuh, &numbers_library};

}  // namespace

Code::Code(std::string_view caller, std::function<std::string()> location)
    : caller_(caller), location_(std::move(location)), blocks_(1) {
  procedure_.libraries = {&translated_library};
}

Code::Label Code::new_block() {
  if (replays == 0) blocks_.emplace_back();
  return used_.labels++;
}

Code::Label Code::branch(std::string_view condition) {
  const Label holds = new_block();
  const Label otherwise = new_block();
  write("if ({}) goto block{};", condition, holds);
  jump(otherwise);
  current = holds;
  return otherwise;
}

std::string Code::declare(std::string_view type, std::string_view suffix) {
  std::string name = fmt::format("v{}", used_.variables++);
  if (replays == 0) top_ += fmt::format("  {} {}{};\n", type, name, suffix);
  return name;
}

Number Code::variable(ElementType type) { return {type, declare(device_type_name(type))}; }

Number Code::variable_like(const Number& model) {
  Number made = variable(model.type);
  made.stays_complex = model.stays_complex;
  made.is_column = model.is_column;
  return made;
}

Number Code::compute(ElementType type, std::string_view expression) {
  Number result = variable(type);
  write("{} = {};", result.code, expression);
  return result;
}

void Code::check_room() const {
  if (procedure_.operands.size() + procedure_.tables.size() >= max_operands)
    refuse(fmt::format("more than {} arguments, captured values and sizes of captured arrays", max_operands));
}

Number Code::add_operand(ElementType type, Binding binding) {
  check_room();
  procedure_.operands.push_back(type);
  translation_.operands.push_back(binding);
  return {type, fmt::format("operand{}", procedure_.operands.size() - 1)};
}

std::string Code::add_table(ElementType type, std::size_t answer) {
  check_room();
  procedure_.tables.push_back(type);
  translation_.tables.push_back(answer);
  return fmt::format("table{}", procedure_.tables.size() - 1);
}

std::string_view Code::draws() {
  use(&random_library, Cost::transcendental);
  if (!std::exchange(has_draws_, true)) {
    top_ += fmt::format("  Draws draws;\n  draws.start({});\n",
                        add_operand(ElementType::float64, {Binding::Kind::random_key}).code);
  }
  return "draws";
}

void Code::use(const DeviceLibrary* library, Cost cost) {
  if (library != nullptr && std::ranges::count(procedure_.libraries, library) == 0)
    procedure_.libraries.push_back(library);
  const int total = static_cast<int>(procedure_.cost) + static_cast<int>(cost);
  procedure_.cost = static_cast<Cost>(std::min(total, static_cast<int>(Cost::loop)));
}

std::size_t Code::add_failure(std::string_view reason, std::string_view message) {
  if (replays == 0)
    procedure_.failures.push_back(
        {std::string(reason), fmt::format("{}: {} ({})", caller_, message, location_())});
  return procedure_.failures.size();
}

void Code::fail_if(std::string_view condition, std::string_view reason, std::string_view message) {
  write("if ({}) return {};", condition, add_failure(reason, message));
}

void Code::raise(std::string_view reason, std::string_view message) {
  write("return {};", add_failure(reason, message));
  if (!first_raised_) first_raised_ = procedure_.failures.back();
  throw PathEnds();
}

void Code::refuse(std::string_view what) const { decline(fmt::format("{} ({})", what, location_())); }

void Code::throw_first_raised() const {
  if (!first_raised_) refuse("a function that never returns");
  throw Error(first_raised_->reason, first_raised_->message);
}

Translation Code::finish(std::vector<ElementType> results) {
  procedure_.results = std::move(results);
  procedure_.body = top_ + blocks_.front();
  for (Label label = 1; label < blocks_.size(); ++label) {
    if (!blocks_[label].empty()) procedure_.body += fmt::format("block{}:\n{}", label, blocks_[label]);
  }
  translation_.results = define_procedure(std::move(procedure_));
  return std::move(translation_);
}

}  // namespace gpulab::translate
