#include "compile/pure_calls.hpp"

#include <algorithm>
#include <cstring>

#include "builtins/arguments.hpp"
#include "compile/interpreter.hpp"
#include "compile/pages.hpp"
#include "runtime/tape.hpp"

namespace gpulab::compile {
namespace {

using Kind = Item::Kind;

bool is_like_device(std::span<const Item> arguments) {
  return arguments.size() >= 2 && arguments.back().is_on_device() &&
         is_option(arguments.end()[-2].value, "like");
}

// Where the front ends would do more than call the table, the call goes through them.
bool goes_straight_to_table(const Function& function, std::span<const Item> arguments) {
  if (!std::ranges::all_of(arguments, is_plain_argument)) return false;
  if (function.reach == Reach::constructor || (function.name == "cast" && arguments.size() == 3))
    return is_like_device(arguments);
  const auto has = [&]<class T>(std::type_identity<T>) {
    return std::ranges::any_of(arguments, [](const Item& item) { return item.as<T>() != nullptr; });
  };
  if (has(std::type_identity<Sparse>())) return !has(std::type_identity<HostArray>());
  if (!has(std::type_identity<Array>())) return false;
  if (function.name == "index") return arguments[0].is_on_device();
  if (function.name == "logical") return !is_scalar(arguments[0].value);
  return !is_text(arguments[0].value) || function.text_operands > 0;
}

bool call_table(const Function& function, std::span<const Item> arguments, int outputs, Items& results) {
  SmallVector<Value, 5> values;
  for (const Item& argument : arguments) values.push_back(argument.value);
  try {
    for (Value& result : function({values.data(), values.size()}, outputs)) {
      auto* cells = std::get_if<Cells>(&result);
      if (std::holds_alternative<Record>(result)) refuse("a function that gives a struct");
      results.push_back(cells != nullptr
                            ? cells_of(cells->shape, {cells->arrays.begin(), cells->arrays.end()})
                            : std::move(result));
    }
    return true;
  } catch (const Declined&) {
    return false;
  }
}

void require_no_side_effects(const PureFunction& function, std::span<const Item> arguments) {
  const auto* last = arguments.empty() ? nullptr : arguments.back().as<std::string>();
  if (function.is_method_file && std::ranges::none_of(arguments, &Item::is_on_device) &&
      !function_table().contains(function.name)) {
    refuse(fmt::format("'{}' with no gpuArray, in case it prints or draws on the host", function.name),
           "Make one argument a gpuArray");
  }
  if (function.is_random && !is_like_device(arguments) && (last == nullptr || *last != "gpuArray")) {
    refuse(fmt::format("'{}', which draws on the host", function.name),
           fmt::format("Draw on the device, with {}(..., 'gpuArray')", function.name));
  }
  const bool only_holds = function.name == "struct" || function.name == "isa" || function.name == "class";
  for (const Item& argument : arguments) {
    if (argument.kind == Kind::object) refuse("an object, whose methods could do anything");
    if (argument.kind == Kind::function && !only_holds)
      refuse(fmt::format("a function that the host's '{}' would call", function.name));
  }
}

// A step works out its coefficients again at each call, mostly from the same numbers.
struct CachedCall {
  const PureFunction* function = nullptr;
  SmallVector<Scalar, 2> arguments;
  Scalar result;
};

bool is_bare_scalar(const Item& item) { return item.as<Scalar>() != nullptr && !item.payload; }

void call_on_scalars(const PureFunction& function, std::span<const Item> arguments, Items& results) {
  static std::array<CachedCall, 4096> memory;
  std::size_t hash = std::hash<const PureFunction*>()(&function);
  for (const Item& argument : arguments) {
    const Scalar& scalar = *argument.as<Scalar>();
    hash = hash * 31 +
           std::hash<std::string_view>()({static_cast<const char*>(scalar.data()), size_of(scalar.type())});
  }
  CachedCall& last = memory[hash % (memory.size() - 3)];
  const auto is_same = [](const Scalar& one, const Item& item) {
    const Scalar& other = *item.as<Scalar>();
    return one.type() == other.type() && std::memcmp(one.data(), other.data(), size_of(one.type())) == 0;
  };
  if (last.function == &function && std::ranges::equal(last.arguments, arguments, is_same))
    return results.push_back(Value(last.result));
  results.push_back(call_on_host(function.on_host, arguments));
  if (!is_bare_scalar(results.back())) return;
  last = {&function, {}, *results.back().as<Scalar>()};
  for (const Item& argument : arguments) last.arguments.push_back(*argument.as<Scalar>());
}

}  // namespace

bool is_plain_argument(const Item& item) {
  if (item.kind != Kind::value || item.as<HostSparse>() != nullptr) return false;
  const auto* text = item.as<std::string>();
  // What class(g) gives remembers the elements' class.
  return text == nullptr ||
         (*text != "gpuArray" && std::ranges::all_of(*text, [](char byte) { return byte > 0; }));
}

void call_pure(const PureFunction& function, std::span<const Item> arguments, int outputs, Items& results,
               bool is_replaced) {
  if (!is_replaced && function.shortcut != nullptr && function.shortcut(arguments, outputs, results)) return;
  if (std::ranges::count(arguments, Kind::paged, &Item::kind) > 0) {
    if (is_replaced && function.on_device != nullptr) refuse("a package's function");
    if (function.is_method_file) refuse("a method that is written in the language");
    return call_on_pages(function, arguments, outputs, results);
  }
  if (!is_replaced && function.on_device != nullptr &&
      goes_straight_to_table(*function.on_device, arguments) &&
      call_table(*function.on_device, arguments, outputs, results))
    return;
  require_no_side_effects(function, arguments);
  if (function.is_method_file) {
    invalidate_records();  // It may warn, or keep state, which a replay would not.
  } else {
    if (function.name != "assert") outputs = std::max(outputs, 1);
    if (outputs == 1 && !is_replaced && !function.is_random && std::ranges::all_of(arguments, is_bare_scalar))
      return call_on_scalars(function, arguments, results);
  }
  std::ranges::move(interpreter().call(function.on_host, arguments, outputs), std::back_inserter(results));
}

Item call_pure(const PureFunction& function, std::span<const Item> arguments) {
  Items results;
  call_pure(function, arguments, 1, results);
  if (results.empty()) refuse(fmt::format("'{}', which gives no value", function.name));
  return std::move(results.front());
}

Item call_on_host(std::string_view function, std::span<const Item> arguments) {
  Items results = interpreter().call(function, arguments, 1);
  if (results.empty()) refuse(fmt::format("'{}', which gives no value", function));
  return std::move(results.front());
}

}  // namespace gpulab::compile
