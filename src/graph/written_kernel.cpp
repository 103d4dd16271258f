#include "graph/written_kernel.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "core/error.hpp"
#include "device/generated_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view types_cuh, written_cuh;
}

namespace {

struct Parameter {
  std::string type;
  const void* address;
  std::size_t bytes = sizeof(std::int64_t);
};

Parameter parameter_for(const KernelArgument& argument) {
  static const std::int64_t unused = 0;
  if (const auto* pointer = std::get_if<const void*>(&argument)) {
    return {"Pointer", static_cast<const void*>(pointer)};
  }
  if (const auto* number = std::get_if<std::int64_t>(&argument)) return {"int64", number};
  if (const auto* scalar = std::get_if<Scalar>(&argument)) {
    return {std::string(device_type_name(scalar->type())), scalar->data(), size_of(scalar->type())};
  }
  const auto& numbers = std::get<Extents>(argument);
  return {fmt::format("Numbers<{}>", numbers.size()), numbers.empty() ? &unused : numbers.data(),
          std::max<std::size_t>(numbers.size(), 1) * sizeof unused};
}

std::string text_of(const DeviceLibrary* library) {
  return library == nullptr ? "" : text_of(library->needs) + std::string(*library->text);
}

}  // namespace

void run_kernel(const DeviceLibrary& library, std::string_view function, const LaunchShape& shape,
                std::initializer_list<KernelArgument> arguments) {
  std::string declared;
  std::string passed;
  SmallVector<void*, 16> addresses;
  SmallVector<std::size_t, 16> sizes;
  for (const KernelArgument& argument : arguments) {
    const Parameter parameter = parameter_for(argument);
    const char* separator = addresses.empty() ? "" : ", ";
    declared += fmt::format("{}const {} p{}", separator, parameter.type, addresses.size());
    passed += fmt::format("{}p{}", separator, addresses.size());
    addresses.push_back(const_cast<void*>(parameter.address));
    sizes.push_back(parameter.bytes);
  }
  const std::string entry = fmt::format(
      "extern \"C\" __global__ void __launch_bounds__({}) written({}) {{ {}({}); }}\n",
      std::max(256U, shape.block[0] * shape.block[1] * shape.block[2]), declared, function, passed);

  // Never destroyed, since the driver may be gone by the time that the process ends.
  static auto* kernels =
      new std::map<std::pair<const DeviceLibrary*, std::string>, std::optional<GeneratedKernel>>;
  std::optional<GeneratedKernel>& kernel = (*kernels)[{&library, entry}];
  if (!kernel) {
    kernel.emplace(
        fmt::format("{}{}{}{}", embedded::types_cuh, embedded::written_cuh, text_of(&library), entry),
        "written", std::string(function));
  }
  kernel->launch(shape, {addresses.data(), addresses.size()}, {sizes.data(), sizes.size()});
}

LaunchShape threads_over(std::int64_t count) {
  constexpr std::int64_t threads = 256;
  constexpr std::int64_t most_blocks = std::int64_t{1} << 22;
  const std::int64_t blocks = std::clamp<std::int64_t>((count + threads - 1) / threads, 1, most_blocks);
  return {{static_cast<unsigned>(blocks), 1, 1}, {threads, 1, 1}};
}

std::string_view device_type_name(ElementType type) {
  constexpr std::string_view names[] = {"bool",   "int8",           "int16",          "int32",  "int64",
                                        "uint8",  "uint16",         "uint32",         "uint64", "float",
                                        "double", "Complex<float>", "Complex<double>"};
  return names[static_cast<std::size_t>(type)];
}

}  // namespace gpulab
