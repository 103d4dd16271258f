// arrayfun and bsxfun: a function of the user's, applied to each element.
#include <algorithm>
#include <unordered_map>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/elementwise_rows.hpp"
#include "array/random.hpp"
#include "builtins/arguments.hpp"
#include "core/dialect.hpp"
#include "runtime/procedure.hpp"
#include "translate/host_loop.hpp"
#include "translate/limits.hpp"
#include "translate/translation.hpp"

namespace gpulab::translate {
namespace {

// Translations of one function, for one list of argument types, that differ in their dependencies.
constexpr std::size_t max_variants = 16;

// Shared, because asking the host may run the user's code, and that may call arrayfun.
using Variants = std::vector<std::shared_ptr<const Translation>>;

// `answers` starts with the function, and gains what the host answers.
std::shared_ptr<const Translation> translation_for(const Request& request, Answers& answers) {
  static std::unordered_map<std::string, Variants> known;
  answers.resize(1);
  std::string key =
      fmt::format("{} {} {} {} ", request.caller, request.outputs, request.columns, in_octave());
  for (const ElementType type : request.arguments) key += static_cast<char>('a' + static_cast<int>(type));
  for (const ElementType type : request.classes) key += static_cast<char>('A' + static_cast<int>(type));
  key += fingerprint_of(answers.front());
  Variants& variants = known[key];
  for (std::size_t index = variants.size(); index-- > 0;) {
    std::shared_ptr<const Translation> variant = variants[index];
    if (variant->dependencies.still_hold(answers)) return variant;
    answers.resize(1);
  }
  auto made = std::make_shared<const Translation>(translate_function(request, answers));
  if (variants.size() == max_variants) variants.erase(variants.begin());
  return variants.emplace_back(std::move(made));
}

Array operand_for(const Binding& binding, std::span<const Value> arguments, const Answers& answers,
                  const Shape& shape) {
  switch (binding.kind) {
    case Binding::Kind::argument: return to_array(arguments[binding.number]);
    case Binding::Kind::answer: return to_array(*answers[binding.number]);
    case Binding::Kind::extent: {
      const std::int64_t extent = shape_of(*answers[binding.number])[binding.dimension];
      return filled(Scalar(ElementType::int64, &extent));
    }
    default: return random_uniform(ElementType::float64, shape);
  }
}

// The first element's outputs decide, so this waits for the device.
std::vector<ElementType> first_classes(const Translation& translation, std::span<const Array> operands,
                                       std::span<const Array> tables) {
  std::vector<Array> firsts;
  for (const Array& operand : operands) firsts.push_back(view(operand, Layout::dense(1), {1, 1}));
  std::vector<ElementType> classes;
  for (const Array& code : apply(translation.results, {1, 1}, firsts, tables))
    classes.push_back(static_cast<ElementType>(read_number(code)));
  return classes;
}

void apply_translated(Call& call, const Handle& function, std::span<const Value> arguments,
                      const Shape& shape, unsigned columns = 0) {
  if (call.outputs > max_results) decline(fmt::format("more than {} outputs", max_results));
  Request request{call.name, {}, call.outputs, columns};
  for (const Value& argument : arguments) request.arguments.push_back(type_of(argument));
  Answers answers = {function};
  auto translation = translation_for(request, answers);
  SmallVector<Array, 8> operands;
  SmallVector<Array, 2> tables;
  for (const Binding& binding : translation->operands)
    operands.push_back(operand_for(binding, arguments, answers, shape));
  for (const std::size_t answer : translation->tables) tables.push_back(to_array(*answers[answer]));
  if (translation->gives_classes) {
    if (shape.count() == 0) decline("an empty result whose class depends on the element");
    request.classes =
        first_classes(*translation, {operands.data(), operands.size()}, {tables.data(), tables.size()});
    translation = translation_for(request, answers);
  }
  for (Array& result :
       apply(translation->results, shape, {operands.data(), operands.size()}, {tables.data(), tables.size()}))
    call.give(std::move(result));
}

Shape common_shape(const Call& call, std::span<const Value> arguments) {
  Shape shape = {1, 1};
  for (const Value& argument : arguments) {
    if (is_text(argument)) decline("text as an argument");
    shape = expanded_shape(call.name, shape, shape_of(argument));
  }
  return shape;
}

// Octave also takes a function's name as text.
class TableFunction : public Callable {
 public:
  explicit TableFunction(const Function& function) : function_(function) {}

  std::string name() const override { return std::string(function_.name); }

  std::vector<Value> operator()(std::span<const Value> arguments, int outputs) const override {
    const auto results = function_(arguments, outputs);
    if (std::ssize(results) < outputs)
      fail("call:outputCount", "{}: gives {} output(s), not {}", function_.name, results.size(), outputs);
    return {results.begin(), results.end()};
  }

 private:
  const Function& function_;
};

Handle function_in(const Call& call) {
  if (const auto* function = std::get_if<Handle>(&call[0])) return *function;
  const auto* name = std::get_if<std::string>(&call[0]);
  const auto found = name != nullptr ? function_table().find(*name) : function_table().end();
  if (found == function_table().end() || found->second.reach != Reach::method)
    decline(describe(call[0]) + " as the function");
  return std::make_shared<const TableFunction>(found->second);
}

void arrayfun(Call& call) {
  const Handle function = function_in(call);
  std::span<const Value> arguments = call.arguments.subspan(1);
  for (; arguments.size() > 2 && is_text(arguments.end()[-2]);
       arguments = arguments.first(arguments.size() - 2)) {
    const Value& option = arguments.end()[-2];
    if (!is_option(option, "UniformOutput"))
      decline(fmt::format("the option '{}'", std::get<std::string>(option)));
    if (!shape_of(arguments.back()).is_scalar() || numbers_of(arguments.back()).front() == 0)
      decline("results in a cell array");
  }
  const Shape shape = common_shape(call, arguments);
  if (shape.count() == 0) {
    for (int output = 0; output < call.outputs; ++output)
      call.give(filled(Scalar::of(ElementType::float64, 0), shape));
    return;
  }
  try {
    apply_translated(call, function, arguments, shape);
  } catch (const Declined& declined) {
    // The host's own arrayfun expands nothing.
    if (std::ranges::all_of(arguments, [&](const Value& argument) { return shape_of(argument) == shape; }))
      throw;
    note_fallback(call.name, declined.what());
    apply_on_host(call, *function, arguments, shape);
  }
}

bool expands_by_itself(const Callable& function) {
  const std::string name = function.name();
  const auto is_it = [&](const Row& row) { return row.name == name && row.arity == 2; };
  if (name != "max" && name != "min" && std::ranges::none_of(elementwise_rows(), is_it)) return false;
  const Definition definition = function.definition();
  const bool is_the_users = !definition.is_stock && !(definition.text.empty() && definition.file.empty());
  return !is_the_users && function_named(name).reach == Reach::method;
}

// The host passes whole arrays if there is no singleton dimension to expand, and otherwise their columns.
unsigned passed_as_arrays(const Shape& first, const Shape& second, const Shape& result) {
  const auto bits = [](bool one, bool other) { return (one ? 1U : 0U) | (other ? 2U : 0U); };
  if (first == second || first.is_scalar() || second.is_scalar())
    return bits(!first.is_scalar(), !second.is_scalar());
  return result.count() == 0 ? bits(true, true) : bits(first[0] > 1, second[0] > 1);
}

void bsxfun(Call& call) {
  const Handle function = function_in(call);
  const std::span<const Value> arguments = call.arguments.subspan(1);
  const Shape shape = common_shape(call, arguments);
  if (expands_by_itself(*function)) {
    call.results = function_named(function->name())(arguments);
    return;
  }
  apply_translated(call, function, arguments, shape,
                   passed_as_arrays(shape_of(arguments[0]), shape_of(arguments[1]), shape));
}

const Family arrayfun_family{{"arrayfun", 2, any_number, arrayfun, Reach::method,
                              std::numeric_limits<int>::max(), LeadingText::accepted},
                             {"bsxfun", 3, 3, bsxfun, Reach::method, 1, LeadingText::accepted}};

}  // namespace
}  // namespace gpulab::translate
