#include "mx_compiled.hpp"

#include <array>
#include <chrono>

#include "common/method_names.hpp"
#include "compile/attempt.hpp"
#include "compile/interpreter.hpp"
#include "mx_function_handles.hpp"
#include "mx_values.hpp"
#include "objects.hpp"
#include "users_files.hpp"

namespace gpulab::gateway {
namespace {

using compile::Item;
using compile::Items;
using Kind = Item::Kind;

// Null for the gateway's own inputs, which outlive the call.
using Owner = std::shared_ptr<void>;

// A loop may call the interpreter at every turn, so its answers cannot wait for the gateway's call to end.
// The host frees them itself when Ctrl-C unwinds that.
Owner owner_of(Mx answers) {
  return {answers, [](Mx array) {
            if (std::uncaught_exceptions() == 0) mx().destroy(array);
          }};
}

struct Original final : compile::Payload {
  Original(Mx contents, Owner its_owner) : array(contents), owner(std::move(its_owner)) {}
  Mx array;
  Owner owner;
};

Item to_item(Mx array, const Owner& owner, int depth = 0);

compile::Structure to_structure(Mx array, const Owner& owner, int depth) {
  compile::Structure structure;
  const std::vector<Mx> items = items_of(array);
  for (std::string& name : fields_of(array))
    structure.fields.emplace_back(std::move(name), to_item(items[structure.fields.size()], owner, depth + 1));
  return structure;
}

Item to_item(Mx array, const Owner& owner, int depth) {
  const MxInfo info(array);
  auto original = std::make_shared<Original>(array, owner);
  if (depth > compile::deepest_container) return {Kind::object, original};
  switch (info.kind) {
    case GPULAB_MX_FULL:
    case GPULAB_MX_TEXT: {
      Value value = to_value(array);
      if (auto* shared = std::get_if<HostArray>(&value)) shared->owner = owner;
      return compile::from_host(std::move(value), original);
    }
    case GPULAB_MX_SPARSE: return {Kind::data, original};
    case GPULAB_MX_STRUCTS:
      if (!info.shape().is_scalar()) return {Kind::data, original};
      return {Kind::structure, std::make_shared<compile::Structure>(to_structure(array, owner, depth))};
    case GPULAB_MX_CELLS: {
      std::vector<Item> items;
      for (Mx item : items_of(array)) items.push_back(to_item(item, owner, depth + 1));
      return compile::cells_of(info.shape(), std::move(items));
    }
    default:
      if (std::string_view(info.class_name) == "function_handle")
        return compile::function_of(to_handle(array), original);
      const ObjectContents* contents = contents_of(array, info);
      if (std::get_if<Handle>(contents) != nullptr) return {to_value(array), original};
      const bool is_array =
          std::get_if<Array>(contents) != nullptr || std::get_if<Sparse>(contents) != nullptr;
      return is_array ? to_value(array) : Item(Kind::object, original);
  }
}

void append(std::vector<Mx>& arrays, std::span<const Item> items);

Mx to_host(const Item& item) {
  std::vector<Mx> parts;
  if (item.kind == Kind::structure) {
    std::vector<std::string> names;
    for (const auto& [name, field] : payload_of<compile::Structure>(item).fields) {
      names.push_back(name);
      parts.push_back(to_host(field));
    }
    return make_structs(names, parts);
  }
  if (item.kind == Kind::cells) {
    append(parts, payload_of<compile::CellArray>(item).items);
    return make_cells(parts, payload_of<compile::CellArray>(item).shape);
  }
  if (const compile::Payload* original = compile::original_of(item))
    return mx().copy(static_cast<const Original*>(original)->array);
  return to_mx(item.as<Range>() != nullptr ? row_of(numbers_of(item.value)) : item.value);
}

void append(std::vector<Mx>& arrays, std::span<const Item> items) {
  for (const Item& item : items) arrays.push_back(to_host(item));
}

Items answers_to(std::string_view question, int count, std::span<const Mx> details) {
  Mx answers = nullptr;
  try {
    answers = ask(question, count, details);
  } catch (const HostError&) {
    throw compile::HostFailure{std::current_exception()};
  }
  const Owner owner = owner_of(answers);
  Items results;
  for (Mx answer : items_of(answers)) results.push_back(to_item(answer, owner));
  return results;
}

class MexInterpreter final : public compile::Interpreter {
 public:
  Items call(std::string_view function, std::span<const Item> arguments, int outputs) override {
    std::vector details = {make_text(function)};
    append(details, arguments);
    return answers_to("apply", outputs, details);
  }

  Item assign(Item target, std::span<const Item> subscripts, const Item* value) override {
    std::vector details = {to_host(target)};
    if (value != nullptr) details.push_back(to_host(*value));
    append(details, subscripts);
    return answers_to(value != nullptr ? "assign" : "remove", 1, details).front();
  }

  compile::Structure captured(const Callable& function) override {
    const std::vector<Mx> frames = workspace_of(function);
    if (frames.size() > 1) compile::refuse("a function that shares variables with a nested one");
    return frames.empty() ? compile::Structure() : to_structure(frames.front(), nullptr, 0);
  }

  void forget_lookups() override { files_.forget_lookups(); }
  bool may_be_users(const std::string& name, const Callable& /*caller*/, const std::string& file) override {
    return files_.may_define(name, file);
  }
  bool has_users_method(const std::string& name) override { return files_.has_method(name); }

  std::set<std::string> method_files() override {
    return hosts::method_files_in(text_of(items_of(ask("own_folder", 1)).front()));
  }

  // The documented API cannot see Ctrl-C, but any call of the interpreter does.
  void poll_interrupt() override {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_poll_ < std::chrono::milliseconds(100)) return;
    last_poll_ = now;
    mx().destroy(ask("octave_release", 1));
  }

 private:
  UsersFiles files_;
  std::chrono::steady_clock::time_point last_poll_;
};

}  // namespace

void serve_compiled_functions() {
  static auto& only = *new MexInterpreter;
  compile::set_interpreter(only);
}

Mx run_compiled(std::span<const Mx> inputs) {
  const auto number_in = [&](std::size_t input) { return to_item(inputs[input], nullptr).number(); };
  if (inputs.size() < 3 || !number_in(0) || !number_in(1) ||
      std::string_view(MxInfo(inputs[2]).class_name) != "function_handle")
    fail("call:badArgument", "this function is internal. See help gpulab.compile");
  const auto results = compile::run_compiled(number_in(0).value_or(0),
                                             static_cast<int>(number_in(1).value_or(0)), [&](Items& items) {
                                               for (Mx input : inputs.subspan(2))
                                                 items.push_back(to_item(input, nullptr));
                                             });
  if (!results) return make_number(0);
  std::vector<Mx> arrays;
  append(arrays, compile::all(*results));
  return make_cells(arrays);
}

}  // namespace gpulab::gateway
