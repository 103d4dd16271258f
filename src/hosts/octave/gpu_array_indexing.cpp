#include <octave/parse.h>

#include "barrier.hpp"
#include "calls.hpp"
#include "class_names.hpp"
#include "common/static_functions.hpp"
#include "sparse_value.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

using Subscripts = std::list<octave_value_list>;

// gpuArray.zeros(3) calls gpuArray with no arguments, then indexes that empty array with .zeros(3).
octave_value call_static(const std::string& name, const octave_value_list& arguments) {
  return guarded([&]() -> octave_value {
    if (name == "colon") return colon_on_device(arguments);
    return call(hosts::static_function_named(name), with_remembered_classes(arguments), 1)(0);
  });
}

octave_value_list after(const octave_value_list& first, const octave_value_list& subscripts) {
  return octave_value_list(first).append(subscripts);
}

octave_value assign_on_host(octave_value target, const octave_value_list& subscripts,
                            const octave_value& value) {
  return target.assign(octave_value::op_asn_eq, "(", {subscripts}, value);
}

}  // namespace

octave_value_list GpuArrayValue::subsref(const std::string& type, const Subscripts& subscripts,
                                         int /*outputs*/) {
  return subsref(type, subscripts);
}

octave_value GpuArrayValue::subsref(const std::string& type, const Subscripts& subscripts) {
  if (type[0] == '(') return do_index_op(subscripts.front(), false).next_subsref(type, subscripts);
  if (type[0] != '.' || !is_zero_by_zero()) {
    error_with_id("gpulab:index:field", "a gpuArray cannot be indexed with %c", type[0]);
  }
  const bool has_arguments = type.size() > 1 && type[1] == '(';
  const octave_value_list arguments = has_arguments ? *std::next(subscripts.begin()) : octave_value_list();
  return call_static(subscripts.front()(0).string_value(), arguments)
      .next_subsref(type, subscripts, has_arguments ? 2 : 1);
}

octave_value GpuArrayValue::do_index_op(const octave_value_list& subscripts, bool /*resize_ok*/) {
  static const Function& index = function_named("index");
  const auto on_host = [](const octave_value_list& gathered) {
    return ovl(octave_value(gathered(0)).index_op(gathered.slice(1, gathered.length() - 1)));
  };
  return call(index, after(ovl(octave_value(this, true)), subscripts), 1, on_host)(0);
}

octave_value GpuArrayValue::subsasgn(const std::string& type, const Subscripts& subscripts,
                                     const octave_value& value) {
  static const Function& assign = function_named("assign");
  static const Function& remove = function_named("remove");
  if (type != "(")
    error_with_id("gpulab:index:field", "a gpuArray can be assigned to only as x(...) = value");
  if (!value.isnumeric() && !value.islogical() && !value.is_string()) {
    error_with_id("gpulab:value:unsupported", "assignment: a value of class %s cannot go into a gpuArray",
                  value.class_name().c_str());
  }
  const octave_value target(this, true);
  const octave_value_list leading = value.isnull() ? ovl(target) : ovl(target, value);
  const auto on_host = [&](const octave_value_list& gathered) {
    return ovl(assign_on_host(gathered(0), gathered.slice(leading.length(), subscripts.front().length()),
                              gather(value)));
  };
  return call(value.isnull() ? remove : assign, after(leading, subscripts.front()), 1, on_host)(0);
}

}  // namespace gpulab::octave_host
