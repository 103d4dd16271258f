#include "kernels/launching/user_kernel.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/error.hpp"
#include "kernels/launching/arguments.hpp"

namespace gpulab {
namespace {

using source::Parameter;

constexpr std::string_view settable = "ThreadBlockSize, GridSize, ThreadCount and SharedMemorySize";

std::size_t output_count(const KernelInstance& instance) {
  return std::ranges::count(instance.parameters, true, &Parameter::is_written);
}

Value size_row(const std::optional<Triple>& size) {
  return row_of(size ? std::vector<double>(size->begin(), size->end()) : std::vector<double>());
}

Triple whole_numbers(std::string_view property, const Value& value, std::int64_t most, int least) {
  const bool is_few = has_elements(value) && !std::holds_alternative<std::string>(value) &&
                      !is_complex(type_of(value)) && shape_of(value).count() <= most;
  const std::vector<double> numbers = is_few ? numbers_of(value) : std::vector<double>();
  const auto is_valid = [&](double number) {
    return number >= least && number < 0x1p53 && number == std::floor(number);
  };
  if (numbers.empty() || !std::ranges::all_of(numbers, is_valid)) {
    fail("kernels:badSetting", "{} must be {} of at least {}; got {}", property,
         most == 1 ? "a whole number" : "one to three whole numbers", least,
         numbers.empty() ? describe(value) : fmt::format("[{}]", fmt::join(numbers, " ")));
  }
  Triple size = {1, 1, 1};
  std::ranges::transform(numbers, size.begin(), [](double number) { return std::llround(number); });
  return size;
}

// [] leaves the size to be chosen.
std::optional<Triple> size_in(std::string_view property, const Value& value, int least) {
  if (has_elements(value) && shape_of(value).count() == 0) return std::nullopt;
  return whole_numbers(property, value, 3, least);
}

class KernelHandle final : public Callable {
 public:
  explicit KernelHandle(std::shared_ptr<UserKernel> target) : kernel(std::move(target)) {}

  std::string name() const override { return ""; }

  std::vector<Value> operator()(std::span<const Value> arguments, int outputs) const override {
    const auto results = kernel->run(arguments, outputs);
    return {results.begin(), results.end()};
  }

  const std::shared_ptr<UserKernel> kernel;
};

}  // namespace

bool UserKernel::has_own_variables() const {
  return std::ranges::any_of(variable_names(), [&](const std::string& name) {
    return std::ranges::count(constants_, name, &Constant::name) == 0;
  });
}

Value as_value(std::shared_ptr<UserKernel> kernel) {
  return std::make_shared<const KernelHandle>(std::move(kernel));
}

std::shared_ptr<UserKernel> kernel_in(const Value& value) {
  const auto* handle = std::get_if<Handle>(&value);
  const auto* holder = handle == nullptr ? nullptr : dynamic_cast<const KernelHandle*>(handle->get());
  return holder == nullptr ? nullptr : holder->kernel;
}

void UserKernel::require_existence() const {
  if (!exists())
    fail("kernels:reset", "the code of this CUDAKernel no longer exists, because the device was reset");
}

SmallVector<Value, 2> UserKernel::run(std::span<const Value> arguments, int outputs) {
  require_existence();
  KernelInstance& instance = instance_for(arguments);
  const std::size_t most = output_count(instance);
  if (static_cast<std::size_t>(outputs) > most) {
    fail("kernels:outputCount", "{} gives {} output(s), one for each pointer that is not const; asked for {}",
         instance.name, most, outputs);
  }
  std::vector<LaunchArgument> bound = bind_arguments(instance, arguments);
  const std::optional<LaunchShape> shape = launch_shape(settings_, instance, bound);
  if (!constants_.empty()) write_constants(instance);

  SmallVector<Value, 2> results;
  if (shape) {
    for (Array& array : launch({instance.code, &instance.code->kernel()}, *shape, std::move(bound)))
      results.emplace_back(std::move(array));
  } else {
    for (LaunchArgument& argument : bound) {
      if (auto* written = std::get_if<WrittenArray>(&argument))
        results.emplace_back(std::move(written->array));
    }
  }
  while (std::ssize(results) > std::max(outputs, 1)) results.pop_back();
  note_launch();
  return results;
}

Record UserKernel::properties() {
  const KernelInstance& instance = latest();
  std::string types;
  for (const Parameter& parameter : instance.parameters) types += parameter.summary() + '\n';
  return {{"ThreadBlockSize", size_row(settings_.block)},
          {"MaxThreadsPerBlock", number(instance.max_threads)},
          {"GridSize", size_row(settings_.grid)},
          {"ThreadCount", size_row(settings_.threads)},
          {"SharedMemorySize", number(static_cast<double>(settings_.shared_bytes))},
          {"EntryPoint", instance.entry},
          {"MaxNumLHSArguments", number(static_cast<double>(output_count(instance)))},
          {"NumRHSArguments", number(static_cast<double>(instance.parameters.size()))},
          {"ArgumentTypes", types}};
}

Value UserKernel::get(std::string_view property) {
  std::vector<std::string> names;
  for (Field& field : properties()) {
    if (field.name == property) return std::move(field.value);
    names.push_back(field.name);
  }
  fail("kernels:unknownProperty", "a CUDAKernel has no property '{}'. It has {}", property,
       fmt::join(names, ", "));
}

void UserKernel::set(std::string_view property, const Value& value) {
  const KernelInstance& instance = latest();
  if (property == "ThreadBlockSize") {
    const std::optional<Triple> block = size_in(property, value, 1);
    if (block) check_block(*block, instance.name, instance.max_threads);
    settings_.block = block;
  } else if (property == "GridSize") {
    const std::optional<Triple> grid = size_in(property, value, 0);
    if (grid) check_grid(*grid, instance.name);
    settings_.grid = grid;
  } else if (property == "ThreadCount") {
    settings_.threads = size_in(property, value, 0);
    if (settings_.threads) settings_.grid.reset();
  } else if (property == "SharedMemorySize") {
    const std::int64_t bytes = whole_numbers(property, value, 1, 0)[0];
    if (instance.code) check_shared_bytes(bytes, instance);
    settings_.shared_bytes = bytes;
  } else {
    get(property);
    fail("kernels:readOnly", "{} cannot be set. Those that can are {}", property, settable);
  }
}

std::string UserKernel::bytes_to_write(KernelInstance& instance, const Constant& constant) const {
  const std::string& name = constant.name;
  const std::vector<std::string> names = variable_names();
  const bool is_declared = std::ranges::count(names, name) > 0;
  if (is_declared && !instance.code) return "";
  const std::optional<std::size_t> room = is_declared ? instance.code->variable_bytes(name) : std::nullopt;
  if (!room) {
    fail("kernels:unknownConstant", "setConstantMemory: {} has no variable '{}'. It has {}", instance.name,
         name, names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", ")));
  }
  return bytes_for(constant, instance.variables.at(name), *room);
}

void UserKernel::set_constants(std::span<const Value> pairs) {
  require_existence();
  KernelInstance& instance = latest();
  // Reading or converting a value can fail, so that is done for all before any is written.
  std::vector<std::pair<Constant, std::string>> values;
  for (std::size_t at = 0; at < std::max<std::size_t>(pairs.size(), 1); at += 2) {
    if (at + 1 >= pairs.size() || !std::holds_alternative<std::string>(pairs[at]) ||
        !has_elements(pairs[at + 1]))
      fail("kernels:badArgument",
           "setConstantMemory: give a kernel, then pairs of a name and a numeric value");
    const Constant constant = Constant::of(std::get<std::string>(pairs[at]), pairs[at + 1]);
    values.emplace_back(constant, bytes_to_write(instance, constant));
  }
  if (instance.code) {
    write_constants(instance);
    finish_launches();
  }
  for (const auto& [constant, bytes] : values) {
    if (instance.code) instance.code->write_variable(constant.name, bytes);
    std::erase_if(constants_, std::bind_front(&Constant::replaces, &constant));
    constants_.push_back(constant);
    instance.constants_written = ++constants_version_;
  }
}

void UserKernel::write_constants(KernelInstance& instance) {
  if (instance.constants_written == constants_version_) return;
  finish_launches();
  for (auto constant = constants_.begin(); constant != constants_.end(); ++constant) {
    std::string bytes;
    try {
      bytes = bytes_to_write(instance, *constant);
    } catch (const Error& error) {
      // One that no longer fits is reported once, and then forgotten.
      if (error.id().starts_with("gpulab:kernels:")) constants_.erase(constant);
      throw;
    }
    instance.code->write_variable(constant->name, bytes);
  }
  instance.constants_written = constants_version_;
}

}  // namespace gpulab
