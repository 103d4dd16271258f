// The object behind parallel.gpu.CUDAKernel and gpulab.kernel: its properties, its constants and its
// launches.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "builtins/value.hpp"
#include "kernels/launching/constants.hpp"
#include "kernels/launching/kernel_instance.hpp"
#include "kernels/launching/launch_size.hpp"

namespace gpulab {

class UserKernel {
 public:
  virtual ~UserKernel() = default;

  // Gives the arrays that the kernel may write, in order: `outputs` of them, or the first if that is 0.
  SmallVector<Value, 2> run(std::span<const Value> arguments, int outputs);

  // ArgumentTypes is text, with a line for each.
  Record properties();
  Value get(std::string_view property);
  void set(std::string_view property, const Value& value);

  // Names and values, in turn.
  void set_constants(std::span<const Value> pairs);

  virtual bool exists() const { return true; }

  // Whether its code has variables on the device other than the constants that were set.
  bool has_own_variables() const;

  // The call that made it, which gpulab.check repeats in another process.
  Record made_by;
  const std::vector<Constant>& constants() const { return constants_; }

 protected:
  // The kernel as far as it is known. For a template that has not been called, `code` is null.
  virtual KernelInstance& latest() = 0;
  virtual KernelInstance& instance_for(std::span<const Value> /*arguments*/) { return latest(); }
  virtual std::vector<std::string> variable_names() const = 0;

  // Called when a launch has been recorded.
  virtual void note_launch() {}

  LaunchSettings settings_;

 private:
  void require_existence() const;
  // Empty while there is no code to tell the variable's type.
  std::string bytes_to_write(KernelInstance& instance, const Constant& constant) const;
  void write_constants(KernelInstance& instance);

  // As they were given, and in that order, for the instances that are compiled later.
  std::vector<Constant> constants_;
  std::uint64_t constants_version_ = 0;
};

// `ptx` is a file or its text; `description` is a .cu file or a prototype. `entry` may be empty.
std::shared_ptr<UserKernel> kernel_from_ptx(const std::string& ptx, const std::string& description,
                                            const std::string& entry);

// `options` are flags, and at most one kernel's name.
std::shared_ptr<UserKernel> kernel_from_source(const std::string& file_or_text,
                                               std::span<const std::string> options);

// A kernel as a value of the function table.
Value as_value(std::shared_ptr<UserKernel> kernel);
std::shared_ptr<UserKernel> kernel_in(const Value& value);  // null for anything else

}  // namespace gpulab
