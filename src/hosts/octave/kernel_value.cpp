#include "kernel_value.hpp"

#include <octave/interpreter.h>
#include <octave/parse.h>

#include "barrier.hpp"
#include "common/display.hpp"
#include "dispatch.hpp"
#include "handle_value.hpp"
#include "kernels/launching/user_kernel.hpp"
#include "toolchain/words.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

constexpr const char* kernel_class = "parallel.gpu.CUDAKernel";

using Subscripts = std::list<octave_value_list>;

octave_value property_in_octave(std::string_view name, Value value) {
  if (name != "ArgumentTypes") return to_octave(std::move(value));
  const Words types = split_at(std::get<std::string>(value), "\n");
  Cell row(1, std::ssize(types));
  for (octave_idx_type index = 0; index < row.numel(); ++index) row(index) = types[index];
  return row;
}

}  // namespace

class KernelValue : public HandleValue {
 public:
  explicit KernelValue(std::shared_ptr<UserKernel> kernel = nullptr) : kernel_(std::move(kernel)) {}

  const std::shared_ptr<UserKernel>& kernel() const {
    if (!kernel_)
      error_with_id("gpulab:kernels:notSaved", "a CUDAKernel does not survive save. Make it again");
    return kernel_;
  }

  // With the arguments from `first` on.
  octave_value_list run(const octave_value_list& arguments, octave_idx_type first, int outputs) const {
    return guarded([&] {
      const auto values = to_values(arguments, first);
      return to_octave_list(kernel()->run({values.data(), values.size()}, outputs_wanted(outputs)));
    });
  }

  octave_base_value* clone() const override { return new KernelValue(kernel_); }
  octave_base_value* empty_clone() const override { return new KernelValue; }

  octave_map map_value() const override {
    octave_scalar_map fields;
    for (Field& field : guarded([&] { return kernel()->properties(); }))
      fields.assign(field.name, property_in_octave(field.name, std::move(field.value)));
    return fields;
  }
  string_vector map_keys() const override { return map_value().keys(); }

  using HandleValue::subsref;
  octave_value_list subsref(const std::string& type, const Subscripts& subscripts, int outputs) override {
    if (type == "(") return run(subscripts.front(), 0, outputs);
    if (type[0] == '(') return run(subscripts.front(), 0, 1)(0).next_subsref(outputs, type, subscripts);
    const std::string name = field_name(type, subscripts);
    if (type == ".(" && name == "feval") return run(subscripts.back(), 0, outputs);
    if (type == ".(" && name == "setConstantMemory")
      return octave::feval(name, ovl(octave_value(this, true)).append(subscripts.back()));
    return property(name).next_subsref(outputs, type, subscripts);
  }

  octave_value subsasgn(const std::string& type, const Subscripts& subscripts,
                        const octave_value& value) override {
    const std::string name = field_name(type, subscripts);
    octave_value whole = value;
    if (type.size() > 1) {
      whole = property(name);
      whole.assign(octave_value::op_asn_eq, type.substr(1), {std::next(subscripts.begin()), subscripts.end()},
                   value);
    }
    guarded([&] { kernel()->set(name, to_value(whole.get_rep())); });
    return octave_value(this, true);
  }

  void print_raw(std::ostream& stream, bool /*as_read_syntax*/) const override {
    stream << (kernel_ ? guarded([&] { return hosts::display_of(*kernel_); })
                       : "  CUDAKernel with no code\n");
  }

 private:
  static std::string field_name(const std::string& type, const Subscripts& subscripts) {
    if (type[0] != '.')
      error_with_id("gpulab:index:field", "a CUDAKernel is not an array. Keep several in a cell array");
    return subscripts.front()(0).string_value();
  }

  octave_value property(const std::string& name) const {
    return guarded([&] { return property_in_octave(name, kernel()->get(name)); });
  }

  std::shared_ptr<UserKernel> kernel_;

  DECLARE_OV_TYPEID_FUNCTIONS_AND_DATA
};

DEFINE_OV_TYPEID_FUNCTIONS_AND_DATA(KernelValue, "CUDAKernel", kernel_class);

namespace {

const KernelValue* as_kernel(const octave_base_value& value) {
  return value.type_id() == KernelValue::static_type_id() ? static_cast<const KernelValue*>(&value) : nullptr;
}

}  // namespace

void install_kernel_type(octave::interpreter& interpreter) {
  KernelValue::register_type(interpreter.get_type_info());
  // feval(@f, kernel) comes here too.
  const Body feval = [](const octave_value_list& arguments, int outputs) {
    const KernelValue* kernel = as_kernel(arguments(0).get_rep());
    return kernel != nullptr ? kernel->run(arguments, 1, outputs) : octave::feval(arguments, outputs);
  };
  install_method(interpreter.get_symbol_table(), "feval", feval, kernel_class);
}

std::optional<Value> kernel_to_value(const octave_base_value& value) {
  const KernelValue* kernel = as_kernel(value);
  return kernel == nullptr ? std::nullopt : std::optional(as_value(kernel->kernel()));
}

std::optional<octave_value> kernel_to_octave(const Value& value) {
  std::shared_ptr<UserKernel> kernel = kernel_in(value);
  return kernel ? std::optional(octave_value(new KernelValue(std::move(kernel)))) : std::nullopt;
}

}  // namespace gpulab::octave_host
